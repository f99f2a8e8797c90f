#pragma once

#include <span>

#include "core/buffer.hpp"
#include "grid/cell.hpp"

namespace gs {

// Cells in row order, each with a number, for finding those in a box without a per-cell array.
class CellSet {
 public:
  // Numbers the cells by their place in the list.
  [[nodiscard]] bool assign(std::span<const Cell> cells);

  void clear() { keys_.clear(); }
  // sort() must follow.
  [[nodiscard]] bool add(Cell cell, uint32_t number) {
    return keys_.push(uint64_t{packCell(cell)} << 32 | number);
  }
  void sort();

  size_t size() const { return keys_.size(); }
  Cell cell(size_t place) const { return unpackCell(keys_[place] >> 32); }
  int32_t number(size_t place) const { return static_cast<int32_t>(keys_[place]); }

  // The first place, from `place` on, of a cell in the box, or size(). The box may reach off the grid.
  size_t nextIn(const CellBox& box, size_t place) const;
  bool anyIn(const CellBox& box) const { return size() != 0 && nextIn(box, 0) < size(); }

 private:
  Buffer<uint64_t> keys_;
};

}  // namespace gs
