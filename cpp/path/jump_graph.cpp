#include "path/jump_graph.hpp"

#include "path/waypoints.hpp"

namespace gs {
namespace {

constexpr std::array<Cell, 4> kHeadings{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

// A corner's label: its cost so far, the corner before it in 26 bits, and 1 while it is open.
struct CornerLabel {
  static constexpr int32_t kCostShift = 2 * kSideBits + 1;
  static constexpr uint64_t kBelowCost = (uint64_t{1} << kCostShift) - 1;

  static CornerLabel opened(uint32_t cost, uint32_t parent) {
    return {uint64_t{cost} << kCostShift | parent << 1 | 1};
  }

  bool isDearerThan(uint32_t other) const { return bits > (uint64_t{other} << kCostShift | kBelowCost); }
  uint32_t cost() const { return bits >> kCostShift; }
  uint32_t parent() const { return (bits & kBelowCost) >> 1; }
  bool isOpen() const { return bits % 2 == 1; }

  uint64_t bits;
};

// The heading in which a jump with this offset ends.
uint32_t headingOf(Cell offset, bool diagonals) {
  const bool vertical = diagonals && std::abs(offset.y) > std::abs(offset.x);
  return vertical ? 2 + uint32_t{offset.y > 0} : uint32_t{offset.x > 0};
}

bool isJumpPoint(const Walkable& walkable, bool diagonals, Cell cell, Cell heading) {
  const Surroundings around = walkable.surroundings(cell);
  return (diagonals || heading.y == 0) && walkable.isOpen(cell - heading) &&
         (around.opensUp(heading, {heading.y, heading.x}) ||
          around.opensUp(heading, {-heading.y, -heading.x}));
}

}  // namespace

Status JumpGraph::build(Walkable& walkable, Diagonals diagonals, size_t maxBytes, Workspace& workspace) {
  constexpr size_t kMostEdgesPerCorner = 64;
  const bool eightWays = diagonals != Diagonals::kNever;
  const Regions* regions = walkable.regions(diagonals);
  if (regions == nullptr || !corners_.build(walkable, eightWays) ||
      !JumpScanner::makeRoom(walkable.layout(), successors_) ||
      !firstEdge_.reserve(corners_.cells().size() * kHeadings.size() + 1)) {
    return Status::kOutOfMemory;
  }
  const auto bytesHeld = [&] {
    return corners_.bytesHeld() + firstEdge_.bytes() + edges_.size() * sizeof(Edge);
  };

  JumpScanner scanner(walkable, eightWays, successors_);
  for (const Cell corner : corners_.cells()) {
    for (const Cell heading : kHeadings) {
      firstEdge_.pushReserved(edges_.size());
      if (isJumpPoint(walkable, eightWays, corner, heading) &&
          !appendEdges(scanner, corner, heading, edges_)) {
        return Status::kOutOfMemory;
      }
    }
    if (bytesHeld() > maxBytes || edges_.size() > kMostEdgesPerCorner * corners_.cells().size())
      return Status::kLimit;
  }
  firstEdge_.pushReserved(edges_.size());
  edges_.shrinkToFit();
  return landmarks_.build(corners_, *regions, maxBytes - std::min(maxBytes, bytesHeld()), workspace);
}

bool JumpGraph::appendEdges(JumpScanner& scanner, Cell from, Cell heading, Buffer<Edge>& edges) const {
  const std::span<const JumpScanner::Successor> successors = scanner.expand(from, heading, 0);
  if (!edges.reserveMore(successors.size())) return false;
  for (const auto [packed, length] : successors) {
    const Cell to = unpackCell(packed);
    edges.pushReserved({corners_.numberOf(to) * 4 + headingOf(to - from, corners_.diagonals()), length});
  }
  return true;
}

// Lists the corners on the way, last first. Labels are by corner, as any cheapest way into one will do.
bool JumpGraph::search(const FinalLeg& finalLeg, Workspace& workspace) {
  const std::span<const Cell> cells = corners_.cells();
  const uint32_t noParent = cells.size();
  Labels& labels = workspace.labels;
  OpenList& open = workspace.open;
  if (!labels.restart(cells.size())) return false;
  uint32_t lowest = UINT32_MAX;
  for (const Edge& edge : startEdges_)
    lowest = std::min(lowest, edge.length + landmarks_.bound(edge.node / 4));
  open.restart(waypointBucketBits(corners_.diagonals()), lowest);

  std::span<const Edge> edges = startEdges_.span();
  uint32_t corner = noParent;
  for (uint32_t costSoFar = 0;;) {
    for (const Edge& edge : edges) {
      const uint32_t cost = costSoFar + edge.length;
      if (!CornerLabel{labels.get(edge.node / 4)}.isDearerThan(cost)) continue;
      labels.set(edge.node / 4, CornerLabel::opened(cost, corner).bits);
      open.push(uint64_t{cost} + landmarks_.bound(edge.node / 4), edge.node);
    }
    uint32_t node = 0;
    do {
      if (open.empty()) return false;
      node = open.pop();
      corner = node / 4;
    } while (!CornerLabel{labels.get(corner)}.isOpen());

    if (finalLeg.isOpenFrom(cells[corner])) break;
    costSoFar = CornerLabel{labels.get(corner)}.cost();
    labels.close(corner);
    edges = {edges_.data() + firstEdge_[node], edges_.data() + firstEdge_[node + 1]};
  }

  for (; corner != noParent; corner = CornerLabel{labels.get(corner)}.parent()) {
    if (!waypoints_.push(cells[corner])) return false;
  }
  return !open.overflowed();
}

SearchOutcome JumpGraph::find(const Walkable& walkable, Diagonals /*diagonals*/, Cell start, Cell goal,
                              float cellCost, Workspace& workspace, Path& path) {
  const FinalLeg finalLeg(walkable, corners_.diagonals(), goal);
  waypoints_.clear();
  bool complete = waypoints_.push(goal);
  if (complete && !finalLeg.isOpenFrom(start)) {
    JumpScanner scanner(walkable, corners_.diagonals(), successors_);
    startEdges_.clear();
    complete = appendEdges(scanner, start, {0, 0}, startEdges_) && landmarks_.aimAt(corners_, goal) &&
               search(finalLeg, workspace);
  }
  complete = complete && waypoints_.push(start) &&
             joinWaypoints(waypoints_.span(), corners_.diagonals(), cellCost, path);
  return complete ? SearchOutcome::kArrived : SearchOutcome::kOutOfMemory;
}

}  // namespace gs
