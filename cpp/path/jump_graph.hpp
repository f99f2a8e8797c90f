// The prepared index of uniform grids: every jump point's successors, stored (Harabor, Uras, Stuckey and
// Koenig, "Regarding Jump Point Search and Subgoal Graphs", 2019), and searched by A* with landmarks.
#pragma once

#include "path/corner_landmarks.hpp"
#include "path/final_leg.hpp"
#include "path/jump_scanner.hpp"
#include "path/search.hpp"

namespace gs {

// For Diagonals::kNever and kNoCorners.
class JumpGraph final : public Shortcut, public HeapObject {
 public:
  // Gives kLimit when the graph would need more than `maxBytes`, or be too dense to beat a JumpSearch.
  Status build(Walkable& walkable, Diagonals diagonals, size_t maxBytes, Workspace& workspace);

  // The goal must be reachable, in the Walkable that the graph was built from.
  SearchOutcome find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal, float cellCost,
                     Workspace& workspace, Path& path) override;

 private:
  // A node is 4 × a corner's number, plus the heading in which it is reached.
  struct Edge {
    uint32_t node;
    uint32_t length;
  };

  bool appendEdges(JumpScanner& scanner, Cell from, Cell heading, Buffer<Edge>& edges) const;
  bool search(const FinalLeg& finalLeg, Workspace& workspace);

  CornerMap corners_;
  CornerLandmarks landmarks_;
  Buffer<uint32_t> firstEdge_;  // for each node
  Buffer<Edge> edges_;

  Buffer<JumpScanner::Successor> successors_;
  Buffer<Edge> startEdges_;
  Buffer<Cell> waypoints_;
};

}  // namespace gs
