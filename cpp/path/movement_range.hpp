#pragma once

#include "core/status.hpp"
#include "grid/grid.hpp"
#include "path/cell_set.hpp"
#include "path/request.hpp"
#include "path/workspace.hpp"

namespace gs {

// Every cell that a mover can end on within a budget, cheapest first.
class MovementRange {
 public:
  Status find(Grid& grid, Cell start, double budget, const Mover& mover, Workspace& workspace);

  std::span<const Cell> cells() const { return cells_.span(); }
  std::span<const float> costs() const { return costs_.span(); }

 private:
  Buffer<Cell> cells_;
  Buffer<float> costs_;
  Buffer<Cell> closedCells_;
  CellSet noStop_;
};

}  // namespace gs
