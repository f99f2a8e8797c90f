#include "grid/walkable.hpp"

namespace gs {

bool Walkable::allocate(CellLayout layout, const Bars& bars) {
  if (!rows_.allocate(layout.width, layout.height) || !columns_.allocate(layout.height, layout.width) ||
      !neighbours_.assign(layout.paddedCount(), 0xFF)) {
    return false;
  }
  layout_ = layout;
  bars_ = &bars;
  const auto closeSide = [&](Cell cell, uint32_t steps) { neighbours_[layout.indexOf(cell)] &= ~steps; };
  for (int32_t x = 0; x < layout.width; ++x) {
    closeSide({x, 0}, stepBit(-1, -1) | stepBit(0, -1) | stepBit(1, -1));
    closeSide({x, layout.height - 1}, stepBit(-1, 1) | stepBit(0, 1) | stepBit(1, 1));
  }
  for (int32_t y = 0; y < layout.height; ++y) {
    closeSide({0, y}, stepBit(-1, -1) | stepBit(-1, 0) | stepBit(-1, 1));
    closeSide({layout.width - 1, y}, stepBit(1, -1) | stepBit(1, 0) | stepBit(1, 1));
  }
  return true;
}

bool Walkable::copyFrom(const Walkable& other) {
  layout_ = other.layout_;
  bars_ = other.bars_;
  size_ = other.size_;
  return rows_.copyFrom(other.rows_) && columns_.copyFrom(other.columns_) &&
         neighbours_.copyFrom(other.neighbours_.span());
}

const Regions* Walkable::regions(Diagonals diagonals) {
  // Under the other rules a diagonal step has an open cell beside it, so it connects nothing new.
  Regions& regions = diagonals == Diagonals::kAlways ? byCorners_ : bySides_;
  // Going by whether there are bars now would label the whole map anew each time that one door opens.
  const bool isBarred = bars_->isAllocated() && heedsBars(diagonals);
  return regions.repair(*this, isBarred) ? &regions : nullptr;
}

void Walkable::noteBars(const CellBox& box) {
  for (Regions* regions : {&bySides_, &byCorners_}) regions->noteBars(box);
}

void Walkable::flip(Cell cell) {
  flipBriefly(cell);
  for (Regions* regions : {&bySides_, &byCorners_}) {
    regions->noteFlip(cell, isOpen(cell), neighbours_[layout_.indexOf(cell)]);
  }
}

void Walkable::flipBriefly(Cell cell) {
  rows_.flip(cell.x, cell.y);
  columns_.flip(cell.y, cell.x);
  uint8_t* centre = &neighbours_[layout_.indexOf(cell)];
  const std::array<int32_t, 8> offsets = stepOffsets(layout_);
  for (int step = 0; step < 8; ++step) centre[offsets[step]] ^= 0x80 >> step;
}

void Walkable::finishEdit(const CellBox& box) {
  rows_.refreshStops(box.min.x, box.max.x, box.min.y, box.max.y);
  columns_.refreshStops(box.min.y, box.max.y, box.min.x, box.max.x);
}

}  // namespace gs
