#pragma once

#include <memory>

#include "path/jump_graph.hpp"
#include "path/jump_search.hpp"
#include "path/search.hpp"

namespace gs {

// Answers whole requests on one grid, each by the fastest exact search that suits it.
class PathFinder : public HeapObject {
 public:
  explicit PathFinder(Grid& grid) : grid_(grid) {}

  Status find(const PathRequest& request);
  // The answer to the last find().
  const Path& path() const { return search_.path(); }

  // Builds an index for these diagonals in place of any other. It serves until the next edit.
  Status prepare(Diagonals diagonals);
  bool prepared() const { return (graph_ || landmarks_) && preparedVersion_ == grid_.version(); }

  // For other searches to borrow between calls.
  Workspace& workspace() { return search_.workspace(); }
  Reach& reach() { return search_.reach(); }

 private:
  bool canLeap(Diagonals diagonals);
  SearchAids aidsFor(const PathRequest& request);

  Grid& grid_;
  Search search_;
  JumpSearch jumpSearch_;
  std::unique_ptr<JumpGraph> graph_;
  std::unique_ptr<CellLandmarks> landmarks_;
  Diagonals preparedDiagonals_ = Diagonals::kNever;
  uint64_t preparedVersion_ = 0;
};

}  // namespace gs
