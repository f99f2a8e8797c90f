#include "path/jump_search.hpp"

#include "path/final_leg.hpp"
#include "path/waypoints.hpp"

namespace gs {

// On arriving, `last` is the number of the last jump point of a cheapest path. The start is number 0.
SearchOutcome JumpSearch::search(const Walkable& walkable, bool diagonals, Cell start, Cell goal,
                                 OpenList& open, uint32_t& last) {
  // A jump search runs whole, so one memory serves every grid.
  static ScanMemory memory;
  memory.forget();
  points_.restart();
  if (!JumpScanner::makeRoom(walkable.layout(), successors_) || !points_.makeRoom(1))
    return SearchOutcome::kOutOfMemory;
  JumpScanner scanner(walkable, diagonals, successors_);
  scanner.aimAt(goal, memory);
  const FinalLeg finalLeg(walkable, diagonals, goal);

  open.restart(waypointBucketBits(diagonals), openLength(goal - start, diagonals));
  points_[points_.numberOf(packCell(start))].cost = 0;
  for (uint32_t current = 0;;) {
    const Cell cell = unpackCell(points_[current].cell);
    last = current;
    if (finalLeg.isOpenFrom(cell)) return SearchOutcome::kArrived;
    points_[current].open = 0;
    const Cell travelled = cell - unpackCell(points_[points_[current].parent].cell);
    const auto successors = scanner.expand(cell, travelled, points_[current].cost);
    if (!points_.makeRoom(successors.size())) return SearchOutcome::kOutOfMemory;
    for (const auto [packed, cost] : successors) {
      const uint32_t number = points_.numberOf(packed);
      JumpPoints::Point& point = points_[number];
      if (cost >= point.cost) continue;
      point = {packed, cost, current, 1, point.slot};
      open.push(cost + openLength(goal - unpackCell(packed), diagonals), number);
    }
    do {
      if (open.empty()) return SearchOutcome::kExhausted;
      current = open.pop();
    } while (points_[current].open == 0);
  }
}

SearchOutcome JumpSearch::find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal,
                               float cellCost, Workspace& workspace, Path& path) {
  const bool eightWays = diagonals != Diagonals::kNever;
  uint32_t number = 0;
  const SearchOutcome outcome = search(walkable, eightWays, start, goal, workspace.open, number);
  if (workspace.open.overflowed()) return SearchOutcome::kOutOfMemory;
  if (outcome != SearchOutcome::kArrived) return outcome;

  waypoints_.clear();
  bool complete = waypoints_.push(goal);
  for (; number != 0; number = points_[number].parent)
    complete = complete && waypoints_.push(unpackCell(points_[number].cell));
  complete =
      complete && waypoints_.push(start) && joinWaypoints(waypoints_.span(), eightWays, cellCost, path);
  return complete ? SearchOutcome::kArrived : SearchOutcome::kOutOfMemory;
}

}  // namespace gs
