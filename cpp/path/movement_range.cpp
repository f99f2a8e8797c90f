#include "path/movement_range.hpp"

#include "path/cost_flood.hpp"
#include "path/temporary_walls.hpp"

namespace gs {

Status MovementRange::find(Ground& ground, Cell start, double budget, const Mover& mover,
                           Workspace& workspace) {
  // Ten steps of 0.1 must fit a budget of 1, though float32 makes each a little dearer.
  const double limit = budget * (1 + 1e-5) + 1e-5;
  cells_.clear();
  costs_.clear();
  trail_.clear();
  crossed_.clear();
  Walkable* walkable = ground.walkable(mover.size);
  if (walkable == nullptr || !noStop_.assign(mover.noStop) || !deadEnds_.assign(mover, start))
    return Status::kOutOfMemory;
  if (!walkable->isOpen(start)) return Status::kOk;

  const TemporaryWalls walls(*walkable, mover.avoid, mover.size, footprint(start, mover.size), closedCells_);
  const CostUnits units = CostUnits::finest();
  CostFlood flood(ground, *walkable, mover, units, workspace);
  if (!walls.complete() || !flood.start(start, deadEnds_)) return Status::kOutOfMemory;
  while (const auto reached = flood.next()) {
    const double cost = units.toCost(reached->units);
    if (cost > limit) break;
    const Cell cell = reached->cell;
    const uint32_t step = reached->step;
    uint32_t before = packCell(step == CostFlood::kNoStep ? cell : cell - kSteps[step]);
    if (step == CostFlood::kNoStep && cell != start) before = packCell(flood.linkBack(*reached)) | kByLink;
    const bool complete =
        noStop_.anyIn(footprint(cell, mover.size))
            ? crossed_.push(packCell(cell)) && crossed_.push(before)
            : cells_.push(cell) && costs_.push(static_cast<float>(cost)) && trail_.push(before);
    if (!complete) return Status::kOutOfMemory;
  }
  if (!trail_.reserveMore(crossed_.size())) return Status::kOutOfMemory;
  for (const uint32_t word : crossed_) trail_.pushReserved(word);
  return allocated(!flood.ranOutOfMemory());
}

}  // namespace gs
