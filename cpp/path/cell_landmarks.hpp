// The prepared index of weighted grids: each cell's distance from or to a few landmarks, which bounds the
// distance between any two by the triangle inequality (Goldberg and Harrelson, 2005).
#pragma once

#include "core/simd.hpp"
#include "grid/grid.hpp"
#include "path/workspace.hpp"

namespace gs {

class CellLandmarks : public HeapObject {
 public:
  // False when out of memory.
  [[nodiscard]] bool build(Grid& grid, Diagonals diagonals, Workspace& workspace);

  // At most the cost between two open cells, given by CellLayout index, in CostUnits::coarsestFor the grid.
  // It holds for large movers and avoided cells too, which only take moves away.
  uint64_t bound(int32_t from, int32_t to) const {
    using simd::I32x4;
    const auto gaps = [&](int32_t lane) {
      return simd::load<I32x4>(&table_[to * kLanes + lane]) -
             simd::load<I32x4>(&table_[from * kLanes + lane]);
    };
    const I32x4 first = gaps(0);
    I32x4 best = simd::abs(first) & I32x4{0, -1, -1, -1};
    for (int32_t lane = 4; lane < kLanes; lane += 4) best = simd::max(best, simd::abs(gaps(lane)));
    return std::max(int64_t{simd::largestLane(best)} + first[0], int64_t{0});
  }

 private:
  static constexpr int32_t kLanes = 12;

  // For each cell, its CostFlood::toll and then its distances, which are the same both ways.
  Buffer<int32_t> table_;
};

}  // namespace gs
