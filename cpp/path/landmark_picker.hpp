#pragma once

#include <span>

#include "core/buffer.hpp"

namespace gs {

// Spreads landmarks out: each is the node farthest from all the earlier ones. Every region gets its own in
// each round, and one flood serves them all, since regions do not meet.
class LandmarkPicker {
 public:
  static constexpr uint32_t kNoRegion = UINT32_MAX;

  // `regions` has each node's region, or kNoRegion, and must outlive the picker.
  [[nodiscard]] bool start(std::span<const uint32_t> regions, uint32_t regionLimit);
  // One node of each region. The first round's are arbitrary, and serve only to find the second's.
  std::span<const uint32_t> pick();
  // Reports a node's distance from this round's landmark.
  void note(uint32_t node, int32_t distance) { nearest_[node] = std::min(nearest_[node], distance); }

 private:
  std::span<const uint32_t> regions_;
  Buffer<int32_t> nearest_;
  Buffer<uint32_t> picks_;
  uint32_t regionLimit_ = 0;
  int32_t round_ = 0;
};

// Clamping distances keeps the bounds drawn from them valid, and leaves room to subtract any two.
inline constexpr int32_t kFarthest = INT32_MAX;
inline int32_t clampDistance(uint64_t units) {
  return static_cast<int32_t>(std::min<uint64_t>(units, kFarthest));
}

}  // namespace gs
