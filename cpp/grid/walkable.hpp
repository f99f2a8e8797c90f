#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "grid/cell.hpp"
#include "grid/line_board.hpp"
#include "grid/moves.hpp"
#include "grid/regions.hpp"
#include "grid/steps.hpp"

namespace gs {

// Which of the 3 × 3 cells around one are open, by their offsets.
struct Surroundings {
  static constexpr uint32_t bitOf(Cell offset) { return 1U << ((offset.y + 1) * 3 + offset.x + 1); }

  bool areOpen(Cell a, Cell b) const { return (~bits & (bitOf(a) | bitOf(b))) == 0; }
  // Whether, on going `ahead` to the middle cell, the one to the `side` has just come out from behind a wall.
  bool opensUp(Cell ahead, Cell side) const {
    return (bits & (bitOf(side) | bitOf(side - ahead))) == bitOf(side);
  }

  uint32_t bits;
};

// Where a mover of one size may stand, in each of the forms that a search reads.
class Walkable : public HeapObject {
 public:
  // Every cell starts open.
  [[nodiscard]] bool allocate(CellLayout layout, const Bars& bars);
  // For one that is new. It shares the other's bars.
  [[nodiscard]] bool copyFrom(const Walkable& other);
  // For a layer that is put to use for another size. Call noteBars on all of it afterwards.
  void setSize(int32_t size) { size_ = size; }

  CellLayout layout() const { return layout_; }
  // Cells one step off the grid may be asked about, and are closed.
  bool isOpen(Cell cell) const { return rows_.open().test(cell.x, cell.y); }
  const Bars& bars() const { return *bars_; }
  Steps steps(Diagonals diagonals) const {
    const bool isBarred = bars_->any() && heedsBars(diagonals);
    return {neighbours_.data(), diagonals, isBarred ? bars_->words() : nullptr, size_, layout_.stride()};
  }
  // Under Diagonals::kNoCorners, where nothing is barred. Searches that leap about use these two, as bits
  // stay in the cache better than bytes.
  bool allowsStep(Cell from, Cell step) const {
    if (step.x == 0 || step.y == 0) return isOpen(from + step);
    const int32_t left = std::min(from.x, from.x + step.x);
    return (rows_.open().window(left, from.y) & rows_.open().window(left, from.y + step.y) & 3) == 3;
  }
  Surroundings surroundings(Cell cell) const {
    const auto row = [&](int32_t dy) {
      return static_cast<uint32_t>(rows_.open().window(cell.x - 1, cell.y + dy)) & 7;
    };
    return {row(-1) | row(0) << 3 | row(1) << 6};
  }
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
  // After the bars of these cells have changed.
  void noteBars(const CellBox& box);

 private:
  // Where a large body fits, only a step that needs no room beside it can meet a bar.
  bool heedsBars(Diagonals diagonals) const { return size_ == 1 || diagonals == Diagonals::kAlways; }

  const Bars* bars_ = nullptr;
  int32_t size_ = 1;
  CellLayout layout_;
  LineBoard rows_;
  LineBoard columns_;
  Buffer<uint8_t> neighbours_;
  Regions bySides_{false};
  Regions byCorners_{true};
};

}  // namespace gs
