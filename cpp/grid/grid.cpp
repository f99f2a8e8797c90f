#include "grid/grid.hpp"

namespace gs {

std::unique_ptr<Grid> Grid::create(int32_t width, int32_t height) {
  const CellLayout layout{width, height};
  auto grid = tryMake<Grid>();
  if (!grid || !grid->costs_.assign(layout.paddedCount(), kBlocked) || !grid->cells_.allocate(layout) ||
      !grid->opaque_.allocate(width, height, false) || !grid->clear_.allocate(width, height, false) ||
      !grid->journal_.allocate(layout)) {
    return nullptr;
  }
  grid->layout_ = layout;
  for (int32_t y = 0; y < height; ++y) std::fill_n(&grid->costs_[layout.indexOf({0, y})], width, 1.0F);
  grid->cheapestCount_ = grid->openCount_ = layout.cellCount();
  return grid;
}

std::unique_ptr<Grid> Grid::clone() const {
  auto copy = create(width(), height());
  if (!copy || !copy->links_.assign(layout_, links_.all())) return nullptr;
  copy->copyCosts(layout_.bounds(), *this);
  for (int32_t y = 0; y < height(); ++y) {
    std::copy_n(opaque_.words(y), opaque_.usedWordsPerLine(), copy->opaque_.words(y));
    std::copy_n(clear_.words(y), clear_.usedWordsPerLine(), copy->clear_.words(y));
  }
  return copy;
}

void Grid::write(const CellBox& box, const float* source, int32_t cellStride, int32_t rowStride) {
  CellBox changed{box.max, box.min};
  bool anyChanged = false;
  bool wallsChanged = false;
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    float* row = &costs_[layout_.indexOf({0, y})];
    for (int32_t x = box.min.x; x <= box.max.x; ++x) {
      const float before = row[x];
      const float after = source[(y - box.min.y) * rowStride + (x - box.min.x) * cellStride];
      if (before == after) continue;
      anyChanged = true;
      changed = changed.joinedWith(CellBox::of({x, y}));
      row[x] = after;
      if (before == cheapest_) --cheapestCount_;
      countCheapest(after);
      if (before == kBlocked || after == kBlocked) {
        wallsChanged = true;
        openCount_ += after == kBlocked ? -1 : 1;
        cells_.flip({x, y});
      }
    }
  }
  if (!anyChanged) return;
  ++version_;
  journal_.note(changed);
  if (wallsChanged) cells_.finishEdit(changed);
}

void Grid::countCheapest(float cost) {
  if (cost == kBlocked || cost > cheapest_) return;
  cheapestCount_ = cost == cheapest_ ? cheapestCount_ + 1 : 1;
  cheapest_ = cost;
}

CostSummary Grid::costSummary() {
  if (openCount_ == 0) return {};
  if (cheapestCount_ == 0) {
    cheapest_ = kMaxCost;
    for (const float cost : costs_) countCheapest(cost);
  }
  return {cheapest_, cheapestCount_ == openCount_};
}

Opacity Grid::opacity(Cell cell) const {
  if (opaque_.test(cell.x, cell.y)) return Opacity::kOpaque;
  return clear_.test(cell.x, cell.y) ? Opacity::kClear : Opacity::kFollowsWall;
}

void Grid::setOpacity(Cell cell, Opacity opacity) {
  if (opacity != this->opacity(cell)) journal_.note(CellBox::of(cell));
  opaque_.assign(cell.x, cell.y, opacity == Opacity::kOpaque);
  clear_.assign(cell.x, cell.y, opacity == Opacity::kClear);
}

Status Grid::addLink(const Link& link, bool bothWays) {
  const Status status = links_.add(layout_, link, bothWays);
  if (status == Status::kOk) noteLinkEdit();
  return status;
}

bool Grid::removeLink(Cell from, Cell to) {
  if (!links_.remove(from, to)) return false;
  noteLinkEdit();
  return true;
}

void Grid::swapLinks(Links& links) {
  std::swap(links_, links);
  noteLinkEdit();
}

void Grid::noteLinkEdit() {
  ++version_;
  ++linksVersion_;
}

}  // namespace gs
