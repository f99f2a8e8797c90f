#include "path/jump_scanner.hpp"

#include "path/waypoints.hpp"

namespace gs {
namespace {

// How much a sweep may lengthen the best case of a route before it pauses.
constexpr uint32_t kSweepSlack = 24 * kStraightUnits;
// Remembering shorter scans costs mazes and rooms more than it saves them.
constexpr uint32_t kShortestRemembered = 4;
// After a jump this long even a short scan is looked up, as it may show that the whole jump point is
// needless.
constexpr int32_t kOpenGround = 12;

}  // namespace

// Runs straight to the next corner, unless a wall comes first. False if an earlier scan has covered this one.
template <int kDx, int kDy>
[[gnu::always_inline]] inline bool JumpScanner::jump(Cell from, uint32_t cost, uint32_t shortestChecked,
                                                     Successor*& next) const {
  constexpr int kSign = kDx + kDy;
  const LineBoard& board = kDy == 0 ? walkable_.rows() : walkable_.columns();
  const int32_t place = kDy == 0 ? from.x : from.y;
  const int32_t line = kDy == 0 ? from.y : from.x;
  const int32_t stop = board.stops<kSign>().template findSet<kSign>(place + kSign, line);
  const uint32_t length = (stop - place) * kSign;
  cost += length * kStraightUnits;
  if (length >= shortestChecked &&
      !memory_->isNews(line, stop, 2 * int{kDy == 0} + int{kSign > 0}, length, cost)) {
    return false;
  }
  // Written either way, since a branch on the wall would often be mispredicted.
  const bool open = board.open().test(stop, line);
  *next = {kDy == 0 ? packCell({stop, line}) : packCell({line, stop}), cost};
  next += open;
  return true;
}

// Steps diagonally or, when kDx is 0, vertically, with two straight scans from each cell.
template <int kDx, int kDy>
[[gnu::noinline]] JumpScanner::Successor* JumpScanner::sweep(uint32_t from, uint32_t cost,
                                                             Successor* next) const {
  for (Cell cell = unpackCell(from); walkable_.allowsStep(cell, {kDx, kDy});) {
    cell = cell + Cell{kDx, kDy};
    cost += kDx == 0 ? kStraightUnits : kDiagonalUnits;
    // A sweep that heads away from the goal waits in the open list, and often never has to go on.
    if (cost + openLength(goal_ - cell, kDx != 0) > sweepLimit_) {
      *next++ = {packCell(cell), cost};
      break;
    }
    if constexpr (kDx == 0) {
      if (!jump<1, 0>(cell, cost, shortestInSweeps_, next) ||
          !jump<-1, 0>(cell, cost, shortestInSweeps_, next))
        break;
    } else {
      if (!jump<kDx, 0>(cell, cost, shortestInSweeps_, next) ||
          !jump<0, kDy>(cell, cost, shortestInSweeps_, next))
        break;
    }
  }
  return next;
}

// Null if an earlier scan has covered this one.
template <int kDx, int kDy>
[[gnu::noinline]] JumpScanner::Successor* JumpScanner::run(uint32_t from, uint32_t cost,
                                                           Successor* next) const {
  return jump<kDx, kDy>(unpackCell(from), cost, shortestFromPoint_, next) ? next : nullptr;
}

// Goes on straight from a corner, and round it.
template <int kDx, int kDy>
JumpScanner::Successor* JumpScanner::afterStraight(uint32_t from, uint32_t cost, Successor* next) const {
  const Surroundings around = walkable_.surroundings(unpackCell(from));
  const auto turn = [&]<int kSideX, int kSideY>() {
    if (!around.opensUp({kDx, kDy}, {kSideX, kSideY})) return true;
    if (diagonals_) {
      Successor* after = run<kSideX, kSideY>(from, cost, next);
      if (after == nullptr) return false;
      const bool roomToSweep = around.areOpen({kDx, kDy}, {kDx + kSideX, kDy + kSideY});
      next = roomToSweep ? sweep<kDx + kSideX, kDy + kSideY>(from, cost, after) : after;
    } else if constexpr (kSideX == 0) {
      next = sweep<0, kSideY>(from, cost, next);
    }
    return true;
  };
  if (!turn.template operator()<kDy, kDx>() || !turn.template operator()<-kDy, -kDx>()) return next;
  Successor* after = run<kDx, kDy>(from, cost, next);
  return after != nullptr ? after : next;
}

// Goes on with a paused sweep or, when `travelled` is zero, starts in every direction.
JumpScanner::Successor* JumpScanner::fanOut(uint32_t from, Cell travelled, uint32_t cost,
                                            Successor* next) const {
  const bool left = travelled.x <= 0;
  const bool right = travelled.x >= 0;
  const bool up = travelled.y <= 0;
  const bool down = travelled.y >= 0;
  const auto goesOn = [&next](Successor* after) {
    if (after != nullptr) next = after;
    return after != nullptr;
  };
  if ((left && !goesOn(run<-1, 0>(from, cost, next))) || (right && !goesOn(run<1, 0>(from, cost, next))))
    return next;
  if (up && !goesOn(diagonals_ ? run<0, -1>(from, cost, next) : sweep<0, -1>(from, cost, next))) return next;
  if (down && !goesOn(diagonals_ ? run<0, 1>(from, cost, next) : sweep<0, 1>(from, cost, next))) return next;
  if (!diagonals_) return next;
  if (left && up) next = sweep<-1, -1>(from, cost, next);
  if (right && up) next = sweep<1, -1>(from, cost, next);
  if (left && down) next = sweep<-1, 1>(from, cost, next);
  if (right && down) next = sweep<1, 1>(from, cost, next);
  return next;
}

void JumpScanner::aimAt(Cell goal, ScanMemory& memory) {
  goal_ = goal;
  memory_ = &memory;
  shortestInSweeps_ = kShortestRemembered;
}

JumpScanner::Successor* JumpScanner::expand(uint32_t cell, int32_t travelledX, int32_t travelledY,
                                            uint32_t cost) {
  if (memory_ != nullptr) {
    sweepLimit_ = cost + openLength(goal_ - unpackCell(cell), diagonals_) + kSweepSlack;
    shortestFromPoint_ = std::abs(travelledX) + std::abs(travelledY) >= kOpenGround ? 0 : kOpenGround;
  }
  const int32_t surplus = std::abs(travelledX) - (diagonals_ ? std::abs(travelledY) : 0);
  if (surplus == 0) return fanOut(cell, {travelledX, travelledY}, cost, room_);
  if (surplus > 0)
    return travelledX < 0 ? afterStraight<-1, 0>(cell, cost, room_) : afterStraight<1, 0>(cell, cost, room_);
  return travelledY < 0 ? afterStraight<0, -1>(cell, cost, room_) : afterStraight<0, 1>(cell, cost, room_);
}

}  // namespace gs
