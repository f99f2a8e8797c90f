#include "path/line_search.hpp"

namespace gs {

uint32_t LineSearch::addBend(const Bend& bend) {
  complete_ = complete_ && bends_.push(bend);
  return bends_.size() - 1;
}

[[gnu::always_inline]] inline bool LineSearch::offer(Cell cell, uint64_t label, uint32_t bend,
                                                     uint32_t step) {
  const int32_t index = layout_.indexOf(cell);
  const uint64_t known = labels_.get(index);
  if (label >= known || (Labels::isReached(known) && known % 2 == 0)) return false;
  labels_.set(index, label);
  bendOf_[index] = bend;
  open_.push(label / 2 + estimate_.at(cell, 0), packCell(cell) | step << kPackedCellBits);
  return true;
}

// Replaces the step that has led to a cell by the cheapest line that is on offer.
void LineSearch::drawLineTo(Cell cell, uint32_t step) {
  // In cells. It bounds the work for each, and longer lines are joined up afterwards.
  constexpr double kLongestLine = 16;
  constexpr uint32_t kNew = UINT32_MAX;
  const Cell parent = cell - kSteps[step];
  const Spot centre = Spot::centreOf(cell);
  const int32_t index = layout_.indexOf(cell);
  const uint32_t behind = bendOf_[index];
  Bend best{Spot::centreOf(parent), costAt(parent), behind, false};
  uint32_t number = kNew;
  // A straight run needs no bend, however its costs were rounded.
  double least = costAt(cell) + units_.toCost(4);
  const auto mayImprove = [&](double cost, double distance) {
    return distance <= kLongestLine && cost + distance * cheapest_ < least;
  };
  const auto consider = [&](const Bend& bend, uint32_t known) {
    const auto line =
        mayImprove(bend.cost, length(centre - bend.spot)) ? lines_->cost(bend.spot, centre) : std::nullopt;
    if (!line || bend.cost + *line >= least) return;
    least = bend.cost + *line;
    best = bend;
    number = known;
  };

  consider(bends_[behind], behind);
  uint32_t tried = behind;
  const uint32_t reached =
      ~labels_.stepsToHigherLabels(index, layout_.stride(), labels_.get(index), labels_.get(index));
  for (uint32_t left = number == kNew ? reached & lines_->steps().into(index) : 0; left != 0;
       left &= left - 1) {
    const uint32_t other = bendOf_[layout_.indexOf(cell + kSteps[std::countr_zero(left)])];
    if (other != behind && std::exchange(tried, other) != other) consider(bends_[other], other);
  }
  const auto goRound = [&](Spot corner, Cell /*toWall*/) {
    const Bend& from = bends_[behind];
    if (!mayImprove(from.cost, length(corner - from.spot) + length(centre - corner))) return;
    if (const auto line = lines_->cost(from.spot, corner))
      consider({corner, from.cost + *line, behind, false}, kNew);
  };
  for (const Cell near : {parent, cell}) {
    if (number != behind) lines_->forCornersIn(near, goRound);
  }
  bendOf_[index] = number == kNew ? addBend(best) : number;
  labels_.set(index, std::min(2 * units_.of(least) + 1, labels_.get(index)));
}

void LineSearch::expand(Cell cell) {
  constexpr StepLengths kLengths = stepLengths(kSqrt2);
  const Ground& ground = lines_->ground();
  const int32_t index = layout_.indexOf(cell);
  const uint64_t label = labels_.get(index) + 1;
  uint32_t left =
      lines_->steps().from(index) & labels_.stepsToHigherLabels(index, layout_.stride(), label, label);
  for (; left != 0; left &= left - 1) {
    const int step = std::countr_zero(left);
    const Cell next = cell + kSteps[step];
    const double cost = (double{ground.cost(cell)} + ground.cost(next)) / 2 * kLengths[step];
    offer(next, label + 2 * units_.of(cost), bendOf_[index], step);
  }
  for (const Link& link : ground.links().leaving(cell)) {
    if (!lines_->walkable().isOpen(link.to) || !offer(link.to, label + 2 * units_.of(link), 0, kNoStep))
      continue;
    const uint32_t entrance = addBend({Spot::centreOf(cell), costAt(cell), bendOf_[index], false});
    bendOf_[layout_.indexOf(link.to)] =
        addBend({Spot::centreOf(link.to), costAt(cell) + link.cost, entrance, true});
  }
}

std::optional<Cell> LineSearch::find(Ground& ground, const DiscLines& lines, const PathRequest& request,
                                     const Destination& destination, Spot start) {
  lines_ = &lines;
  layout_ = ground.layout();
  units_ = CostUnits::coarsestFor(ground);
  cheapest_ = ground.costSummary().cheapest;
  bends_.clear();
  complete_ = labels_.restart(layout_.paddedCount()) && bendOf_.resize(layout_.paddedCount()) &&
              bends_.push({start, 0, 0, false});
  if (!complete_) return std::nullopt;
  estimate_.aimAt(destination, ground, request, units_, nullptr);
  const auto ringSpanBits = static_cast<int32_t>(std::bit_width(units_.of(cheapest_ * 6)));
  open_.restart(ringSpanBits - OpenList::kRingBits, estimate_.at(request.start, 0));
  const double toCentre = length(Spot::centreOf(request.start) - start) * ground.cost(request.start);
  offer(request.start, 2 * units_.of(toCentre) + 1, 0, kNoStep);

  const CellBox ends = destination.bounds();
  while (complete_ && !open_.empty() && !open_.overflowed()) {
    const uint32_t item = open_.pop();
    const Cell cell = unpackCell(item % (1U << kPackedCellBits));
    const int32_t index = layout_.indexOf(cell);
    if (labels_.get(index) % 2 == 0) continue;
    if (const uint32_t step = item >> kPackedCellBits; step != kNoStep) drawLineTo(cell, step);
    labels_.close(index);
    if (ends.contains(cell) && destination.goalMetAt(cell) >= 0) {
      addBend({Spot::centreOf(cell), costAt(cell), bendOf_[index], false});
      return complete_ ? std::optional(cell) : std::nullopt;
    }
    expand(cell);
  }
  return std::nullopt;
}

bool LineSearch::trace(Buffer<Bend>& backwards) const {
  backwards.clear();
  for (uint32_t number = bends_.size() - 1; number != 0; number = bends_[number].before) {
    if (!backwards.push(bends_[number])) return false;
  }
  return backwards.push(bends_[0]);
}

}  // namespace gs
