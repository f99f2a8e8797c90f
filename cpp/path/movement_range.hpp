#pragma once

#include "core/status.hpp"
#include "grid/ground.hpp"
#include "path/dead_ends.hpp"
#include "path/workspace.hpp"

namespace gs {

// Every cell that a mover can end on within a budget, cheapest first.
class MovementRange {
 public:
  // What a cell was reached from: a packed cell, plus kByLink if it was by one. The start has itself.
  static constexpr uint32_t kByLink = 1U << kPackedCellBits;

  Status find(Ground& ground, Cell start, double budget, const Mover& mover, Workspace& workspace);

  std::span<const Cell> cells() const { return cells_.span(); }
  std::span<const float> costs() const { return costs_.span(); }
  // That for each of the cells. After them, each cell that can only be crossed, packed, and then that for it.
  std::span<const uint32_t> trail() const { return trail_.span(); }

 private:
  Buffer<Cell> cells_;
  Buffer<float> costs_;
  Buffer<uint32_t> trail_;
  Buffer<uint32_t> crossed_;
  Buffer<Cell> closedCells_;
  CellSet noStop_;
  DeadEnds deadEnds_;
};

}  // namespace gs
