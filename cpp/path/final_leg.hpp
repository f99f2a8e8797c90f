#pragma once

#include <cstdlib>

#include "grid/walkable.hpp"

namespace gs {

// Tells whether a jump point has open ground to the goal, which spares every scan from looking out for it.
// The first point that A* takes with open ground is on a cheapest path, because its estimate is exact.
class FinalLeg {
 public:
  FinalLeg(const Walkable& walkable, bool diagonals, Cell goal)
      : walkable_(walkable), goal_(goal), diagonals_(diagonals) {
    const BitBoard& rows = walkable.rows().open();
    const BitBoard& columns = walkable.columns().open();
    cross_ = {{rows.findClear<-1>(goal.x, goal.y) + 1, columns.findClear<-1>(goal.y, goal.x) + 1},
              {rows.findClear<1>(goal.x, goal.y) - 1, columns.findClear<1>(goal.y, goal.x) - 1}};
  }

  // Whether the route that joinWaypoints would take from here to the goal is open.
  [[gnu::always_inline]] bool isOpenFrom(Cell cell) const {
    const Cell offset = goal_ - cell;
    const Cell step{diagonals_ ? offset.x >> 31 | 1 : 0, offset.y >> 31 | 1};
    const int32_t steps = diagonals_ ? std::min(std::abs(offset.x), std::abs(offset.y)) : std::abs(offset.y);
    // One branch, which is nearly always taken, where CellBox::contains has four that are hard to predict.
    const Cell turn{cell.x + step.x * steps, cell.y + step.y * steps};
    if (((turn.x - cross_.min.x) | (cross_.max.x - turn.x) | (turn.y - cross_.min.y) |
         (cross_.max.y - turn.y)) < 0)
      return false;

    for (; cell != turn; cell = cell + step) {
      if (!walkable_.allowsStep(cell, step)) return false;
    }
    return true;
  }

 private:
  const Walkable& walkable_;
  Cell goal_;
  bool diagonals_;
  CellBox cross_;  // how far the goal's row and column are open
};

}  // namespace gs
