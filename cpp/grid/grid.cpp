#include "grid/grid.hpp"

namespace gs {

std::unique_ptr<Grid> Grid::create(int32_t width, int32_t height) {
  const CellLayout layout{width, height};
  auto grid = tryMake<Grid>();
  if (!grid || !grid->costs_.assign(layout.paddedCount(), kBlocked) || !grid->cells_.allocate(layout) ||
      !grid->opaque_.allocate(width, height, false) || !grid->clear_.allocate(width, height, false)) {
    return nullptr;
  }
  grid->layout_ = layout;
  for (int32_t y = 0; y < height; ++y) std::fill_n(&grid->costs_[layout.indexOf({0, y})], width, 1.0F);
  grid->cheapestCount_ = grid->openCount_ = layout.cellCount();
  return grid;
}

std::unique_ptr<Grid> Grid::clone() const {
  auto copy = create(width(), height());
  if (!copy) return nullptr;
  for (const Link& link : links_.all()) {
    if (copy->addLink(link, false) != Status::kOk) return nullptr;
  }
  copy->write(layout_.bounds(), &costs_[layout_.indexOf({0, 0})], 1, layout_.stride());
  for (int32_t y = 0; y < height(); ++y) {
    std::copy_n(opaque_.words(y), opaque_.usedWordsPerLine(), copy->opaque_.words(y));
    std::copy_n(clear_.words(y), clear_.usedWordsPerLine(), copy->clear_.words(y));
  }
  return copy;
}

void Grid::write(const CellBox& box, const float* source, int32_t cellStride, int32_t rowStride) {
  bool changed = false;
  bool wallsChanged = false;
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    float* row = &costs_[layout_.indexOf({0, y})];
    for (int32_t x = box.min.x; x <= box.max.x; ++x) {
      const float before = row[x];
      const float after = source[(y - box.min.y) * rowStride + (x - box.min.x) * cellStride];
      if (before == after) continue;
      changed = true;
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
  if (changed) ++version_;
  if (!wallsChanged) return;
  cells_.finishEdit(box);
  clearance_.noteWallEdit(box);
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
  opaque_.assign(cell.x, cell.y, opacity == Opacity::kOpaque);
  clear_.assign(cell.x, cell.y, opacity == Opacity::kClear);
}

Status Grid::addLink(const Link& link, bool bothWays) {
  const Status status = links_.add(layout_, link, bothWays);
  if (status == Status::kOk) ++version_;
  return status;
}

bool Grid::removeLink(Cell from, Cell to) {
  if (!links_.remove(from, to)) return false;
  ++version_;
  return true;
}

}  // namespace gs
