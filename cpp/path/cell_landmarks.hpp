// The prepared index of weighted grids: each cell's distance from or to a few landmarks, which bounds the
// distance between any two by the triangle inequality (Goldberg and Harrelson, 2005).
#pragma once

#include "core/simd.hpp"
#include "grid/ground.hpp"
#include "path/even_ground.hpp"
#include "path/request.hpp"
#include "path/workspace.hpp"

namespace gs {

class CellLandmarks : public HeapObject {
 public:
  // False when out of memory.
  [[nodiscard]] bool build(Ground& ground, const Mover& mover, Workspace& workspace);

  const EvenGround& evenGround() const { return evenGround_; }

  // A cell's distances, which are the same both ways.
  const int32_t* rowOf(Cell cell) const { return &table_[placeOf(cell)]; }

  // At most the cost between two open cells, in CostUnits::coarsestFor the grid, but for their
  // CostFlood::toll. It holds for large movers and avoided cells too, which only take moves away.
  static int32_t bound(const int32_t* a, const int32_t* b) {
    using simd::I32x4;
    I32x4 best{};
    for (const int32_t lane : {0, 4, 8, kCount - 4}) {
      best = simd::max(best, simd::abs(simd::load<I32x4>(a + lane) - simd::load<I32x4>(b + lane)));
    }
    return simd::largestLane(best);
  }

 private:
  static constexpr int32_t kCount = 14;
  static constexpr int32_t kBandRows = 8;

  // Bands of rows are stored column by column, so that a search finds neighbours in any direction close in
  // memory.
  size_t placeOf(Cell cell) const {
    const int32_t top = cell.y & -kBandRows;
    const int32_t place =
        top * layout_.width + cell.x * std::min(kBandRows, layout_.height - top) + cell.y - top;
    return static_cast<size_t>(place) * kCount;
  }

  CellLayout layout_;
  Buffer<int32_t> table_;
  EvenGround evenGround_;
};

}  // namespace gs
