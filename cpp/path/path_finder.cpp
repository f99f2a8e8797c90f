#include "path/path_finder.hpp"

namespace gs {

Status PathFinder::find(const PathRequest& request) {
  const Mover& mover = request.mover;
  Ground* const ground = grid_.groundFor(mover.number);
  if (ground == nullptr) return Status::kOutOfMemory;
  const bool isAided = request.algorithm != Algorithm::kAStar;
  PreparedIndex* const index =
      isAided && request.goals.size() == 1 && request.within < 0 ? indexFor(mover) : nullptr;
  SearchAids aids{isAided && canLeap(*ground, request) ? &jumpSearch_ : nullptr};
  const bool leapsAsItIs = aids.shortcut != nullptr && mover.size == 1 && mover.avoid.empty();
  jumpSearch_.mayThinOut(leapsAsItIs ? ground : nullptr);
  if (index != nullptr) {
    index->catchUp(workspace());
    aids.landmarks = index->landmarks();
    if (leapsAsItIs) aids.shortcut = index;
  }
  Status status = search_.start(*ground, request, aids);
  uint32_t steps = Search::kUnlimited;
  if (status == Status::kOk) status = search_.advance(steps);
  if (index != nullptr && steps != Search::kUnlimited) index->noteSearch(Search::kUnlimited - steps);
  return status;
}

Status PathFinder::findRoute(const RouteRequest& request) {
  Ground* const ground = grid_.groundFor(request.mover);
  if (ground == nullptr || (!route_ && !(route_ = tryMake<RouteFinder>(workspace(), reach()))))
    return Status::kOutOfMemory;
  return route_->find(*ground, request);
}

std::unique_ptr<PreparedIndex>& PathFinder::linkFor(uint32_t mover) {
  std::unique_ptr<PreparedIndex>* link = &indexes_;
  while (*link && (*link)->mover().number != mover) link = &(*link)->next;
  return *link;
}

PreparedIndex* PathFinder::indexFor(const Mover& mover) {
  PreparedIndex* const index = linkFor(mover.number).get();
  const bool serves = index != nullptr && index->mover().diagonals == mover.diagonals &&
                      index->mover().diagonalCost == mover.diagonalCost;
  return serves ? index : nullptr;
}

// The old index is kept until the new one is whole.
Status PathFinder::prepare(const Mover& mover) {
  Ground* const ground = grid_.groundFor(mover.number);
  if (ground == nullptr) return Status::kOutOfMemory;
  if (const PreparedIndex* const old = indexFor(mover); old != nullptr && old->isFresh()) return Status::kOk;
  auto index = tryMake<PreparedIndex>(
      *ground,
      Mover{.diagonals = mover.diagonals, .diagonalCost = mover.diagonalCost, .number = mover.number},
      jumpSearch_);
  if (!index || !index->build(workspace())) return Status::kOutOfMemory;
  std::unique_ptr<PreparedIndex>& link = linkFor(mover.number);
  if (link) index->next = std::move(link->next);
  link = std::move(index);
  return Status::kOk;
}

}  // namespace gs
