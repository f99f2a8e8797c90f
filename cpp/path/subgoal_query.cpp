#include "path/landmark_picker.hpp"
#include "path/subgoal_graph.hpp"
#include "path/waypoints.hpp"

namespace gs {
namespace {

// Whether the route that joinWaypoints would take between two cells is open.
bool canGoDirectly(const Walkable& walkable, Diagonals diagonals, Cell cell, Cell goal) {
  const uint8_t* legalSteps = legalStepTable(diagonals);
  while (cell != goal) {
    Cell step{std::clamp(goal.x - cell.x, -1, 1), std::clamp(goal.y - cell.y, -1, 1)};
    if (diagonals == Diagonals::kNever && step.y != 0) step.x = 0;
    if ((legalSteps[walkable.openNeighbours()[walkable.layout().indexOf(cell)]] & stepBit(step.x, step.y)) ==
        0) {
      return false;
    }
    cell = cell + step;
  }
  return true;
}

}  // namespace

// A* from the corners next to the start to those next to the goal. The goal itself is the node after the last
// corner.
class SubgoalGraph::Query {
 public:
  Query(SubgoalGraph& graph, Cell goal, Workspace& workspace)
      : graph_(graph),
        cells_(graph.corners_.cells()),
        labels_(workspace.labels),
        open_(workspace.open),
        goal_(goal),
        goalNode_(cells_.size()) {
    goalDistances_.fill(kFarthest);
    for (const Edge& edge : graph_.goalEdges_) {
      graph_.lastLeg_[edge.corner] = edge.length + 1;
      const int32_t* distances = graph_.distancesOf(edge.corner);
      for (int32_t landmark = 0; landmark < graph_.landmarkCount_; ++landmark) {
        const uint32_t through = static_cast<uint32_t>(distances[landmark]) + edge.length;
        goalDistances_[landmark] = std::min(goalDistances_[landmark], through);
      }
    }
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() {
    for (const Edge& edge : graph_.goalEdges_) graph_.lastLeg_[edge.corner] = 0;
  }

  // Lists the corners on the way, last first. False when out of memory.
  bool run(Buffer<Cell>& waypoints) {
    uint64_t lowest = UINT64_MAX;
    for (const Edge& edge : graph_.startEdges_)
      lowest = std::min(lowest, uint64_t{edge.length} + estimate(edge.corner));
    open_.restart(graph_.diagonals_ ? 4 : 8, lowest);
    // The goal stands in for the start as the parent of the first corners.
    follow(graph_.startEdges_.span(), goalNode_, 0);
    while (!open_.empty()) {
      const uint32_t node = open_.pop();
      if (node == goalNode_) return !open_.overflowed() && trace(waypoints);
      const WaypointLabel label = labelOf(node);
      if (!label.isOpen()) continue;
      labels_.close(node);
      follow(graph_.edgesOf(node), node, label.cost());
      const uint32_t lastLeg = graph_.lastLeg_[node];
      if (lastLeg != 0 && labelOf(goalNode_).isDearerThan(label.cost() + lastLeg - 1)) {
        open(goalNode_, node, label.cost() + lastLeg - 1, 0);
      }
    }
    return false;
  }

 private:
  WaypointLabel labelOf(uint32_t node) const { return {labels_.get(node)}; }

  uint32_t estimate(uint32_t corner) const {
    using simd::I32x4;
    const int32_t* distances = graph_.distancesOf(corner);
    I32x4 best{};
    for (int32_t lane = 0; lane < graph_.landmarkCount_; lane += 4) {
      best = simd::max(
          best, simd::abs(simd::load<I32x4>(distances + lane) - simd::load<I32x4>(&goalDistances_[lane])));
    }
    return std::max<uint32_t>(simd::largestLane(best), openLength(goal_ - cells_[corner], graph_.diagonals_));
  }

  void follow(std::span<const Edge> edges, uint32_t from, uint32_t costSoFar) {
    for (const Edge& edge : edges) {
      const uint32_t cost = costSoFar + edge.length;
      if (labelOf(edge.corner).isDearerThan(cost)) open(edge.corner, from, cost, estimate(edge.corner));
    }
  }

  void open(uint32_t node, uint32_t from, uint32_t cost, uint32_t remaining) {
    labels_.set(node, WaypointLabel::opened(cost, from).bits);
    open_.push(uint64_t{cost} + remaining, node);
  }

  bool trace(Buffer<Cell>& waypoints) const {
    for (uint32_t node = labelOf(goalNode_).parent(); node != goalNode_; node = labelOf(node).parent()) {
      if (!waypoints.push(cells_[node])) return false;
    }
    return true;
  }

  SubgoalGraph& graph_;
  std::span<const Cell> cells_;
  Labels& labels_;
  OpenList& open_;
  Cell goal_;
  uint32_t goalNode_;
  std::array<uint32_t, kMaxLandmarks> goalDistances_;
};

bool SubgoalGraph::attach(Cell cell, Buffer<Edge>& edges) const {
  edges.clear();
  return corners_.isCorner(cell) ? edges.push({corners_.numberOf(cell), 0})
                                 : corners_.appendEdges(cell, edges);
}

SearchOutcome SubgoalGraph::find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal,
                                 float cellCost, Workspace& workspace, Path& path) {
  waypoints_.clear();
  bool complete = waypoints_.push(goal);
  if (complete && !canGoDirectly(walkable, diagonals, start, goal)) {
    complete = attach(start, startEdges_) && attach(goal, goalEdges_) &&
               workspace.labels.restart(corners_.cells().size() + 1) &&
               Query(*this, goal, workspace).run(waypoints_);
  }
  complete =
      complete && waypoints_.push(start) && joinWaypoints(waypoints_.span(), diagonals_, cellCost, path);
  return complete ? SearchOutcome::kArrived : SearchOutcome::kOutOfMemory;
}

}  // namespace gs
