#include "path/jump_search.hpp"

#include "path/final_leg.hpp"
#include "path/waypoints.hpp"

namespace gs {

// Returns the last jump point of a cheapest path.
std::optional<Cell> JumpSearch::search(const Walkable& walkable, bool diagonals, Cell start, Cell goal,
                                       Workspace& workspace) {
  // A jump search runs whole, so one memory serves every grid.
  static ScanMemory memory;
  memory.forget();
  JumpScanner scanner(walkable, diagonals, successors_);
  scanner.aimAt(goal, memory);
  const FinalLeg finalLeg(walkable, diagonals, goal);

  const CellLayout layout = walkable.layout();
  Labels& labels = workspace.labels;
  OpenList& open = workspace.open;
  open.restart(waypointBucketBits(diagonals), openLength(goal - start, diagonals));
  labels.set(layout.indexOf(start), WaypointLabel::opened(0, packCell(start)).bits);
  for (uint32_t packed = packCell(start);; packed = open.pop()) {
    const Cell cell = unpackCell(packed);
    const WaypointLabel label{labels.get(layout.indexOf(cell))};
    if (label.isOpen()) {
      if (finalLeg.isOpenFrom(cell)) return cell;
      labels.close(layout.indexOf(cell));
      for (const auto [successor, cost] :
           scanner.expand(cell, cell - unpackCell(label.parent()), label.cost())) {
        const Cell next = unpackCell(successor);
        if (!WaypointLabel{labels.get(layout.indexOf(next))}.isDearerThan(cost)) continue;
        labels.set(layout.indexOf(next), WaypointLabel::opened(cost, packed).bits);
        open.push(cost + openLength(goal - next, diagonals), successor);
      }
    }
    if (open.empty()) return std::nullopt;
  }
}

SearchOutcome JumpSearch::find(const Walkable& walkable, Diagonals diagonals, Cell start, Cell goal,
                               float cellCost, Workspace& workspace, Path& path) {
  const CellLayout layout = walkable.layout();
  if (!workspace.labels.restart(layout.paddedCount()) || !JumpScanner::makeRoom(layout, successors_)) {
    return SearchOutcome::kOutOfMemory;
  }
  const bool eightWays = diagonals != Diagonals::kNever;
  const std::optional<Cell> last = search(walkable, eightWays, start, goal, workspace);
  if (workspace.open.overflowed()) return SearchOutcome::kOutOfMemory;
  if (!last) return SearchOutcome::kExhausted;

  waypoints_.clear();
  if (!waypoints_.push(goal)) return SearchOutcome::kOutOfMemory;
  for (Cell cell = *last;;
       cell = unpackCell(WaypointLabel{workspace.labels.get(layout.indexOf(cell))}.parent())) {
    if (!waypoints_.push(cell)) return SearchOutcome::kOutOfMemory;
    if (cell == start) break;
  }
  return joinWaypoints(waypoints_.span(), eightWays, cellCost, path) ? SearchOutcome::kArrived
                                                                     : SearchOutcome::kOutOfMemory;
}

}  // namespace gs
