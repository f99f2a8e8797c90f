#include "path/landmark_picker.hpp"

#include <cmath>

#include "core/key_table.hpp"

namespace gs {

bool LandmarkPicker::pick(CellLayout layout, const int32_t* table, uint32_t lanes, uint32_t measured) {
  struct Best {
    uint32_t place;
    float score;
  };
  const auto offCentre = [](int32_t place, int32_t side) {
    return static_cast<float>(std::abs(2 * place + 1 - side) + 1) / static_cast<float>(side);
  };
  KeyTable<Best> ofRegion;
  picks_.clear();
  if (!ofRegion.restart()) return false;
  for (const Candidate& candidate : candidates_) {
    int32_t nearest = kFarthest - 1;
    for (uint32_t left = measured; left != 0; left &= left - 1)
      nearest = std::min(nearest, table[candidate.row * lanes + std::countr_zero(left)]);
    const float rim =
        std::max(offCentre(candidate.cell.x, layout.width), offCentre(candidate.cell.y, layout.height));
    const float score = static_cast<float>(nearest + 1) * rim * rim;
    Best* const best = ofRegion.add(candidate.region + uint64_t{1});
    if (best == nullptr) return false;
    if (best->score == 0) {
      best->place = picks_.size();
      if (!picks_.push(candidate)) return false;
    }
    if (score <= best->score) continue;
    best->score = score;
    picks_[best->place] = candidate;
  }
  return true;
}

bool favoursGoingBack(const int32_t* start, const int32_t* goal, uint32_t lanes) {
  int32_t behindGoal = 0;
  int32_t behindStart = 0;
  for (; lanes != 0; lanes &= lanes - 1) {
    const int32_t difference = start[std::countr_zero(lanes)] - goal[std::countr_zero(lanes)];
    behindGoal = std::max(behindGoal, difference);
    behindStart = std::max(behindStart, -difference);
  }
  return behindStart > behindGoal;
}

}  // namespace gs
