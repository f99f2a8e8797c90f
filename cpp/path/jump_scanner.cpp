#include "path/jump_scanner.hpp"

#include "path/waypoints.hpp"

namespace gs {
namespace {

// Remembering shorter scans costs mazes and rooms more than it saves them.
constexpr uint32_t kShortestRemembered = 4;
// After a jump this long even a short scan is looked up, as it may show that the whole jump point is
// needless.
constexpr int32_t kOpenGround = 12;

// How many steps a sweep takes before it pauses, given how far ahead the goal is on each axis. A sweep that
// heads away from the goal then waits in the open list, and often never has to go on.
int32_t stepsBeforePause(int32_t aheadX, int32_t aheadY) {
  const int32_t straightAtIt = std::max(std::min(aheadX, aheadY), 0);
  return straightAtIt + (std::max(aheadX, aheadY) > straightAtIt ? 32 : 12);
}

}  // namespace

// The bits that a straight scan in one direction reads, on one line.
template <int kDx, int kDy>
struct JumpScanner::Track {
  static constexpr int kSign = kDx + kDy;
  static constexpr bool kAlongRows = kDy == 0;

  Track(const Walkable& walkable, Cell cell)
      : Track(kAlongRows ? walkable.rows() : walkable.columns(), kAlongRows ? cell.y : cell.x) {}
  Track(const LineBoard& board, int32_t line)
      : stops(board.stops<kSign>().lineAt(line)), open(board.open().lineAt(line)) {}

  void shift(int32_t lines) {
    stops = stops.after(lines);
    open = open.after(lines);
  }

  BitLine stops;
  BitLine open;
};

// Runs straight to the next corner, unless a wall comes first. False if an earlier scan has covered this one.
template <class AnyTrack>
[[gnu::always_inline]] inline bool JumpScanner::jump(const AnyTrack& track, Cell from, uint32_t cost,
                                                     uint32_t shortestChecked, Successor*& next) const {
  constexpr int kSign = AnyTrack::kSign;
  constexpr bool kAlongRows = AnyTrack::kAlongRows;
  const int32_t place = kAlongRows ? from.x : from.y;
  const int32_t line = kAlongRows ? from.y : from.x;
  const int32_t stop = track.stops.template find<kSign, true>(place + kSign);
  const uint32_t length = (stop - place) * kSign;
  cost += length * kStraightUnits;
  if (length >= shortestChecked &&
      !memory_->isNews(line, stop, 2 * int{kAlongRows} + int{kSign > 0}, length, cost))
    return false;
  // Written either way, since a branch on the wall would often be mispredicted.
  const bool open = track.open.test(stop);
  *next = {kAlongRows ? packCell({stop, line}) : packCell({line, stop}), cost};
  next += open;
  return true;
}

// Steps diagonally or, when kDx is 0, vertically, with two straight scans from each cell.
template <int kDx, int kDy>
[[gnu::noinline]] JumpScanner::Successor* JumpScanner::sweep(uint32_t from, uint32_t cost,
                                                             Successor* next) const {
  constexpr bool kVertical = kDx == 0;
  Cell cell = unpackCell(from);
  Track<(kDx < 0 ? -1 : 1), 0> first(walkable_, cell);
  Track<kVertical ? -1 : 0, kVertical ? 0 : kDy> second(walkable_, cell);
  const uint32_t shortestChecked = shortestInSweeps_;
  const int32_t aheadY = (goal_.y - cell.y) * kDy;
  int32_t left = aimed() ? stepsBeforePause(kVertical ? aheadY : (goal_.x - cell.x) * kDx, aheadY) : kMaxSide;
  for (;;) {
    const BitLine before = first.open;
    first.shift(kDy);
    const int32_t leftmost = cell.x + std::min(kDx, 0);
    if (kVertical ? !first.open.test(cell.x)
                  : (before.window(leftmost) & first.open.window(leftmost) & 3) != 3)
      break;
    second.shift(kDx + int{kVertical} * kDy);
    cell = cell + Cell{kDx, kDy};
    cost += kVertical ? kStraightUnits : kDiagonalUnits;
    if (--left == 0) {
      *next++ = {packCell(cell), cost};
      break;
    }
    if (!jump(first, cell, cost, shortestChecked, next) || !jump(second, cell, cost, shortestChecked, next))
      break;
  }
  swept_ += (cell.y - unpackCell(from).y) * kDy;
  return next;
}

// Null if an earlier scan has covered this one.
template <int kDx, int kDy>
[[gnu::noinline]] JumpScanner::Successor* JumpScanner::run(uint32_t from, uint32_t cost,
                                                           Successor* next) const {
  const Cell cell = unpackCell(from);
  return jump(Track<kDx, kDy>(walkable_, cell), cell, cost, shortestFromPoint_, next) ? next : nullptr;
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
}

JumpScanner::Successor* JumpScanner::expand(uint32_t cell, int32_t travelledX, int32_t travelledY,
                                            uint32_t cost) {
  if (aimed()) {
    const bool remembers = memory_->isWorthUsing();
    const bool cameFar = std::abs(travelledX) + std::abs(travelledY) >= kOpenGround;
    shortestInSweeps_ = remembers ? kShortestRemembered : UINT32_MAX;
    shortestFromPoint_ = !remembers ? UINT32_MAX : cameFar ? 0 : kOpenGround;
  }
  const int32_t surplus = std::abs(travelledX) - (diagonals_ ? std::abs(travelledY) : 0);
  if (surplus == 0) return fanOut(cell, {travelledX, travelledY}, cost, room_);
  if (surplus > 0)
    return travelledX < 0 ? afterStraight<-1, 0>(cell, cost, room_) : afterStraight<1, 0>(cell, cost, room_);
  return travelledY < 0 ? afterStraight<0, -1>(cell, cost, room_) : afterStraight<0, 1>(cell, cost, room_);
}

}  // namespace gs
