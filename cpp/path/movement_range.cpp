#include "path/movement_range.hpp"

#include "path/cost_flood.hpp"
#include "path/temporary_walls.hpp"

namespace gs {

Status MovementRange::find(Grid& grid, Cell start, double budget, const Mover& mover, Workspace& workspace) {
  // Ten steps of 0.1 must fit a budget of 1, though float32 makes each a little dearer.
  const double limit = budget * (1 + 1e-5) + 1e-5;
  cells_.clear();
  costs_.clear();
  Walkable* walkable = grid.walkable(mover.size);
  if (walkable == nullptr || !noStop_.assign(mover.noStop)) return Status::kOutOfMemory;
  if (!walkable->isOpen(start)) return Status::kOk;

  const TemporaryWalls walls(*walkable, mover.avoid, mover.size, footprint(start, mover.size), closedCells_);
  const CostUnits units = CostUnits::finest();
  CostFlood flood(grid, *walkable, mover.diagonals, units, workspace);
  if (!walls.complete() || !flood.start({&start, 1}, CostFlood::Travel::kOutward))
    return Status::kOutOfMemory;
  while (const auto reached = flood.next()) {
    const double cost = units.toCost(reached->units);
    if (cost > limit) break;
    if (noStop_.anyIn(footprint(reached->cell, mover.size))) continue;
    if (!cells_.push(reached->cell) || !costs_.push(static_cast<float>(cost))) return Status::kOutOfMemory;
  }
  return allocated(!flood.ranOutOfMemory());
}

}  // namespace gs
