// Bounds the distance from any corner to a goal by the triangle inequality with a few landmarks (Goldberg and
// Harrelson, 2005). Their distances are measured over the graph of corners of Uras, Koenig and Hernández
// (2013).
#pragma once

#include <array>

#include "core/simd.hpp"
#include "core/status.hpp"
#include "path/corner_map.hpp"
#include "path/landmark_picker.hpp"
#include "path/workspace.hpp"

namespace gs {

class CornerLandmarks {
 public:
  static constexpr size_t kLeastRowBytes = 2 * sizeof(simd::I32x4);

  // These are false when out of memory.
  [[nodiscard]] bool start(const CornerMap& corners, const Regions& regions);
  // Does the next small part of the build, and adds its cost to `workDone`. It uses as many landmarks as
  // `maxBytes` allows, and gives kLimit if that is too little for any.
  Status work(const CornerMap& corners, size_t maxBytes, Workspace& workspace, int64_t& workDone);
  bool isWhole() const { return lanes_ != 0 && measured_ == lanes_; }

  // Sets `goesBack` if the search should run from the goal.
  [[nodiscard]] bool chooseWay(const CornerMap& corners, Cell start, Cell goal, bool& goesBack);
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
  static constexpr int32_t kUsualLanes = 16;
  // Where corners are dense, searches are long and scans short, so more landmarks and a choice of way pay.
  static constexpr int32_t kMaxLanes = 32;

  static uint32_t landmarkLanesBelow(int32_t end) {
    return ((uint64_t{1} << end) - 1) & -(1U << kOpenGroundLanes);
  }
  bool measureNextLane(CellLayout layout, Workspace& workspace);

  bool isDense_ = false;
  int32_t lanes_ = 0;
  int32_t measured_ = kOpenGroundLanes;
  Buffer<int32_t> table_;
  Buffer<CornerMap::Edge> goalEdges_;
  std::array<int32_t, kMaxLanes> goal_{};

  // Only while it is being built.
  LandmarkPicker picker_;
  Buffer<uint32_t> firstEdge_;
  Buffer<CornerMap::Edge> edges_;
};

}  // namespace gs
