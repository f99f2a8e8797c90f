#pragma once

#include "grid/legend.hpp"
#include "grid/moves.hpp"

namespace gs {

class Grid;

// The steps that edges, heights and the shape of hexes bar, whatever the cells hold. Each cell has a word of
// four sets of steps: those from it and then those into it, first by the way round a corner that passes the
// cell to its left or right, and then by the way that passes the one above or below. A step across a side has
// only one way, and is in both sets.
class Bars {
 public:
  static constexpr int32_t kFrom = 0;
  static constexpr int32_t kInto = 16;
  static constexpr uint32_t kEverySet = 0x01010101;

  [[nodiscard]] bool allocate(CellLayout layout) {
    return isAllocated() || words_.assign(layout.paddedCount(), 0);
  }
  bool isAllocated() const { return !words_.empty(); }
  bool any() const { return count_ > 0; }
  // By CellLayout index.
  const uint32_t* words() const { return words_.data(); }
  // Whether the side that a step crosses is barred in either direction.
  bool splits(int32_t index, uint32_t step) const { return any() && (words_[index] & step * kEverySet) != 0; }

  // These need any(). Each gives a set of steps, with a diagonal one in it if either way round its corner is.
  uint32_t barredFrom(int32_t index) const { return (words_[index] | words_[index] >> 8) & 0xFF; }
  uint32_t barredEitherWay(int32_t index) const {
    const uint32_t ways = words_[index] | words_[index] >> kInto;
    return (ways | ways >> 8) & 0xFF;
  }
  // Those that meet a side which is barred in both directions, and so keeps a disc away. Only for squares.
  uint32_t wallsAround(int32_t index, int32_t stride) const;

  // Looks again at the cells of a box, which must reach one past an edit. Says whether anything has changed.
  bool refresh(const Grid& map, const CellBox& box, ClimbLimits limits);

 private:
  void refreshCorners(CellLayout layout, const CellBox& box);

  Buffer<uint32_t> words_;
  int32_t count_ = 0;  // Of cells with a bar.
};

}  // namespace gs
