#pragma once

#include <span>

#include "core/buffer.hpp"
#include "grid/cell.hpp"

namespace gs {

// Spreads landmarks out: each is the candidate farthest from all of the others, with a leaning to the rim,
// since a landmark helps the searches that head for it. Every region gets its own, and one flood serves them
// all, as regions do not meet.
class LandmarkPicker {
 public:
  // More would take time and pick no better. A region that has none is too small to need landmarks.
  static constexpr uint32_t kEnoughCandidates = 8192;

  struct Candidate {
    Cell cell;
    uint32_t row;  // of the table of distances
    uint32_t region;
  };

  [[nodiscard]] bool add(const Candidate& candidate) { return candidates_.push(candidate); }
  // Leaves one candidate of each region in picks(). `table` has rows of `lanes` distances, and `measured` a
  // bit for each lane that has its landmark already. False when out of memory.
  [[nodiscard]] bool pick(CellLayout layout, const int32_t* table, uint32_t lanes, uint32_t measured);
  std::span<const Candidate> picks() const { return picks_.span(); }

 private:
  Buffer<Candidate> candidates_;
  Buffer<Candidate> picks_;
};

// Clamping distances keeps the bounds drawn from them valid, and leaves room to subtract any two.
inline constexpr int32_t kFarthest = INT32_MAX;
inline int32_t clampDistance(uint64_t units) {
  return static_cast<int32_t>(std::min<uint64_t>(units, kFarthest));
}

// Whether a search should run from the goal to the start, given their rows. A landmark that lies behind the
// end of a search rules out far more than one that lies behind its beginning.
bool favoursGoingBack(const int32_t* start, const int32_t* goal, uint32_t lanes);

}  // namespace gs
