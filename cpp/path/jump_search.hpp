// A* over jump points, with nothing prepared.
#pragma once

#include "path/jump_points.hpp"
#include "path/jump_scanner.hpp"
#include "path/search.hpp"

namespace gs {

// For Diagonals::kNever and kNoCorners.
class JumpSearch final : public Shortcut {
 public:
  SearchOutcome find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal, float cellCost,
                     Workspace& workspace, Path& path) override;

 private:
  SearchOutcome search(const Walkable& walkable, bool diagonals, Cell start, Cell goal, OpenList& open,
                       uint32_t& last);

  JumpPoints points_;
  Buffer<JumpScanner::Successor> successors_;
  Buffer<Cell> waypoints_;
};

}  // namespace gs
