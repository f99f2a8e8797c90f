// A* over jump points, with nothing prepared.
#pragma once

#include "path/jump_scanner.hpp"
#include "path/search.hpp"

namespace gs {

// For Diagonals::kNever and kNoCorners.
class JumpSearch final : public Shortcut {
 public:
  SearchOutcome find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal, float cellCost,
                     Workspace& workspace, Path& path) override;

 private:
  std::optional<Cell> search(const Walkable& walkable, bool diagonals, Cell start, Cell goal,
                             Workspace& workspace);

  Buffer<JumpScanner::Successor> successors_;
  Buffer<Cell> waypoints_;
};

}  // namespace gs
