#pragma once

#include "core/status.hpp"
#include "grid/reach.hpp"
#include "path/a_star.hpp"

namespace gs {

// A search for the cheapest path between two cells of a uniform grid with no links.
class Shortcut {
 public:
  // Fills in the path's cells and cost when it arrives.
  virtual SearchOutcome find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal,
                             float cellCost, Workspace& workspace, Path& path) = 0;

 protected:
  ~Shortcut() = default;
};

// What a search may use to be faster. Either may be null.
struct SearchAids {
  Shortcut* shortcut = nullptr;  // runs whole, and counts as no steps
  const CellLandmarks* landmarks = nullptr;
};

// One request, from its options to its path, in as many instalments as the caller likes. Without aids, the
// result and the number of steps depend on nothing but the request and the grid's contents.
class Search : public HeapObject {
 public:
  static constexpr uint32_t kUnlimited = UINT32_MAX;

  // Copies what it needs of the request. It may be finished at once.
  Status start(Ground& ground, const PathRequest& request, SearchAids aids = {});
  // Closes up to `steps` cells, and takes those that it closed off `steps`. Start again after an edit.
  Status advance(uint32_t& steps);

  bool finished() const { return finished_; }
  // Once finished.
  const Path& path() const { return path_; }
  // Null when the answer needed no A*.
  const AStar* aStar() const { return usesAStar_ ? &aStar_ : nullptr; }

  // For other searches to borrow while this one is not under way.
  Workspace& workspace() { return workspace_; }
  Reach& reach() { return reach_; }

 private:
  Status plan(const Walkable& walkable, const PathRequest& request, SearchAids aids);
  Status afterExhaustion(const Walkable& walkable);
  Status finishAt(const Walkable& walkable, Cell end);
  Status giveUp(PathReason reason);

  Ground* ground_ = nullptr;
  Cell start_;
  int32_t size_ = 1;
  bool partial_ = false;
  bool anyAngle_ = false;
  bool finished_ = true;
  bool usesAStar_ = false;
  PathReason shortfall_ = PathReason::kNone;
  Buffer<Cell> avoid_;
  Buffer<Cell> closedCells_;
  Buffer<double> costsSoFar_;
  Path path_;
  Reach reach_;
  Destination destination_;
  Workspace workspace_;
  AStar aStar_{workspace_};
};

}  // namespace gs
