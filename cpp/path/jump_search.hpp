// A* over jump points, with nothing prepared.
#pragma once

#include "path/jump_points.hpp"
#include "path/jump_scanner.hpp"
#include "path/search.hpp"

namespace gs {

// For Diagonals::kNever and kNoCorners.
class JumpSearch final : public Shortcut {
 public:
  SearchOutcome find(const Walkable& walkable, Diagonals diagonals, Cell from, Cell goal, float cellCost,
                     Workspace& workspace, Path& path) override;
  // Lets find() leave this ground's lone walls out when they slow it down. Null unless it is given the
  // ground's own cells, as they are.
  void mayThinOut(Ground* ground) { ground_ = ground; }
  // What find() cost, counted as run() counts.
  int64_t latestWork() const { return latestWork_; }

  // The same search in instalments. Nothing else may use the list or the memory until it is over. False when
  // out of memory.
  [[nodiscard]] bool start(CellLayout layout, bool diagonals, Cell start, Cell goal, OpenList& open,
                           ScanMemory& memory);
  // Goes on while `steps` is above zero, and takes off what that cost, counted in cells that A* could close.
  SearchOutcome run(const Walkable& walkable, OpenList& open, ScanMemory& memory, int64_t& steps);
  // Fills in the path's cells and cost, once it has arrived. False when out of memory.
  [[nodiscard]] bool trace(float cellCost, Path& path);

 private:
  // `steps` is a budget, as in run().
  SearchOutcome startAmong(const Walkable& walkable, Cell from, OpenList& open, int64_t steps);
  SearchOutcome goOn(const Walkable& walkable, OpenList& open, int64_t steps);
  bool isHeldUpByLoneWalls(const Walkable& without);
  // kPaused if the paths keep meeting walls that they cannot dodge.
  SearchOutcome findAndDodge(const Walkable& walkable, Walkable& without, Cell from, float cellCost,
                             OpenList& open, Path& path);

  Ground* ground_ = nullptr;
  Cell goal_;
  bool diagonals_ = false;
  uint32_t current_ = 0;  // The jump point to expand next or, on arriving, the last. The start is number 0.
  int64_t latestWork_ = 0;
  JumpPoints points_;
  Buffer<JumpScanner::Successor> successors_;
  Buffer<Cell> waypoints_;
  Buffer<Cell> restoredWalls_;
};

}  // namespace gs
