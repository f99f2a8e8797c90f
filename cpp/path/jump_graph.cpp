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

bool JumpGraph::start(Ground& ground, Diagonals diagonals, size_t maxBytes) {
  // The copy of the walls, and the bits kept beside it.
  constexpr size_t kBytesPerCell = 3;
  const CellLayout layout = ground.layout();
  const Regions* const regions = ground.walkable(1)->regions(diagonals);
  editsSeen_ = ground.journal().stamp();
  maxBytes_ = maxBytes - std::min(maxBytes, kBytesPerCell * layout.cellCount());
  return regions != nullptr && walls_.copyFrom(ground.cells()) &&
         lostWalls_.allocate(layout.width, layout.height, false) &&
         corners_.build(walls_, diagonals != Diagonals::kNever) &&
         JumpScanner::makeRoom(layout, successors_) && landmarks_.start(corners_, *regions);
}

Status JumpGraph::work(int64_t& credit, Workspace& workspace) {
  const size_t nodeCount = corners_.cells().size() * kHeadings.size();
  Status status = Status::kOk;
  while (status == Status::kOk && credit > 0 && !isWhole()) {
    const int64_t before = workDone_;
    if (firstEdge_.size() <= nodeCount) {
      status = linkNextCorner();
    } else {
      const size_t held = corners_.bytesHeld() + firstEdge_.bytes() + edges_.bytes();
      status = landmarks_.work(corners_, maxBytes_ - std::min(maxBytes_, held), workspace, workDone_);
    }
    credit -= workDone_ - before;
  }
  return status;
}

// The limits are tried on the corners so far, with some slack, so that a hopeless graph is given up early.
Status JumpGraph::linkNextCorner() {
  constexpr uint64_t kMostEdgesPerCorner = 64;
  constexpr uint64_t kMostWorkPerCell = 8;
  // On ground more open than this, finding the start's edges takes longer than a whole jump search.
  constexpr uint64_t kMostCellsPerCorner = 16384;
  constexpr uint64_t kLeastBytesPerCorner =
      sizeof(Cell) + kHeadings.size() * sizeof(uint32_t) + CornerLandmarks::kLeastRowBytes;
  const uint64_t count = corners_.cells().size();
  const uint64_t done = firstEdge_.size() / kHeadings.size();
  const uint64_t allowed = std::min(done + count / 8 + 256, count);
  if (count < walls_.layout().cellCount() / kMostCellsPerCorner ||
      count * kLeastBytesPerCorner + edges_.size() * sizeof(Edge) > maxBytes_ ||
      edges_.size() > kMostEdgesPerCorner * allowed ||
      workDone_ * count > kMostWorkPerCell * (walls_.layout().cellCount() + 4096) * allowed) {
    return Status::kLimit;
  }
  if (!firstEdge_.reserve(count * kHeadings.size() + 1)) return Status::kOutOfMemory;
  if (done == count) {
    firstEdge_.pushReserved(edges_.size());
    edges_.shrinkToFit();
    return Status::kOk;
  }
  const Cell corner = corners_.cells()[done];
  JumpScanner scanner(walls_, corners_.diagonals(), successors_);
  for (const Cell heading : kHeadings) {
    firstEdge_.pushReserved(edges_.size());
    if (isJumpPoint(walls_, corners_.diagonals(), corner, heading) &&
        !appendEdges(scanner, corner, heading, edges_))
      return Status::kOutOfMemory;
  }
  workDone_ += 2 + scanner.takeSweptCount() / 8;
  return Status::kOk;
}

void JumpGraph::noteEdits(const Ground& ground) {
  const BitBoard& open = ground.cells().rows().open();
  ground.journal().forBoxesSince(
      std::exchange(editsSeen_, ground.journal().stamp()), [&](const CellBox& box) {
        for (int32_t y = box.min.y; y <= box.max.y; ++y) {
          for (int32_t word = box.min.x / 64; word <= box.max.x / 64; ++word) {
            const uint64_t lost = open.words(y)[word] & ~walls_.rows().open().words(y)[word];
            wordsWithLostWalls_ += int{lost != 0} - int{std::exchange(lostWalls_.words(y)[word], lost) != 0};
          }
        }
      });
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

SearchOutcome JumpGraph::find(Cell start, Cell goal, float cellCost, Workspace& workspace, Path& path) {
  const bool diagonals = corners_.diagonals();
  bool goesBack = false;
  if (!landmarks_.chooseWay(corners_, start, goal, goesBack)) return SearchOutcome::kOutOfMemory;
  if (goesBack) std::swap(start, goal);
  const FinalLeg finalLeg(walls_, diagonals, goal);
  waypoints_.clear();
  bool complete = waypoints_.push(goal);
  if (complete && !finalLeg.isOpenFrom(start)) {
    JumpScanner scanner(walls_, diagonals, successors_);
    startEdges_.clear();
    complete = appendEdges(scanner, start, {0, 0}, startEdges_) && landmarks_.aimAt(corners_, goal) &&
               search(finalLeg, workspace);
  }
  if (!complete || !waypoints_.push(start) || !joinWaypoints(waypoints_.span(), diagonals, cellCost, path))
    return SearchOutcome::kOutOfMemory;
  if (goesBack) {
    std::ranges::reverse(path.cells);
    path.cost = costOfSteps(path.cells.span(), cellCost);
  }
  return SearchOutcome::kArrived;
}

}  // namespace gs
