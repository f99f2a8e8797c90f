// A short field of view over squares, from the shadow of each cell around the eye, which is worked out once.
// The cells are bits, so a shadow is a few SIMD operations.
#pragma once

#include "core/simd.hpp"
#include "grid/sight.hpp"

namespace gs {

class ShadowTable : public HeapObject {
 public:
  // It serves radii below this, on a grid with no opaque edges.
  static constexpr int32_t kRings = 16;

  ShadowTable();

  // Writes the words of a box, as FieldOfView does. Only the first of the sight's buildings is seen through.
  void find(const Sight& sight, Cell eye, double radius, const CellBox& box, uint64_t* words) const;

 private:
  // The rows from the eye's on, upward or downward. Bit kRings of each is the eye's column.
  struct Half {
    std::array<uint32_t, kRings> rows{};
  };

  Half shadowsOf(const Half& opaque, int32_t rings) const;

  // By row and bit: the cells whose lines from the eye cross that cell.
  std::array<Half, size_t{2} * kRings * kRings> shadows_;
};

}  // namespace gs
