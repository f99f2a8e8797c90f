#include "path/a_star.hpp"

namespace gs {

bool AStar::start(Ground& ground, const PathRequest& request, const Destination& destination,
                  const CellLandmarks* landmarks) {
  const Mover& mover = request.mover;
  const size_t cells = ground.layout().paddedCount();
  if (!labels_.restart(cells) || !deadEnds_.assign(mover, request.start) ||
      !headings_.restart(request.turnCost > 0 ? cells : 0)) {
    return false;
  }
  const CostSummary costs = ground.costSummary();
  ground_ = &ground;
  destination_ = &destination;
  diagonals_ = mover.diagonals;
  lengths_ = stepLengths(mover.diagonalCost);
  units_ = landmarks != nullptr ? landmarks->units() : CostUnits::coarsestFor(ground);
  turnCost_ = request.turnCost;
  turnUnits_ = turnCost_ > 0 ? std::max(units_.of(turnCost_), uint64_t{1}) : 0;
  endBounds_ = destination.bounds();
  latest_ = start_ = request.start;
  cheapest_ = costs.cheapest;
  // A weighted search keeps its bound without reopening cells, which could otherwise happen many times over.
  reopens_ = request.weight == 1;
  const bool plainMover = mover.size == 1 && mover.avoid.empty() && takesPlainSteps(request);
  evenGround_ = landmarks != nullptr && plainMover && reopens_ && destination.isOneCell()
                    ? &landmarks->evenGround()
                    : nullptr;
  estimate_.aimAt(destination, ground, request, units_, landmarks);
  goesBack_ = evenGround_ != nullptr && ground.links().empty() && !ground.bars().any() &&
              landmarks->favoursGoingBack(start_, endBounds_.min);
  if (goesBack_) {
    estimate_.aimBackAt(start_, ground);
    endBounds_ = CellBox::of(std::exchange(start_, endBounds_.min));
  }

  // The ring should span what one step usually adds to a key: under 3 cheapest steps on a uniform grid.
  const auto ringSpanBits =
      static_cast<int32_t>(std::bit_width(units_.of(cheapest_ * (costs.uniform ? 3 : 12))));
  open_.restart(ringSpanBits - OpenList::kRingBits, estimateAt(start_));
  turnUnits_ > 0 ? arrive(start_, HeadingLabels::kNoHeading, 1) : offer(start_, 1);
  return true;
}

[[gnu::always_inline]] inline void AStar::offer(Cell cell, int32_t index, float cellCost, uint64_t label,
                                                uint32_t step) {
  if (!improves(label, labels_.get(index))) return;
  labels_.set(index, label);
  open_.push(label / 2 + estimate_.at(cell, units_.of(cellCost)), packCell(cell) | step << kPackedCellBits);
}

[[gnu::always_inline]] inline void AStar::offerStep(Cell from, int32_t index, int32_t offset, uint64_t label,
                                                    uint32_t step) {
  // A longer run would stray further past the cells that A* needs.
  constexpr int32_t kLongestRun = 16;
  const uint64_t rise = 2 * units_.of(ground_->costs()[goesBack_ ? index : index + offset] * lengths_[step]);
  index += offset;
  const float cost = ground_->costs()[index];
  int32_t length = 1;
  if (evenGround_ != nullptr && evenGround_->onlyRepeats(step)) {
    const int32_t end = ground_->layout().indexOf(endBounds_.min);
    for (; length < kLongestRun && index != end && evenGround_->isEven(index); ++length, index += offset) {
      label += rise;
      if (label >= labels_.get(index)) return;
      labels_.set(index, label - 1);
    }
  }
  offer({from.x + kSteps[step].x * length, from.y + kSteps[step].y * length}, index, cost, label + rise,
        step);
}

void AStar::offer(Cell cell, uint64_t label) {
  offer(cell, ground_->layout().indexOf(cell), ground_->cost(cell), label, EvenGround::kNoStep);
}

void AStar::takeLinks(const Walkable& walkable, Cell cell, uint64_t label) {
  for (const Link& link : ground_->links().leaving(cell)) {
    if (!walkable.isOpen(link.to)) continue;
    const uint64_t offered = label + 2 * units_.of(link);
    turnUnits_ > 0 ? arrive(link.to, HeadingLabels::kNoHeading, offered) : offer(link.to, offered);
  }
}

SearchOutcome AStar::run(const Walkable& walkable, uint32_t& steps) {
  const CellLayout layout = ground_->layout();
  const std::array<int32_t, 8> offsets = stepOffsets(layout);
  const Steps legal = walkable.steps(diagonals_);

  const bool hasRules = !ground_->links().empty() || deadEnds_.any() || turnUnits_ > 0;
  const uint64_t leastStraight = 2 * units_.of(cheapest_);
  const uint64_t leastDiagonal = 2 * units_.of(cheapest_ * lengths_[0]);

  SearchOutcome outcome = SearchOutcome::kPaused;
  uint32_t left = steps;
  while (left > 0) {
    if (open_.empty()) {
      outcome = SearchOutcome::kExhausted;
      break;
    }
    const uint32_t item = open_.pop();
    if (item >= kHeadingNode) [[unlikely]] {
      goStraightOn(walkable, item);
      continue;
    }
    const Cell cell = unpackCell(item % (1U << kPackedCellBits));
    const int32_t index = layout.indexOf(cell);
    const uint64_t label = labels_.get(index);
    if (label % 2 == 0) continue;
    uint32_t useful =
        legal.from(index) &
        labels_.stepsToHigherLabels(index, layout.stride(), label + leastStraight, label + leastDiagonal);
    if (evenGround_ != nullptr) useful &= evenGround_->stepsAfter(item >> kPackedCellBits, index);
    labels_.close(index);
    latest_ = cell;
    --left;
    if (endBounds_.contains(cell) && (goesBack_ || destination_->goalMetAt(cell) >= 0)) {
      if (goesBack_) latest_ = start_;
      outcome = SearchOutcome::kArrived;
      break;
    }
    if (hasRules && deadEnds_.contains(cell)) continue;
    if (hasRules && turnUnits_ > 0) {
      stepFrom(cell, legal.from(index), label + 2 * turnUnits_);
      useful = 0;
    }
    for (; useful != 0; useful &= useful - 1) {
      const int step = std::countr_zero(useful);
      offerStep(cell, index, offsets[step], label, step);
    }
    if (hasRules) takeLinks(walkable, cell, label);
  }
  steps = left;
  return open_.overflowed() || headings_.overflowed() ? SearchOutcome::kOutOfMemory : outcome;
}

uint64_t AStar::estimateAt(Cell cell) const { return estimate_.at(cell, units_.of(ground_->cost(cell))); }

Cell AStar::cheapestOf(const CellSet& cells) const {
  const auto labelOf = [&](Cell cell) { return labels_.get(ground_->layout().indexOf(cell)); };
  Cell cheapest = cells.cell(0);
  for (size_t place = 1; place < cells.size(); ++place) {
    if (labelOf(cells.cell(place)) < labelOf(cheapest)) cheapest = cells.cell(place);
  }
  return cheapest;
}

std::optional<SearchNode> AStar::nodeAt(Cell cell) const {
  const int32_t index = ground_->layout().indexOf(cell);
  const uint64_t label = labels_.get(index);
  if (!Labels::isReached(label)) return std::nullopt;
  return SearchNode{units_.toCost(label / 2), units_.toCost(estimateAt(cell)), label % 2 == 1};
}

}  // namespace gs
