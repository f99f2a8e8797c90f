#pragma once

#include <span>

#include "core/buffer.hpp"
#include "grid/walkable.hpp"

namespace gs {

// Closes the cells that a mover avoids for as long as it lives, so that every search honours them for free.
// Region labels are left alone: repair them first.
class TemporaryWalls {
 public:
  // Cells of `spared`, where the mover stands, are not avoided. `closed` is scratch space.
  TemporaryWalls(Walkable& walkable, std::span<const Cell> avoid, int32_t size, const CellBox& spared,
                 Buffer<Cell>& closed)
      : walkable_(walkable), closed_(closed) {
    closed_.clear();
    if (!avoid.empty()) complete_ = close(avoid, size, spared);
  }
  TemporaryWalls(const TemporaryWalls&) = delete;
  TemporaryWalls& operator=(const TemporaryWalls&) = delete;
  ~TemporaryWalls() {
    for (const Cell cell : closed_) flip(cell);
  }

  // False when memory ran out.
  bool complete() const { return complete_; }
  [[nodiscard]] bool close(std::span<const Cell> avoid, int32_t size, const CellBox& spared);

 private:
  void flip(Cell cell);

  Walkable& walkable_;
  Buffer<Cell>& closed_;
  bool complete_ = true;
};

// The cells that a mover covers.
inline CellBox footprint(Cell topLeft, int32_t size) { return CellBox::of(topLeft).grown(0, size - 1); }

}  // namespace gs
