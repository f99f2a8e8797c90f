#include "path/jump_search.hpp"

#include "path/dodge.hpp"
#include "path/final_leg.hpp"
#include "path/temporary_walls.hpp"
#include "path/waypoints.hpp"

namespace gs {
namespace {

constexpr int64_t kEndless = INT64_MAX;

// find() runs whole, so one memory serves every grid.
ScanMemory sharedMemory;

}  // namespace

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

SearchOutcome JumpSearch::startAmong(const Walkable& walkable, Cell from, OpenList& open, int64_t steps) {
  return start(walkable.layout(), diagonals_, from, goal_, open, sharedMemory) ? goOn(walkable, open, steps)
                                                                               : SearchOutcome::kOutOfMemory;
}

SearchOutcome JumpSearch::goOn(const Walkable& walkable, OpenList& open, int64_t steps) {
  int64_t left = steps;
  const SearchOutcome outcome = run(walkable, open, sharedMemory, left);
  latestWork_ += steps - left;
  return outcome;
}

// Whether many of the points so far would be on open ground without them.
bool JumpSearch::isHeldUpByLoneWalls(const Walkable& without) {
  constexpr uint32_t kAllOpen = 0x1FF;
  uint32_t count = 0;
  for (uint32_t number = 0; number < points_.size(); ++number)
    count += uint32_t{without.surroundings(unpackCell(points_[number].cell)).bits == kAllOpen};
  return 3 * count > points_.size();
}

// Each wall that a path could not dodge is put back for the next try.
SearchOutcome JumpSearch::findAndDodge(const Walkable& walkable, Walkable& without, Cell from, float cellCost,
                                       OpenList& open, Path& path) {
  constexpr int32_t kMostTries = 3;
  TemporaryWalls restored(without, {}, 1, kNoCells, restoredWalls_);
  for (int32_t tries = 0; tries < kMostTries; ++tries) {
    const SearchOutcome outcome = startAmong(without, from, open, kEndless);
    if (outcome != SearchOutcome::kArrived) return outcome;
    if (!trace(cellCost, path)) return SearchOutcome::kOutOfMemory;
    const std::span<Cell> cells = path.cells.span();
    size_t stuck = dodgeWalls(walkable, cells, 0);
    if (stuck + 1 == cells.size()) {
      path.cost = costOfSteps(cells, cellCost);
      return outcome;
    }
    for (; stuck + 1 < cells.size(); stuck = dodgeWalls(walkable, cells, stuck + 1)) {
      const Cell a = cells[stuck];
      const Cell b = cells[stuck + 1];
      for (const Cell cell : {b, Cell{a.x, b.y}, Cell{b.x, a.y}}) {
        if (!walkable.isOpen(cell) && !restored.close({&cell, 1}, 1, kNoCells))
          return SearchOutcome::kOutOfMemory;
      }
    }
  }
  return SearchOutcome::kPaused;
}

SearchOutcome JumpSearch::find(const Walkable& walkable, Diagonals diagonals, Cell from, Cell goal,
                               float cellCost, Workspace& workspace, Path& path) {
  OpenList& open = workspace.open;
  goal_ = goal;
  diagonals_ = diagonals != Diagonals::kNever;
  latestWork_ = 0;
  // A search that is over this soon could not gain what dodging costs.
  int64_t steps = 128 + openLength(goal - from, diagonals_) / kStraightUnits / 8;
  SearchOutcome outcome = startAmong(walkable, from, open, ground_ != nullptr ? steps : kEndless);
  while (outcome == SearchOutcome::kPaused) {
    const LoneWalls* const lone = ground_->loneWalls();
    if (lone == nullptr) return SearchOutcome::kOutOfMemory;
    Walkable* const without = lone->mapWithout();
    if (without != nullptr && isHeldUpByLoneWalls(*without)) {
      outcome = findAndDodge(walkable, *without, from, cellCost, open, path);
      if (outcome != SearchOutcome::kPaused) return outcome;
      outcome = startAmong(walkable, from, open, kEndless);
    } else {
      outcome = goOn(walkable, open, without != nullptr ? steps *= 3 : kEndless);
    }
  }
  return outcome != SearchOutcome::kArrived || trace(cellCost, path) ? outcome : SearchOutcome::kOutOfMemory;
}

}  // namespace gs
