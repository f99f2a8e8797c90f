#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "grid/cell.hpp"
#include "grid/line_board.hpp"
#include "grid/moves.hpp"
#include "grid/regions.hpp"

namespace gs {

// Where a mover of one size may stand, in each of the forms that a search reads.
class Walkable : public HeapObject {
 public:
  // Every cell starts open.
  [[nodiscard]] bool allocate(CellLayout layout);

  CellLayout layout() const { return layout_; }
  // Cells one step off the grid may be asked about, and are closed.
  bool isOpen(Cell cell) const { return rows_.open().test(cell.x, cell.y); }
  // Each cell's set of open neighbours, by CellLayout index.
  const uint8_t* openNeighbours() const { return neighbours_.data(); }
  const LineBoard& rows() const { return rows_; }
  const LineBoard& columns() const { return columns_; }

  // Up to date, and null when out of memory. Links are not counted: see Reach.
  const Regions* regions(Diagonals diagonals);

  // Opens a closed cell or closes an open one. Call finishEdit on a box around the flipped cells afterwards.
  void flip(Cell cell);
  // The same for a change that will be undone, which leaves the regions as they are.
  void flipBriefly(Cell cell);
  void finishEdit(const CellBox& box);

 private:
  CellLayout layout_;
  LineBoard rows_;
  LineBoard columns_;
  Buffer<uint8_t> neighbours_;
  Regions bySides_{false};
  Regions byCorners_{true};
};

}  // namespace gs
