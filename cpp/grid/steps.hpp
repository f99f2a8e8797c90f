#pragma once

#include "grid/bars.hpp"

namespace gs {

// The one description of legal steps that every search reads: walls, the rule for diagonals, and bars. Hexes
// go by Diagonals::kAlways, with two of the diagonals barred. Cells are CellLayout indices, and are open. It
// holds until the next edit, but follows TemporaryWalls.
class Steps {
 public:
  // `bars` is null if none matter.
  Steps(const uint8_t* openNeighbours, Diagonals diagonals, const uint32_t* bars, int32_t size,
        int32_t stride)
      : open_(openNeighbours),
        legal_(legalStepTable(diagonals)),
        bars_(bars),
        diagonals_(diagonals),
        right_(size - 1),
        bottom_((size - 1) * stride) {}

  [[gnu::always_inline]] uint32_t from(int32_t index) const { return along<Bars::kFrom>(index); }
  // The steps to the neighbours from which the cell can be entered.
  [[gnu::always_inline]] uint32_t into(int32_t index) const { return along<Bars::kInto>(index); }

  bool allows(int32_t index, Cell step) const { return (from(index) & stepBit(step.x, step.y)) != 0; }

 private:
  template <int32_t kShift>
  [[gnu::always_inline]] uint32_t along(int32_t index) const {
    const uint32_t legal = legal_[open_[index]];
    if (bars_ == nullptr) return legal;
    const uint32_t ways = (right_ == 0 ? bars_[index] : barsOfLarge(index)) >> kShift;
    if (diagonals_ == Diagonals::kOneCorner) return legal & ~barredByOneCorner(ways, open_[index]);
    return legal & ~(diagonals_ == Diagonals::kAlways ? ways & ways >> 8 : ways | ways >> 8);
  }
  uint32_t barsOfLarge(int32_t index) const;
  static uint32_t barredByOneCorner(uint32_t ways, uint32_t open);

  const uint8_t* open_;
  const uint8_t* legal_;
  const uint32_t* bars_;
  Diagonals diagonals_;
  // From a large body's top-left cell.
  int32_t right_;
  int32_t bottom_;
};

}  // namespace gs
