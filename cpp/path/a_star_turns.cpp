// How AStar pays for turns.
#include "path/a_star.hpp"

namespace gs {

void AStar::arrive(Cell cell, uint32_t heading, uint64_t label) {
  const int32_t index = ground_->layout().indexOf(cell);
  // The cheapest way in can turn for less than that.
  if (const uint64_t best = labels_.get(index); Labels::isReached(best) && label >= best + 2 * turnUnits_)
    return;
  HeadingLabels::Row* const known = headings_.add(index);
  if (known == nullptr || !improves(label, (*known)[heading])) return;
  (*known)[heading] = label;
  open_.push(label / 2 + estimateAt(cell), packCell(cell) | heading << kPackedCellBits | kHeadingNode);
  offer(cell, label);
}

void AStar::stepFrom(Cell cell, uint32_t steps, uint64_t label) {
  for (; steps != 0; steps &= steps - 1) {
    const Cell next = cell + kSteps[std::countr_zero(steps)];
    arrive(next, ground_->lattice().headingOf(cell, next), label + 2 * unitsOfStep(cell, next));
  }
}

void AStar::goStraightOn(const Walkable& walkable, uint32_t item) {
  const Cell cell = unpackCell(item % (1U << kPackedCellBits));
  const uint32_t heading = (item - kHeadingNode) >> kPackedCellBits;
  const int32_t index = ground_->layout().indexOf(cell);
  uint64_t& known = (*headings_.add(index))[heading];
  const uint64_t label = std::exchange(known, known & ~uint64_t{1});
  if (label % 2 == 0 || deadEnds_.contains(cell)) return;
  uint32_t steps = walkable.steps(diagonals_).from(index);
  if (heading != HeadingLabels::kNoHeading)
    steps &= 1U << stepNumber(ground_->lattice().cellAhead(cell, heading) - cell);
  stepFrom(cell, steps, label);
}

// Takes the heading in which the path enters a cell, and leaves that for the cell before. Nothing after a
// link.
std::optional<Cell> AStar::headingBack(Cell cell, int& heading) const {
  const HeadingLabels::Row& here = headings_.of(ground_->layout().indexOf(cell));
  const auto entered = heading == kAnyHeading ? std::ranges::min_element(here) - here.begin() : heading;
  heading = kAnyHeading;
  if (entered == HeadingLabels::kNoHeading) return std::nullopt;
  const Cell before = ground_->lattice().cellAhead(cell, 7 - entered);
  const HeadingLabels::Row& there = headings_.of(ground_->layout().indexOf(before));
  for (const int free : {int{HeadingLabels::kNoHeading}, static_cast<int>(entered)}) {
    if (there[free] / 2 <= here[entered] / 2 - unitsOfStep(before, cell)) heading = free;
  }
  return before;
}

double AStar::costOfTurns(const Path& path) const {
  double cost = 0;
  uint32_t before = HeadingLabels::kNoHeading;
  for (uint32_t move = 0; move + 1 < path.cells.size(); ++move) {
    const uint32_t heading = std::ranges::binary_search(path.links, move)
                                 ? HeadingLabels::kNoHeading
                                 : ground_->lattice().headingOf(path.cells[move], path.cells[move + 1]);
    if (heading != before && std::max(heading, before) != HeadingLabels::kNoHeading) cost += turnCost_;
    before = heading;
  }
  return cost;
}

}  // namespace gs
