// The prepared index of uniform grids: every jump point's successors, stored (Harabor, Uras, Stuckey and
// Koenig, "Regarding Jump Point Search and Subgoal Graphs", 2019), and searched by A* with landmarks.
#pragma once

#include "path/corner_landmarks.hpp"
#include "path/final_leg.hpp"
#include "path/jump_scanner.hpp"
#include "path/search.hpp"

namespace gs {

// For Diagonals::kNever and kNoCorners. It has its own copy of the walls, so it can be built a little at a
// time.
class JumpGraph : public HeapObject {
 public:
  // False when out of memory.
  [[nodiscard]] bool start(Ground& ground, Diagonals diagonals, size_t maxBytes);
  // Builds while `credit` is above zero, and takes off what that cost, counted in cells that A* could close.
  // Gives kLimit when the graph would need more than `maxBytes`, or be too dense to beat a JumpSearch.
  Status work(int64_t& credit, Workspace& workspace);
  bool isWhole() const { return landmarks_.isWhole(); }
  int64_t workDone() const { return workDone_; }

  void noteEdits(const Ground& ground);
  // Whether any of its walls was open at the last such call.
  bool hasLostWalls() const { return wordsWithLostWalls_ > 0; }

  // Among its own walls, where the goal must be reachable.
  SearchOutcome find(Cell start, Cell goal, float cellCost, Workspace& workspace, Path& path);

 private:
  // A node is 4 × a corner's number, plus the heading in which it is reached.
  struct Edge {
    uint32_t node;
    uint32_t length;
  };

  Status linkNextCorner();
  bool appendEdges(JumpScanner& scanner, Cell from, Cell heading, Buffer<Edge>& edges) const;
  bool search(const FinalLeg& finalLeg, Workspace& workspace);

  Walkable walls_;
  BitBoard lostWalls_;
  int32_t wordsWithLostWalls_ = 0;
  uint64_t editsSeen_ = 0;
  size_t maxBytes_ = 0;
  int64_t workDone_ = 0;

  CornerMap corners_;
  CornerLandmarks landmarks_;
  Buffer<uint32_t> firstEdge_;  // for each node
  Buffer<Edge> edges_;

  Buffer<JumpScanner::Successor> successors_;
  Buffer<Edge> startEdges_;
  Buffer<Cell> waypoints_;
};

}  // namespace gs
