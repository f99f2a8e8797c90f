#include "path/landmark_picker.hpp"

namespace gs {

bool LandmarkPicker::start(std::span<const uint32_t> regions, uint32_t regionLimit) {
  regions_ = regions;
  regionLimit_ = regionLimit;
  round_ = 0;
  return nearest_.assign(regions.size(), kFarthest) && picks_.reserve(regionLimit);
}

std::span<const uint32_t> LandmarkPicker::pick() {
  constexpr uint32_t kNoNode = UINT32_MAX;
  picks_.resizeReserved(regionLimit_);
  std::fill(picks_.begin(), picks_.end(), kNoNode);
  for (uint32_t node = 0; node < regions_.size(); ++node) {
    if (regions_[node] == kNoRegion) continue;
    uint32_t& farthest = picks_[regions_[node]];
    if (farthest == kNoNode || nearest_[node] > nearest_[farthest]) farthest = node;
  }
  picks_.resizeReserved(std::remove(picks_.begin(), picks_.end(), kNoNode) - picks_.begin());
  if (++round_ == 2) std::fill(nearest_.begin(), nearest_.end(), kFarthest);
  return picks_.span();
}

}  // namespace gs
