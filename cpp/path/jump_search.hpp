// Jump point search over bitboards, with the turning points on diagonals left out of the open list (Harabor
// and Grastien, "Improving Jump Point Search", 2014). Without diagonals, vertical sweeps take their place.
#pragma once

#include "path/search.hpp"

namespace gs {

// For Diagonals::kNever and kNoCorners.
class JumpSearch final : public Shortcut {
 public:
  SearchOutcome find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal, float cellCost,
                     Workspace& workspace, Path& path) override;

 private:
  Buffer<Cell> waypoints_;
};

}  // namespace gs
