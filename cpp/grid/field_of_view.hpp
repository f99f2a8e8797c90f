// Shadowcasting (Bergström, 2001), ring by ring, with exact slopes, so that it agrees with hasLineOfSight.
#pragma once

#include "grid/sight.hpp"

namespace gs {

class FieldOfView {
 public:
  // Lists, in row order, the clear cells within `radius` that the eye sees, and the opaque ones around them.
  // It must be given the same grid each time. False when out of memory.
  [[nodiscard]] bool find(const Grid& grid, Cell eye, double radius, Buffer<Cell>& cells);

 private:
  // Light includes its ends and a shadow does not, so sight may graze a corner.
  struct Slopes {
    double low;
    double high;
  };
  template <bool kIsHex>
  class Caster;

  uint64_t besideSeen(Lattice lattice, int32_t word, int32_t y) const;
  [[nodiscard]] bool list(const Grid& grid, const CellBox& box, Buffer<Cell>& cells);

  BitBoard seen_;  // Blank between calls.
  Buffer<Slopes> lit_;
  Buffer<Slopes> nextLit_;
};

}  // namespace gs
