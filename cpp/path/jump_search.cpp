#include "path/jump_search.hpp"

#include "path/final_leg.hpp"
#include "path/waypoints.hpp"

namespace gs {

bool JumpSearch::start(CellLayout layout, bool diagonals, Cell start, Cell goal, OpenList& open,
                       ScanMemory& memory) {
  memory.forget();
  points_.restart();
  if (!JumpScanner::makeRoom(layout, successors_) || !points_.makeRoom(1)) return false;
  goal_ = goal;
  diagonals_ = diagonals;
  open.restart(waypointBucketBits(diagonals), openLength(goal - start, diagonals));
  current_ = points_.numberOf(packCell(start));
  points_[current_].cost = 0;
  return true;
}

SearchOutcome JumpSearch::run(const Walkable& walkable, OpenList& open, ScanMemory& memory, int64_t& steps) {
  constexpr uint32_t kStepsPerPoint = 2;
  constexpr uint32_t kSweptPerStep = 4;
  const Cell goal = goal_;
  const bool diagonals = diagonals_;
  JumpScanner scanner(walkable, diagonals, successors_);
  scanner.aimAt(goal, memory);
  const FinalLeg finalLeg(walkable, diagonals, goal);

  for (uint32_t current = current_; steps > 0; current_ = current) {
    const Cell cell = unpackCell(points_[current].cell);
    if (finalLeg.isOpenFrom(cell))
      return open.overflowed() ? SearchOutcome::kOutOfMemory : SearchOutcome::kArrived;
    points_[current].open = 0;
    const Cell travelled = cell - unpackCell(points_[points_[current].parent].cell);
    const auto successors = scanner.expand(cell, travelled, points_[current].cost);
    steps -= kStepsPerPoint + scanner.takeSweptCount() / kSweptPerStep;
    if (!points_.makeRoom(successors.size())) return SearchOutcome::kOutOfMemory;
    for (const auto [packed, cost] : successors) {
      const uint32_t number = points_.numberOf(packed);
      JumpPoints::Point& point = points_[number];
      if (cost >= point.cost) continue;
      point = {packed, cost, current, 1, point.slot};
      open.push(cost + openLength(goal - unpackCell(packed), diagonals), number);
    }
    do {
      if (open.empty()) return open.overflowed() ? SearchOutcome::kOutOfMemory : SearchOutcome::kExhausted;
      current = open.pop();
    } while (points_[current].open == 0);
  }
  return open.overflowed() ? SearchOutcome::kOutOfMemory : SearchOutcome::kPaused;
}

bool JumpSearch::trace(float cellCost, Path& path) {
  waypoints_.clear();
  bool complete = waypoints_.push(goal_);
  for (uint32_t number = current_; number != 0; number = points_[number].parent)
    complete = complete && waypoints_.push(unpackCell(points_[number].cell));
  return complete && waypoints_.push(unpackCell(points_[0].cell)) &&
         joinWaypoints(waypoints_.span(), diagonals_, cellCost, path);
}

SearchOutcome JumpSearch::find(const Walkable& walkable, Diagonals diagonals, Cell from, Cell goal,
                               float cellCost, Workspace& workspace, Path& path) {
  // This search runs whole, so one memory serves every grid.
  static ScanMemory memory;
  if (!start(walkable.layout(), diagonals != Diagonals::kNever, from, goal, workspace.open, memory))
    return SearchOutcome::kOutOfMemory;
  int64_t steps = INT64_MAX;
  const SearchOutcome outcome = run(walkable, workspace.open, memory, steps);
  return outcome != SearchOutcome::kArrived || trace(cellCost, path) ? outcome : SearchOutcome::kOutOfMemory;
}

}  // namespace gs
