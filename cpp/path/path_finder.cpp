#include "path/path_finder.hpp"

namespace gs {
namespace {

bool canLeap(Ground& ground, const PathRequest& request) {
  return request.mover.diagonals <= Diagonals::kNoCorners && takesPlainSteps(request) &&
         ground.isPlain(request.mover.size);
}

}  // namespace

Status PathFinder::find(const PathRequest& request) {
  Ground* const ground = grid_.groundFor(request.mover.number);
  if (ground == nullptr) return Status::kOutOfMemory;
  const Status status = search_.start(*ground, request, aidsFor(*ground, request));
  uint32_t steps = Search::kUnlimited;
  return status == Status::kOk ? search_.advance(steps) : status;
}

Status PathFinder::findRoute(const RouteRequest& request) {
  Ground* const ground = grid_.groundFor(request.mover);
  if (ground == nullptr || (!route_ && !(route_ = tryMake<RouteFinder>(workspace(), reach()))))
    return Status::kOutOfMemory;
  return route_->find(*ground, request);
}

bool PathFinder::isCurrent(const Index& index) {
  const Ground* const ground = grid_.groundFor(index.mover.number);
  return ground != nullptr && index.version == versionOf(*ground);
}

bool PathFinder::prepared() {
  const Index* index = indexes_.get();
  while (index != nullptr && !isCurrent(*index)) index = index->next.get();
  return index != nullptr;
}

const PathFinder::Index* PathFinder::indexFor(const Ground& ground, const Mover& mover) const {
  const Index* index = indexes_.get();
  while (index != nullptr && index->mover.number != mover.number) index = index->next.get();
  const bool serves = index != nullptr && index->version == versionOf(ground) &&
                      index->mover.diagonals == mover.diagonals &&
                      index->mover.diagonalCost == mover.diagonalCost;
  return serves ? index : nullptr;
}

template <class Test>
void PathFinder::dropIndexes(const Test& isDropped) {
  for (std::unique_ptr<Index>* link = &indexes_; *link;) {
    if (isDropped(**link)) {
      *link = std::move((*link)->next);
    } else {
      link = &(*link)->next;
    }
  }
}

SearchAids PathFinder::aidsFor(Ground& ground, const PathRequest& request) {
  if (request.algorithm == Algorithm::kAStar) return {};
  const Mover& mover = request.mover;
  const Index* const index = indexFor(ground, mover);
  const bool leaps = canLeap(ground, request);
  if (leaps && index != nullptr && index->graph && mover.size == 1 && mover.avoid.empty())
    return {index->graph.get(), nullptr};
  return {leaps ? &jumpSearch_ : nullptr, index != nullptr ? index->landmarks.get() : nullptr};
}

Status PathFinder::prepare(const Mover& mover) {
  // Just under the documented 64, which leaves room for the graph's scratch space.
  constexpr size_t kGraphBytesPerCell = 60;
  Ground* const ground = grid_.groundFor(mover.number);
  if (ground == nullptr) return Status::kOutOfMemory;
  if (indexFor(*ground, mover) != nullptr) return Status::kOk;
  // An index that still works is kept until the new one is whole, and suspended ones make room.
  dropIndexes([this](const Index& index) { return !isCurrent(index); });

  auto index = tryMake<Index>();
  if (!index) return Status::kOutOfMemory;
  index->mover = {.diagonals = mover.diagonals, .diagonalCost = mover.diagonalCost, .number = mover.number};
  index->version = versionOf(*ground);
  if (canLeap(*ground, {{}, {}, index->mover})) {
    if (!(index->graph = tryMake<JumpGraph>())) return Status::kOutOfMemory;
    const size_t maxBytes = kGraphBytesPerCell * grid_.layout().cellCount();
    const Status status = index->graph->build(*ground->walkable(1), mover.diagonals, maxBytes, workspace());
    if (status == Status::kOutOfMemory) return status;
    if (status == Status::kLimit) index->graph.reset();
  }
  if (!index->graph) {
    index->landmarks = tryMake<CellLandmarks>();
    if (!index->landmarks || !index->landmarks->build(*ground, index->mover, workspace()))
      return Status::kOutOfMemory;
  }
  dropIndexes([&mover](const Index& other) { return other.mover.number == mover.number; });
  index->next = std::move(indexes_);
  indexes_ = std::move(index);
  return Status::kOk;
}

}  // namespace gs
