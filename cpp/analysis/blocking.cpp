// One-way links and edges make the map a directed graph, so these cells are not its cut vertices but the
// dominators of the starts, seen from the goals. They follow from semidominators alone (Lengauer and Tarjan,
// 1979): an ancestor in the depth-first tree dominates a node unless some node between them has a
// semidominator above that ancestor.
#include "analysis/blocking.hpp"

#include <algorithm>

namespace gs {
namespace {

// Nodes are numbered in the order of their first visit. The root stands for all the goals together.
constexpr uint32_t kUnvisited = 0;
constexpr uint32_t kRoot = 1;
constexpr uint32_t kUnbounded = UINT32_MAX;

struct Node {
  uint32_t cell;      // packed
  uint32_t ancestor;  // the parent, until paths are shortened
  // While the tree grows, the next neighbour to try. Later, the least semidominator on the way to `ancestor`.
  uint32_t least;
  // Over the starts below this node, the greatest of the least semidominators on the way down to each.
  uint32_t lowestBypass;
};

class DominatorSearch {
 public:
  // Under every other rule a diagonal step has an open cell beside it, so it never decides what is connected,
  // before a new wall or after.
  DominatorSearch(Ground& ground, Diagonals diagonals)
      : layout_(ground.layout()),
        links_(ground.links()),
        cells_(*ground.walkable(1)),
        steps_(cells_.steps(diagonals == Diagonals::kAlways ? diagonals : Diagonals::kNever)) {}

  bool allocate() {
    return numbers_.assign(layout_.paddedCount(), kUnvisited) && nodes_.reserve(layout_.cellCount() + 2) &&
           nodes_.assign(2, {});
  }

  // Adds to the tree every cell that has a way to `goal`.
  void growFrom(Cell goal) {
    for (uint32_t number = visit(goal, kRoot) ? numberOf(goal) : kRoot; number != kRoot;) {
      Node& node = nodes_[number];
      const Cell cell = unpackCell(node.cell);
      const uint32_t neighbour = node.least++;
      Cell next = cell;
      if (neighbour < kSteps.size()) {
        if ((steps_.into(layout_.indexOf(cell)) >> neighbour & 1) == 0) continue;
        next = cell + kSteps[neighbour];
      } else if (const auto links = links_.arriving(cell); neighbour - kSteps.size() < links.size()) {
        next = links[neighbour - kSteps.size()].to;
      } else {
        node.least = node.ancestor;
        number = node.ancestor;
      }
      if (visit(next, number)) number = numberOf(next);
    }
    // Node 0 takes the writes for cells outside the tree, here and below.
    nodes_[numberOf(goal)].least = kRoot;
  }

  void mark(std::span<const Cell> starts, uint8_t* marks) {
    for (const Cell start : starts) nodes_[numberOf(start)].lowestBypass = kUnbounded;
    for (uint32_t number = nodes_.size() - 1; number > kRoot; --number) {
      Node& node = nodes_[number];
      const Cell cell = unpackCell(node.cell);
      for (uint32_t left = steps_.from(layout_.indexOf(cell)); left != 0; left &= left - 1)
        considerWayTo(cell + kSteps[std::countr_zero(left)], number);
      for (const Link& link : links_.leaving(cell)) considerWayTo(link.to, number);
      if (node.lowestBypass >= number) marks[cell.y * layout_.width + cell.x] = 1;
      uint32_t& above = nodes_[node.ancestor].lowestBypass;
      above = std::max(above, std::min(node.lowestBypass, node.least));
    }
  }

 private:
  uint32_t& numberOf(Cell cell) { return numbers_[layout_.indexOf(cell)]; }

  bool visit(Cell cell, uint32_t parent) {
    if (numberOf(cell) != kUnvisited || !cells_.isOpen(cell)) return false;
    numberOf(cell) = nodes_.size();
    nodes_.pushReserved({packCell(cell), parent, 0, 0});
    return true;
  }

  // Lowers the semidominator of node `current`, which can move to `neighbour`. Later nodes are finished, and
  // paths through them are halved on the way.
  void considerWayTo(Cell neighbour, uint32_t current) {
    uint32_t number = numberOf(neighbour);
    if (number == kUnvisited) return;
    uint32_t least = number;
    while (number > current) {
      Node& node = nodes_[number];
      if (node.ancestor > current) {
        node.least = std::min(node.least, nodes_[node.ancestor].least);
        node.ancestor = nodes_[node.ancestor].ancestor;
      }
      least = std::min(least, node.least);
      number = node.ancestor;
    }
    nodes_[current].least = std::min(nodes_[current].least, least);
  }

  CellLayout layout_;
  const Links& links_;
  const Walkable& cells_;
  Steps steps_;
  Buffer<uint32_t> numbers_;  // by CellLayout index
  Buffer<Node> nodes_;
};

}  // namespace

bool markBlockingCells(Ground& ground, std::span<const Cell> starts, std::span<const Cell> goals,
                       Diagonals diagonals, uint8_t* marks) {
  DominatorSearch search(ground, diagonals);
  if (!search.allocate()) return false;
  for (const Cell goal : goals) search.growFrom(goal);
  search.mark(starts, marks);
  return true;
}

}  // namespace gs
