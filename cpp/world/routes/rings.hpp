// Looking for cells in growing squares around one.
#pragma once

#include "world/collider.hpp"
#include "world/routes/steps.hpp"
#include "world/unit.hpp"

namespace gs {

// Calls visit(cell) for the cells within `bounds` that are `ring` columns or rows from the centre, and
// returns how many there were.
template <class Visit>
int64_t forRing(Cell centre, int32_t ring, const CellBox& bounds, const Visit& visit) {
  const CellBox box = CellBox::of(centre).grown(ring, ring).clippedTo(bounds);
  int64_t count = 0;
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    const bool wholeRow = std::abs(y - centre.y) == ring;
    for (int32_t x = wholeRow ? box.min.x : centre.x - ring; x <= box.max.x; x += wholeRow ? 1 : 2 * ring) {
      if (x >= box.min.x) visit(Cell{x, y});
      ++count;
    }
  }
  return count;
}

// Calls visit(cell) for the nearest cells from which a body can get at a point among obstacles: those that
// are clear of obstacles, with no wall or bar in between. That is the point's own cell if it can be. Returns
// the steps that this cost.
template <class Visit>
int64_t forRim(const Collider& plain, const Collider& obstructed, Vec2 point, const Visit& visit) {
  constexpr int32_t kWidestObstacle = 64;
  int64_t cells = 0;
  for (int32_t ring = 0, lastRing = kWidestObstacle; ring <= lastRing; ++ring) {
    cells += forRing(cellOf(point), ring, plain.ground().layout().bounds(), [&](Cell cell) {
      if (!obstructed.isOpen(cell)) return;
      cells += ring;
      if (!plain.isClear(centreOf(cell), point, kEndless) ||
          (plain.hasBars() && !plain.isClear(point, centreOf(cell), kEndless)))
        return;
      // The corners of a square come out of a round obstacle before its sides do.
      lastRing = std::min(lastRing, ring + (ring + 1) / 2);
      visit(cell);
    });
  }
  return cells / steps::kProbedCellsPerStep;
}

}  // namespace gs
