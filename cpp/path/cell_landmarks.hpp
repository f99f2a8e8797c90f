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
    simd::I32x4 best{};
    for (int32_t lane = 0; lane < kCount; lane += 4) {
      best = simd::max(best, simd::load<simd::I32x4>(&table_[to * kCount + lane]) -
                                 simd::load<simd::I32x4>(&table_[from * kCount + lane]));
    }
    return static_cast<uint32_t>(simd::largestLane(best));
  }

 private:
  static constexpr int32_t kCount = 12;

  // Distances to a landmark are negated, so that one subtraction serves both kinds.
  Buffer<int32_t> table_;
};

}  // namespace gs
