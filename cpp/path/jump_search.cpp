#include "path/jump_search.hpp"

#include "path/waypoints.hpp"

namespace gs {
namespace {

constexpr uint32_t kSweepSlack = 8 * kStraightUnits;

class Jumper {
 public:
  Jumper(const Walkable& walkable, bool diagonals, Cell goal, Workspace& workspace)
      : rows_(walkable.rows()),
        columns_(walkable.columns()),
        neighbours_(walkable.openNeighbours()),
        layout_(walkable.layout()),
        labels_(workspace.labels),
        open_(workspace.open),
        goal_(goal),
        diagonals_(diagonals) {}

  bool run(Cell start) {
    open_.restart(diagonals_ ? 3 : 8, openLength(goal_ - start, diagonals_));
    from_ = packCell(start);
    offer(start, 0);
    while (!open_.empty()) {
      from_ = open_.pop();
      const Cell cell = unpackCell(from_);
      const WaypointLabel label = labelOf(cell);
      if (!label.isOpen()) continue;
      if (cell == goal_) return true;
      labels_.close(layout_.indexOf(cell));
      sweepLimit_ = label.cost() + openLength(goal_ - cell, diagonals_) + kSweepSlack;
      const Cell travelled = cell - unpackCell(label.parent());
      if (diagonals_) {
        expandEightWays(cell, travelled, label.cost());
      } else {
        expandFourWays(cell, travelled, label.cost());
      }
    }
    return false;
  }

  WaypointLabel labelOf(Cell cell) const { return {labels_.get(layout_.indexOf(cell))}; }

 private:
  void offer(Cell cell, uint32_t cost) {
    if (labelOf(cell).isDearerThan(cost)) open(cell, cost);
  }

  [[gnu::noinline]] void open(Cell cell, uint32_t cost) {
    labels_.set(layout_.indexOf(cell), WaypointLabel::opened(cost, from_).bits);
    open_.push(cost + openLength(goal_ - cell, diagonals_), packCell(cell));
  }

  // Runs straight to the goal or the next corner, unless a wall comes first.
  template <bool kVertical>
  [[gnu::always_inline]] void jump(Cell from, int32_t sign, uint32_t cost) {
    const LineBoard& board = kVertical ? columns_ : rows_;
    const int32_t place = kVertical ? from.y : from.x;
    const int32_t line = kVertical ? from.x : from.y;
    int32_t stop = sign > 0 ? board.stops<1>().findSet<1>(place + 1, line)
                            : board.stops<-1>().findSet<-1>(place - 1, line);
    if (line == (kVertical ? goal_.x : goal_.y)) {
      const int32_t goalPlace = kVertical ? goal_.y : goal_.x;
      if ((goalPlace - place) * sign > 0 && (stop - goalPlace) * sign > 0) stop = goalPlace;
    }
    if (!board.open().test(stop, line)) return;
    offer(kVertical ? Cell{line, stop} : Cell{stop, line}, cost + std::abs(stop - place) * kStraightUnits);
  }

  [[gnu::noinline]] void jumpAcross(Cell from, int32_t sign, uint32_t cost) { jump<false>(from, sign, cost); }
  [[gnu::noinline]] void jumpDown(Cell from, int32_t sign, uint32_t cost) { jump<true>(from, sign, cost); }

  // A sweep that heads away from the goal waits in the open list, and often never has to go on.
  bool pauses(Cell cell, uint32_t cost, bool diagonals) {
    if (cell != goal_ && cost + openLength(goal_ - cell, diagonals) <= sweepLimit_) return false;
    offer(cell, cost);
    return true;
  }

  void sweepDiagonally(Cell cell, Cell step, uint32_t cost) {
    const uint32_t needed = stepBit(step.x, 0) | stepBit(0, step.y) | stepBit(step.x, step.y);
    const int32_t offset = step.y * layout_.stride() + step.x;
    for (const uint8_t* around = neighbours_ + layout_.indexOf(cell); (*around & needed) == needed;
         around += offset) {
      cell = cell + step;
      cost += kDiagonalUnits;
      if (pauses(cell, cost, true)) return;
      jump<false>(cell, step.x, cost);
      jump<true>(cell, step.y, cost);
    }
  }

  void sweepVertically(Cell cell, int32_t sign, uint32_t cost) {
    while (rows_.open().test(cell.x, cell.y += sign)) {
      cost += kStraightUnits;
      if (pauses(cell, cost, false)) return;
      jump<false>(cell, 1, cost);
      jump<false>(cell, -1, cost);
    }
  }

  // Whether the cell to one side has just come out from behind a wall.
  static bool opensUp(uint32_t around, Cell side, Cell ahead) {
    const uint32_t beside = stepBit(side.x, side.y);
    return (around & (beside | stepBit(side.x - ahead.x, side.y - ahead.y))) == beside;
  }

  void expandEightWays(Cell cell, Cell travelled, uint32_t cost) {
    const Cell sign{travelled.x < 0 ? -1 : 1, travelled.y < 0 ? -1 : 1};
    const int32_t surplus = std::abs(travelled.x) - std::abs(travelled.y);
    const uint32_t around = neighbours_[layout_.indexOf(cell)];
    if (surplus > 0) {
      jumpAcross(cell, sign.x, cost);
      for (const int32_t side : {-1, 1}) {
        if (!opensUp(around, {0, side}, {sign.x, 0})) continue;
        jumpDown(cell, side, cost);
        sweepDiagonally(cell, {sign.x, side}, cost);
      }
    } else if (surplus < 0) {
      jumpDown(cell, sign.y, cost);
      for (const int32_t side : {-1, 1}) {
        if (!opensUp(around, {side, 0}, {0, sign.y})) continue;
        jumpAcross(cell, side, cost);
        sweepDiagonally(cell, {side, sign.y}, cost);
      }
    } else if (cost > 0) {
      jumpAcross(cell, sign.x, cost);
      jumpDown(cell, sign.y, cost);
      sweepDiagonally(cell, sign, cost);
    } else {
      for (const int32_t side : {-1, 1}) {
        jumpAcross(cell, side, cost);
        jumpDown(cell, side, cost);
        sweepDiagonally(cell, {side, -1}, cost);
        sweepDiagonally(cell, {side, 1}, cost);
      }
    }
  }

  void expandFourWays(Cell cell, Cell travelled, uint32_t cost) {
    const int32_t ahead = travelled.x < 0 ? -1 : 1;
    const uint32_t around = neighbours_[layout_.indexOf(cell)];
    for (const int32_t side : {-1, 1}) {
      if (travelled.x * side >= 0) jumpAcross(cell, side, cost);
      if (travelled.x == 0 ? travelled.y * side >= 0 : opensUp(around, {0, side}, {ahead, 0})) {
        sweepVertically(cell, side, cost);
      }
    }
  }

  const LineBoard& rows_;
  const LineBoard& columns_;
  const uint8_t* neighbours_;
  CellLayout layout_;
  Labels& labels_;
  OpenList& open_;
  Cell goal_;
  bool diagonals_;
  uint32_t from_ = 0;  // the waypoint being expanded
  uint32_t sweepLimit_ = 0;
};

}  // namespace

SearchOutcome JumpSearch::find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal,
                               float cellCost, Workspace& workspace, Path& path) {
  if (!workspace.labels.restart(walkable.layout().paddedCount())) return SearchOutcome::kOutOfMemory;
  const bool eightWays = diagonals != Diagonals::kNever;
  Jumper jumper(walkable, eightWays, goal, workspace);
  const bool arrived = jumper.run(start);
  if (workspace.open.overflowed()) return SearchOutcome::kOutOfMemory;
  if (!arrived) return SearchOutcome::kExhausted;

  waypoints_.clear();
  for (Cell cell = goal;; cell = unpackCell(jumper.labelOf(cell).parent())) {
    if (!waypoints_.push(cell)) return SearchOutcome::kOutOfMemory;
    if (cell == start) break;
  }
  return joinWaypoints(waypoints_.span(), eightWays, cellCost, path) ? SearchOutcome::kArrived
                                                                     : SearchOutcome::kOutOfMemory;
}

}  // namespace gs
