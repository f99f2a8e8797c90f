#include "path/path_finder.hpp"

namespace gs {

Status PathFinder::find(const PathRequest& request) {
  const Status status = search_.start(grid_, request, aidsFor(request));
  uint32_t steps = Search::kUnlimited;
  return status == Status::kOk ? search_.advance(steps) : status;
}

// Whether cheapest paths bend only at the corners of walls.
bool PathFinder::canLeap(Diagonals diagonals) {
  return (diagonals == Diagonals::kNever || diagonals == Diagonals::kNoCorners) && grid_.links().empty() &&
         grid_.costSummary().uniform;
}

SearchAids PathFinder::aidsFor(const PathRequest& request) {
  if (request.algorithm == Algorithm::kAStar) return {};
  const Mover& mover = request.mover;
  const bool indexed = prepared() && preparedDiagonals_ == mover.diagonals;
  if (indexed && graph_ && mover.size == 1 && mover.avoid.empty()) return {graph_.get(), nullptr};
  return {canLeap(mover.diagonals) ? &jumpSearch_ : nullptr, indexed ? landmarks_.get() : nullptr};
}

Status PathFinder::prepare(Diagonals diagonals) {
  // Just under the documented 64, which leaves room for the graph's scratch space.
  constexpr size_t kGraphBytesPerCell = 60;
  if (prepared() && preparedDiagonals_ == diagonals) return Status::kOk;
  // An index that still works is kept until the new one is whole, and a suspended one makes room.
  if (!prepared()) {
    graph_.reset();
    landmarks_.reset();
  }

  std::unique_ptr<JumpGraph> graph;
  std::unique_ptr<CellLandmarks> landmarks;
  if (canLeap(diagonals)) {
    graph = tryMake<JumpGraph>();
    if (!graph) return Status::kOutOfMemory;
    const size_t maxBytes = kGraphBytesPerCell * grid_.layout().cellCount();
    const Status status = graph->build(*grid_.walkable(1), diagonals, maxBytes, workspace());
    if (status == Status::kOutOfMemory) return status;
    if (status == Status::kLimit) graph.reset();
  }
  if (!graph) {
    landmarks = tryMake<CellLandmarks>();
    if (!landmarks || !landmarks->build(grid_, diagonals, workspace())) return Status::kOutOfMemory;
  }
  graph_ = std::move(graph);
  landmarks_ = std::move(landmarks);
  preparedDiagonals_ = diagonals;
  preparedVersion_ = grid_.version();
  return Status::kOk;
}

}  // namespace gs
