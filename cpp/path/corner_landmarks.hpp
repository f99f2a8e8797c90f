// Bounds the distance from any corner to a goal by the triangle inequality with a few landmarks (Goldberg and
// Harrelson, 2005). Their distances are measured over the graph of corners of Uras, Koenig and Hernández
// (2013).
#pragma once

#include <array>

#include "core/simd.hpp"
#include "core/status.hpp"
#include "path/corner_map.hpp"
#include "path/workspace.hpp"

namespace gs {

class CornerLandmarks {
 public:
  // Uses as many landmarks as `maxBytes` allows, and gives kLimit if that is too little for any.
  Status build(const CornerMap& corners, const Regions& regions, size_t maxBytes, Workspace& workspace);

  // False when out of memory.
  [[nodiscard]] bool aimAt(const CornerMap& corners, Cell goal);

  // At most the distance to the goal, and at least what it would be on open ground.
  uint32_t bound(uint32_t corner) const {
    using simd::I32x4;
    const int32_t* own = table_.data() + corner * lanes_;
    I32x4 best{};
    for (int32_t lane = 0; lane < lanes_; lane += 4) {
      best = simd::max(best, simd::abs(simd::load<I32x4>(own + lane) - simd::load<I32x4>(&goal_[lane])));
    }
    return simd::largestLane(best);
  }

 private:
  // The distance on open ground is the largest difference in four linear forms of x and y, so those take the
  // first lanes of each corner's row and need no code of their own.
  static constexpr int32_t kOpenGroundLanes = 4;
  static constexpr int32_t kMaxLanes = 16;

  bool measure(std::span<const uint32_t> firstEdge, std::span<const CornerMap::Edge> edges,
               std::span<const uint32_t> regionOfCorner, uint32_t regionLimit, Workspace& workspace);

  int32_t lanes_ = 0;
  Buffer<int32_t> table_;
  Buffer<CornerMap::Edge> goalEdges_;
  std::array<uint32_t, kMaxLanes> goal_{};
};

}  // namespace gs
