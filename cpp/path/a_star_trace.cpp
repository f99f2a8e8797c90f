// How AStar finds the path in its labels.
#include "path/a_star.hpp"

namespace gs {

// No parents are stored: a cell was reached from whichever neighbour's label accounts for its own.
bool AStar::explains(Cell before, uint64_t moveUnits, uint64_t label) const {
  const uint64_t earlier = labels_.get(ground_->layout().indexOf(before));
  return Labels::isReached(earlier) && earlier / 2 + moveUnits <= label / 2 && !deadEnds_.contains(before);
}

std::optional<Cell> AStar::stepBack(const Walkable& walkable, Cell cell, int& heading) const {
  const int32_t index = ground_->layout().indexOf(cell);
  const uint32_t legal = walkable.steps(diagonals_).into(index);
  // Trying the last heading first makes for few turns.
  for (int tried = 0; tried < 8; ++tried, heading = (heading + 1) % 8) {
    const Cell before = cell + kSteps[heading];
    if ((legal >> heading & 1) != 0 &&
        explains(before, units_.of(ground_->cost(goesBack_ ? before : cell) * lengths_[heading]),
                 labels_.get(index))) {
      return before;
    }
  }
  return std::nullopt;
}

std::optional<Cell> AStar::linkBack(Cell cell, uint64_t label) const {
  for (const Link& link : ground_->links().arriving(cell)) {
    if (explains(link.to, units_.of(link), label)) return link.to;
  }
  return std::nullopt;
}

bool AStar::trace(const Walkable& walkable, Cell end, Path& path) const {
  path.cells.clear();
  path.links.clear();
  int heading = turnUnits_ > 0 ? kAnyHeading : 0;
  for (std::optional<Cell> cell = goesBack_ ? endBounds_.min : end; cell;) {
    if (!path.cells.push(*cell)) return false;
    const Cell later = *cell;
    if (later == start_) break;
    cell = turnUnits_ > 0 ? headingBack(later, heading) : stepBack(walkable, later, heading);
    if (cell) continue;
    if (!path.links.push(path.cells.size())) return false;
    const int32_t index = ground_->layout().indexOf(later);
    cell =
        linkBack(later, turnUnits_ > 0 ? headings_.of(index)[HeadingLabels::kNoHeading] : labels_.get(index));
  }
  if (!goesBack_) std::reverse(path.cells.begin(), path.cells.end());
  std::reverse(path.links.begin(), path.links.end());
  for (uint32_t& link : path.links) link = path.cells.size() - 1 - link;
  path.cost = 0;
  for (uint32_t move = 0; move + 1 < path.cells.size(); ++move)
    path.cost += costOfMove(*ground_, path, move, lengths_[0]);
  if (turnUnits_ > 0) path.cost += costOfTurns(path);
  return true;
}

double costOfMove(const Ground& ground, const Path& path, uint32_t index, double diagonalCost) {
  const Cell from = path.cells[index];
  const Cell to = path.cells[index + 1];
  if (std::binary_search(path.links.begin(), path.links.end(), index)) {
    for (const Link& link : ground.links().leaving(from)) {
      if (link.to == to) return link.cost;
    }
  }
  return ground.cost(to) * (from.x != to.x && from.y != to.y ? diagonalCost : 1);
}

}  // namespace gs
