#pragma once

#include <memory>

#include "grid/grid.hpp"
#include "path/jump_graph.hpp"
#include "path/jump_search.hpp"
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

  // Builds an index for this mover's diagonals in place of any other that it has. It serves until the mover's
  // ground changes.
  Status prepare(const Mover& mover);
  bool prepared();

  // For other searches to borrow between calls.
  Workspace& workspace() { return search_.workspace(); }
  Reach& reach() { return search_.reach(); }

 private:
  struct Index : HeapObject {
    Mover mover;
    uint64_t version = 0;
    std::unique_ptr<JumpGraph> graph;
    std::unique_ptr<CellLandmarks> landmarks;
    std::unique_ptr<Index> next;
  };

  uint64_t versionOf(const Ground& ground) const { return ground.stepsVersion() + grid_.linksVersion(); }
  bool isCurrent(const Index& index);
  const Index* indexFor(const Ground& ground, const Mover& mover) const;
  template <class Test>
  void dropIndexes(const Test& isDropped);
  SearchAids aidsFor(Ground& ground, const PathRequest& request);

  Grid& grid_;
  Search search_;
  JumpSearch jumpSearch_;
  std::unique_ptr<RouteFinder> route_;
  std::unique_ptr<Index> indexes_;
};

}  // namespace gs
