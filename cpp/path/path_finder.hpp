#pragma once

#include <memory>

#include "grid/grid.hpp"
#include "path/prepared_index.hpp"
#include "path/route_finder.hpp"
#include "path/search.hpp"

namespace gs {

// Answers whole requests on one grid, each by the fastest exact search that suits it.
class PathFinder : public HeapObject {
 public:
  explicit PathFinder(Grid& grid) : grid_(grid) {}

  Status find(const PathRequest& request);
  // The answer to the last find().
  const Path& path() const { return search_.path(); }
  Status findRoute(const RouteRequest& request);
  // The answer to the last one.
  const RouteFinder& route() const { return *route_; }

  // Builds an index for this mover's diagonals in place of any other that it has.
  Status prepare(const Mover& mover);
  bool prepared() const { return indexes_ != nullptr; }

  // For other searches to borrow between calls.
  Workspace& workspace() { return search_.workspace(); }
  Reach& reach() { return search_.reach(); }

 private:
  // The link that holds this mover's index, or the empty one at the end of the list.
  std::unique_ptr<PreparedIndex>& linkFor(uint32_t mover);
  PreparedIndex* indexFor(const Mover& mover);

  Grid& grid_;
  Search search_;
  JumpSearch jumpSearch_;
  std::unique_ptr<RouteFinder> route_;
  std::unique_ptr<PreparedIndex> indexes_;
};

}  // namespace gs
