// Shadowcasting (Bergström, 2001), ring by ring, with exact slopes, so that it agrees with hasLineOfSight.
#pragma once

#include "grid/shadow_table.hpp"

namespace gs {

class FieldOfView {
 public:
  // Lists, in row order, the clear cells within `radius` that the eye sees, and the opaque ones around them.
  // It must be given the same grid each time. False when out of memory.
  [[nodiscard]] bool find(const Grid& grid, Cell eye, double radius, Buffer<Cell>& cells);
  // The same as words of 64 cells, in row order. The box counts words across and rows down.
  [[nodiscard]] bool find(const Sight& sight, Cell eye, double radius);
  const CellBox& box() const { return box_; }
  std::span<const uint64_t> words() const { return words_.span(); }

 private:
  // Light includes its ends and a shadow does not, so sight may graze a corner.
  struct Slopes {
    double low;
    double high;
  };
  template <bool kIsHex>
  class Caster;

  uint64_t besideSeen(Lattice lattice, int32_t word, int32_t y) const;
  // Marks the clear cells, and returns how many rings hold them and their neighbours. -1 when out of memory.
  int32_t cast(const Sight& sight, Cell eye, double radius);

  std::unique_ptr<ShadowTable> table_;
  BitBoard seen_;  // Blank between calls.
  CellBox box_;
  Buffer<uint64_t> words_;
  Buffer<Slopes> lit_;
  Buffer<Slopes> nextLit_;
};

}  // namespace gs
