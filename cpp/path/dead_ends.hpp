#pragma once

#include "path/cell_set.hpp"
#include "path/request.hpp"
#include "path/temporary_walls.hpp"

namespace gs {

// The places that a mover may enter but not leave: where it covers a cell of `endsMove`, its start aside.
class DeadEnds {
 public:
  // False when out of memory.
  [[nodiscard]] bool assign(const Mover& mover, Cell start) {
    size_ = mover.size;
    start_ = start;
    return cells_.assign(mover.endsMove);
  }

  bool any() const { return cells_.size() != 0; }
  bool contains(Cell cell) const { return cells_.anyIn(footprint(cell, size_)) && cell != start_; }

 private:
  CellSet cells_;
  Cell start_;
  int32_t size_ = 1;
};

}  // namespace gs
