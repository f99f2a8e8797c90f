#include "path/search.hpp"

#include "path/any_angle.hpp"
#include "path/temporary_walls.hpp"

namespace gs {

Status Search::start(Ground& ground, const PathRequest& request, SearchAids aids) {
  ground_ = &ground;
  start_ = request.start;
  size_ = request.mover.size;
  partial_ = request.partial;
  anyAngle_ = request.anyAngle;
  finished_ = true;
  usesAStar_ = false;
  shortfall_ = PathReason::kNone;
  path_.setUnreachable(PathReason::kNoRoute);

  Walkable* walkable = ground.walkable(size_);
  if (walkable == nullptr) return Status::kOutOfMemory;
  if (!walkable->isOpen(start_)) return giveUp(PathReason::kStartBlocked);
  if (!avoid_.copyFrom(request.mover.avoid) || !destination_.assign(ground, request) ||
      !reach_.from(start_, *walkable, request.mover.diagonals, ground.links())) {
    return Status::kOutOfMemory;
  }
  const TemporaryWalls walls(*walkable, avoid_.span(), size_, footprint(start_, size_), closedCells_);
  return walls.complete() ? plan(*walkable, request, aids) : Status::kOutOfMemory;
}

Status Search::plan(const Walkable& walkable, const PathRequest& request, SearchAids aids) {
  if (!destination_.anyEndIn(reach_)) {
    shortfall_ = destination_.failure(walkable);
    if (!partial_) return giveUp(shortfall_);
    if (!destination_.settleForNearest(reach_)) return Status::kOutOfMemory;
    if (destination_.targets().size() == 0) return giveUp(shortfall_);
  }

  if (aids.shortcut != nullptr && destination_.isOneCell()) {
    const Cell end = destination_.targets().cell(0);
    const SearchOutcome outcome = aids.shortcut->find(walkable, request.mover.diagonals, start_, end,
                                                      ground_->cost(start_), workspace_, path_);
    if (outcome == SearchOutcome::kOutOfMemory) return Status::kOutOfMemory;
    if (outcome == SearchOutcome::kArrived) return finishAt(walkable, end);
    if (!partial_) return giveUp(PathReason::kNoRoute);
  }

  if (!aStar_.start(*ground_, request, destination_, aids.landmarks)) return Status::kOutOfMemory;
  usesAStar_ = true;
  finished_ = false;
  return Status::kOk;
}

Status Search::advance(uint32_t& steps) {
  if (finished_) return Status::kOk;
  Walkable* walkable = ground_->walkable(size_);
  if (walkable == nullptr) return Status::kOutOfMemory;
  const TemporaryWalls walls(*walkable, avoid_.span(), size_, footprint(start_, size_), closedCells_);
  if (!walls.complete()) return Status::kOutOfMemory;

  const SearchOutcome outcome = aStar_.run(*walkable, steps);
  if (outcome == SearchOutcome::kPaused) return Status::kOk;
  finished_ = true;
  if (outcome == SearchOutcome::kExhausted) return afterExhaustion(*walkable);
  if (outcome == SearchOutcome::kOutOfMemory || !aStar_.trace(*walkable, aStar_.latest(), path_)) {
    return Status::kOutOfMemory;
  }
  return finishAt(*walkable, aStar_.latest());
}

// The regions promised a route, but the avoided cells cut it. Every reachable cell is now closed.
Status Search::afterExhaustion(const Walkable& walkable) {
  shortfall_ = destination_.failure(walkable);
  if (!partial_) return giveUp(shortfall_);
  if (!destination_.settleForNearest(workspace_.labels)) return Status::kOutOfMemory;
  if (destination_.targets().size() == 0) return giveUp(shortfall_);
  const Cell end = aStar_.cheapestOf(destination_.targets());
  return aStar_.trace(walkable, end, path_) ? finishAt(walkable, end) : Status::kOutOfMemory;
}

Status Search::finishAt(const Walkable& walkable, Cell end) {
  if (anyAngle_) {
    EvenLines lines(*ground_, walkable, usesAStar_ ? &aStar_.deadEnds() : nullptr);
    if (!straighten(*ground_, lines, path_, costsSoFar_)) return Status::kOutOfMemory;
  }
  path_.status = shortfall_ == PathReason::kNone ? PathStatus::kFound : PathStatus::kPartial;
  path_.reason = shortfall_;
  path_.goalIndex = destination_.goalMetAt(end);
  return Status::kOk;
}

Status Search::giveUp(PathReason reason) {
  path_.setUnreachable(reason);
  return Status::kOk;
}

}  // namespace gs
