#include "path/cost_flood.hpp"

namespace gs {

bool CostFlood::start(std::span<const Cell> sources, Travel travel) {
  if (!labels_.restart(grid_.layout().paddedCount())) return false;
  outward_ = travel == Travel::kOutward;
  open_.restart(static_cast<int32_t>(std::bit_width(units_.of(cheapest_ * 6))) - OpenList::kRingBits, 0);
  for (const Cell source : sources) offer(source, 1);
  return true;
}

void CostFlood::offer(Cell cell, uint64_t label) {
  const int32_t index = grid_.layout().indexOf(cell);
  if (label >= labels_.get(index)) return;
  labels_.set(index, label);
  open_.push(label / 2, packCell(cell));
}

uint64_t CostFlood::stepUnits(float from, float to, double length) const {
  if (outward_ || from == to) return units_.of(to * length);
  const auto [cheaper, dearer] = std::minmax(from, to);
  return units_.of(cheaper * length) + toll(grid_, units_, dearer) - toll(grid_, units_, cheaper);
}

std::optional<CostFlood::Reached> CostFlood::next() {
  const CellLayout layout = grid_.layout();
  while (!open_.empty()) {
    const Cell cell = unpackCell(open_.pop());
    const int32_t index = layout.indexOf(cell);
    const uint64_t label = labels_.get(index);
    if (label % 2 == 0) continue;
    uint32_t useful = legalSteps_[walkable_.openNeighbours()[index]] &
                      labels_.stepsToHigherLabels(index, layout.stride(), label + 2 * units_.of(cheapest_),
                                                  label + 2 * units_.of(cheapest_ * kSqrt2));
    labels_.close(index);
    for (; useful != 0; useful &= useful - 1) {
      const int step = std::countr_zero(useful);
      const Cell next = cell + kSteps[step];
      offer(next, label + 2 * stepUnits(grid_.cost(cell), grid_.cost(next), kStepLengths[step]));
    }
    for (const auto links :
         {grid_.links().leaving(cell), outward_ ? std::span<const Link>() : grid_.links().arriving(cell)}) {
      for (const Link& link : links) {
        if (walkable_.isOpen(link.to)) offer(link.to, label + 2 * units_.of(link));
      }
    }
    return Reached{cell, label / 2};
  }
  return std::nullopt;
}

}  // namespace gs
