// The prepared index of uniform grids: a graph of wall corners (Uras, Koenig and Hernández, "Subgoal Graphs
// for Optimal Pathfinding in Eight-Neighbor Grids", 2013), searched by A* with landmarks.
#pragma once

#include "core/status.hpp"
#include "path/corner_map.hpp"
#include "path/search.hpp"

namespace gs {

// For Diagonals::kNever and kNoCorners.
class SubgoalGraph final : public Shortcut, public HeapObject {
 public:
  // Gives kLimit when the graph would need more than `maxBytes`.
  Status build(Walkable& walkable, Diagonals diagonals, size_t maxBytes, Workspace& workspace);

  // The goal must be reachable, in the Walkable that the graph was built from.
  SearchOutcome find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal, float cellCost,
                     Workspace& workspace, Path& path) override;

 private:
  using Edge = CornerMap::Edge;
  static constexpr int32_t kMaxLandmarks = 16;

  class Query;

  std::span<const Edge> edgesOf(uint32_t corner) const {
    return {edges_.data() + firstEdge_[corner], edges_.data() + firstEdge_[corner + 1]};
  }
  const int32_t* distancesOf(uint32_t corner) const { return distances_.data() + corner * landmarkCount_; }
  size_t bytesHeld() const;
  bool placeLandmarks(const Regions& regions, Workspace& workspace);
  bool attach(Cell cell, Buffer<Edge>& edges) const;

  CornerMap corners_;
  bool diagonals_ = false;
  int32_t landmarkCount_ = 0;  // a multiple of 4
  Buffer<uint32_t> firstEdge_;
  Buffer<Edge> edges_;
  Buffer<int32_t> distances_;  // from each corner to each landmark

  Buffer<Edge> startEdges_;
  Buffer<Edge> goalEdges_;
  Buffer<uint32_t> lastLeg_;  // for each corner, 1 + the length of its edge to the goal; 0 between searches
  Buffer<Cell> waypoints_;
};

}  // namespace gs
