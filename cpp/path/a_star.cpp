#include "path/a_star.hpp"

namespace gs {
namespace {

constexpr int32_t kStepShift = 2 * kSideBits;

}  // namespace

bool AStar::start(Grid& grid, const PathRequest& request, const Destination& destination,
                  const CellLandmarks* landmarks) {
  if (!labels_.restart(grid.layout().paddedCount())) return false;
  const CostSummary costs = grid.costSummary();
  grid_ = &grid;
  destination_ = &destination;
  legalSteps_ = legalStepTable(request.mover.diagonals);
  units_ = CostUnits::coarsestFor(grid);
  endBounds_ = destination.bounds();
  latest_ = start_ = request.start;
  cheapest_ = costs.cheapest;
  // A weighted search keeps its bound without reopening cells, which could otherwise happen many times over.
  reopens_ = request.weight == 1;
  const bool plainMover = request.mover.size == 1 && request.mover.avoid.empty();
  evenGround_ = landmarks != nullptr && plainMover && reopens_ && destination.isOneCell()
                    ? &landmarks->evenGround()
                    : nullptr;
  estimate_.aimAt(destination, grid, request, units_, landmarks);

  // The ring should span what one step usually adds to a key: under 3 cheapest steps on a uniform grid.
  const auto ringSpanBits =
      static_cast<int32_t>(std::bit_width(units_.of(cheapest_ * (costs.uniform ? 3 : 12))));
  const int32_t index = grid.layout().indexOf(start_);
  open_.restart(ringSpanBits - OpenList::kRingBits, estimateAt(start_));
  labels_.set(index, 1);
  open_.push(estimateAt(start_), packCell(start_) | EvenGround::kNoStep << kStepShift);
  return true;
}

[[gnu::always_inline]] inline void AStar::offer(Cell cell, int32_t index, float cellCost, uint64_t label,
                                                uint32_t step) {
  const uint64_t known = labels_.get(index);
  if (label >= known || (!reopens_ && Labels::isReached(known) && known % 2 == 0)) return;
  labels_.set(index, label);
  open_.push(label / 2 + estimate_.at(cell, units_.of(cellCost)), packCell(cell) | step << kStepShift);
}

[[gnu::always_inline]] inline void AStar::offerStep(Cell from, int32_t index, int32_t offset, uint64_t label,
                                                    uint32_t step) {
  // A longer run would stray further past the cells that A* needs.
  constexpr int32_t kLongestRun = 16;
  index += offset;
  const float cost = grid_->costs()[index];
  const uint64_t rise = 2 * units_.of(cost * kStepLengths[step]);
  int32_t length = 1;
  if (evenGround_ != nullptr && evenGround_->onlyRepeats(step)) {
    const int32_t end = grid_->layout().indexOf(endBounds_.min);
    for (; length < kLongestRun && index != end && evenGround_->isEven(index); ++length, index += offset) {
      label += rise;
      if (label >= labels_.get(index)) return;
      labels_.set(index, label - 1);
    }
  }
  offer({from.x + kSteps[step].x * length, from.y + kSteps[step].y * length}, index, cost, label + rise,
        step);
}

SearchOutcome AStar::run(const Walkable& walkable, uint32_t& steps) {
  const CellLayout layout = grid_->layout();
  const std::array<int32_t, 8> offsets = stepOffsets(layout);
  const uint8_t* neighbours = walkable.openNeighbours();

  const bool hasLinks = !grid_->links().empty();
  const uint64_t leastStraight = 2 * units_.of(cheapest_);
  const uint64_t leastDiagonal = 2 * units_.of(cheapest_ * kSqrt2);

  SearchOutcome outcome = SearchOutcome::kPaused;
  uint32_t left = steps;
  while (left > 0) {
    if (open_.empty()) {
      outcome = SearchOutcome::kExhausted;
      break;
    }
    const uint32_t item = open_.pop();
    const Cell cell = unpackCell(item % (1U << kStepShift));
    const int32_t index = layout.indexOf(cell);
    const uint64_t label = labels_.get(index);
    if (label % 2 == 0) continue;
    uint32_t useful =
        legalSteps_[neighbours[index]] &
        labels_.stepsToHigherLabels(index, layout.stride(), label + leastStraight, label + leastDiagonal);
    if (evenGround_ != nullptr) useful &= evenGround_->stepsAfter(item >> kStepShift, index);
    labels_.close(index);
    latest_ = cell;
    --left;
    if (endBounds_.contains(cell) && destination_->goalMetAt(cell) >= 0) {
      outcome = SearchOutcome::kArrived;
      break;
    }
    for (; useful != 0; useful &= useful - 1) {
      const int step = std::countr_zero(useful);
      offerStep(cell, index, offsets[step], label, step);
    }
    if (!hasLinks) continue;
    for (const Link& link : grid_->links().leaving(cell)) {
      if (walkable.isOpen(link.to))
        offer(link.to, layout.indexOf(link.to), grid_->cost(link.to), label + 2 * units_.of(link),
              EvenGround::kNoStep);
    }
  }
  steps = left;
  return open_.overflowed() ? SearchOutcome::kOutOfMemory : outcome;
}

uint64_t AStar::estimateAt(Cell cell) const { return estimate_.at(cell, units_.of(grid_->cost(cell))); }

Cell AStar::cheapestOf(const CellSet& cells) const {
  const auto labelOf = [&](Cell cell) { return labels_.get(grid_->layout().indexOf(cell)); };
  Cell cheapest = cells.cell(0);
  for (size_t place = 1; place < cells.size(); ++place) {
    if (labelOf(cells.cell(place)) < labelOf(cheapest)) cheapest = cells.cell(place);
  }
  return cheapest;
}

// No parents are stored: a cell was reached from whichever neighbour's label accounts for its own.
bool AStar::explains(Cell before, uint64_t moveUnits, Cell cell) const {
  const uint64_t earlier = labels_.get(grid_->layout().indexOf(before));
  return Labels::isReached(earlier) &&
         earlier / 2 + moveUnits <= labels_.get(grid_->layout().indexOf(cell)) / 2;
}

std::optional<Cell> AStar::stepBack(const Walkable& walkable, Cell cell, int& heading) const {
  const uint32_t legal = legalSteps_[walkable.openNeighbours()[grid_->layout().indexOf(cell)]];
  // Trying the last heading first makes for few turns.
  for (int tried = 0; tried < 8; ++tried, heading = (heading + 1) % 8) {
    const Cell before = cell + kSteps[heading];
    if ((legal >> heading & 1) != 0 &&
        explains(before, units_.of(grid_->cost(cell) * kStepLengths[heading]), cell)) {
      return before;
    }
  }
  return std::nullopt;
}

std::optional<Cell> AStar::linkBack(Cell cell) const {
  for (const Link& link : grid_->links().arriving(cell)) {
    if (explains(link.to, units_.of(link), cell)) return link.to;
  }
  return std::nullopt;
}

bool AStar::trace(const Walkable& walkable, Cell end, Path& path) const {
  path.cells.clear();
  path.links.clear();
  int heading = 0;
  for (std::optional<Cell> cell = end; cell;) {
    if (!path.cells.push(*cell)) return false;
    const Cell later = *cell;
    if (later == start_) break;
    cell = stepBack(walkable, later, heading);
    if (cell) continue;
    if (!path.links.push(path.cells.size())) return false;
    cell = linkBack(later);
  }
  std::reverse(path.cells.begin(), path.cells.end());
  std::reverse(path.links.begin(), path.links.end());
  for (uint32_t& link : path.links) link = path.cells.size() - 1 - link;
  path.cost = 0;
  for (uint32_t move = 0; move + 1 < path.cells.size(); ++move) path.cost += costOfMove(*grid_, path, move);
  return true;
}

std::optional<SearchNode> AStar::nodeAt(Cell cell) const {
  const int32_t index = grid_->layout().indexOf(cell);
  const uint64_t label = labels_.get(index);
  if (!Labels::isReached(label)) return std::nullopt;
  return SearchNode{units_.toCost(label / 2), units_.toCost(estimateAt(cell)), label % 2 == 1};
}

double costOfMove(const Grid& grid, const Path& path, uint32_t index) {
  const Cell from = path.cells[index];
  const Cell to = path.cells[index + 1];
  if (std::binary_search(path.links.begin(), path.links.end(), index)) {
    for (const Link& link : grid.links().leaving(from)) {
      if (link.to == to) return link.cost;
    }
  }
  return grid.cost(to) * (from.x != to.x && from.y != to.y ? kSqrt2 : 1);
}

}  // namespace gs
