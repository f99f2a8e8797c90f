#include "path/cost_flood.hpp"

namespace gs {

bool CostFlood::start(Cell source, const DeadEnds& deadEnds) {
  if (!labels_.restart(ground_.layout().paddedCount())) return false;
  deadEnds_ = deadEnds.any() ? &deadEnds : nullptr;
  open_.restart(static_cast<int32_t>(std::bit_width(units_.of(cheapest_ * 6))) - OpenList::kRingBits, 0);
  offer(source, 1, kNoStep);
  return true;
}

void CostFlood::offer(Cell cell, uint64_t label, uint32_t step) {
  const int32_t index = ground_.layout().indexOf(cell);
  if (label >= labels_.get(index)) return;
  labels_.set(index, label);
  open_.push(label / 2, packCell(cell) | step << kPackedCellBits);
}

std::optional<CostFlood::Reached> CostFlood::next() {
  const CellLayout layout = ground_.layout();
  while (!open_.empty()) {
    const uint32_t item = open_.pop();
    const Cell cell = unpackCell(item % (1U << kPackedCellBits));
    const int32_t index = layout.indexOf(cell);
    const uint64_t label = labels_.get(index);
    if (label % 2 == 0) continue;
    const Reached reached{cell, label / 2, item >> kPackedCellBits};
    uint32_t useful = steps_.from(index) &
                      labels_.stepsToHigherLabels(index, layout.stride(), label + 2 * units_.of(cheapest_),
                                                  label + 2 * units_.of(cheapest_ * lengths_[0]));
    labels_.close(index);
    if (isDeadEnd(cell)) return reached;
    for (; useful != 0; useful &= useful - 1) {
      const int step = std::countr_zero(useful);
      const Cell next = cell + kSteps[step];
      offer(next, label + 2 * units_.of(ground_.cost(next) * lengths_[step]), step);
    }
    for (const Link& link : ground_.links().leaving(cell)) {
      if (walkable_.isOpen(link.to)) offer(link.to, label + 2 * units_.of(link), kNoStep);
    }
    return reached;
  }
  return std::nullopt;
}

Cell CostFlood::linkBack(const Reached& reached) const {
  for (const Link& link : ground_.links().arriving(reached.cell)) {
    const uint64_t label = labels_.get(ground_.layout().indexOf(link.to));
    if (Labels::isReached(label) && label / 2 + units_.of(link) == reached.units && !isDeadEnd(link.to))
      return link.to;
  }
  return reached.cell;
}

}  // namespace gs
