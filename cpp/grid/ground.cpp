#include "grid/ground.hpp"

namespace gs {

bool Ground::allocate(const Grid& map, const Links& links, CellLayout layout, Lattice lattice) {
  if (!costs_.assign(layout.paddedCount(), kBlocked) || !cells_.allocate(layout, bars_) ||
      !journal_.allocate(layout) || (lattice.isHex() && !bars_.allocate(layout))) {
    return false;
  }
  map_ = &map;
  links_ = &links;
  layout_ = layout;
  lattice_ = lattice;
  for (int32_t y = 0; y < layout.height; ++y)
    std::fill_n(&costs_[layout.indexOf({0, y})], layout.width, 1.0F);
  cheapestCount_ = openCount_ = layout.cellCount();
  return true;
}

void Ground::refreshBars(const CellBox& edited, ClimbLimits limits) {
  const CellBox box = edited.grown(1, 1).clippedTo(layout_.bounds());
  if (!bars_.refresh(*map_, box, limits)) return;
  ++stepsVersion_;
  journal_.note(box);
  cells_.noteBars(box);
}

void Ground::writeCosts(const CellBox& box, const float* source, int32_t cellStride, int32_t rowStride) {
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
  ++stepsVersion_;
  journal_.note(changed);
  if (wallsChanged) cells_.finishEdit(changed);
}

void Ground::countCheapest(float cost) {
  if (cost == kBlocked || cost > cheapest_) return;
  cheapestCount_ = cost == cheapest_ ? cheapestCount_ + 1 : 1;
  cheapest_ = cost;
}

CostSummary Ground::costSummary() {
  if (openCount_ == 0) return {};
  if (cheapestCount_ == 0) {
    cheapest_ = kMaxCost;
    for (const float cost : costs_) countCheapest(cost);
  }
  return {cheapest_, cheapestCount_ == openCount_};
}

}  // namespace gs
