// What the searches that leap between the turning points of a uniform grid have in common.
#pragma once

#include <cstdlib>

#include "path/request.hpp"

namespace gs {

// 239 / 169 is within 1e-5 of √2. A cheapest route is no dearer than 2^24 straight steps, which is below
// 2^32.
inline constexpr uint32_t kStraightUnits = 169;
inline constexpr uint32_t kDiagonalUnits = 239;

// The length of an offset on open ground.
inline uint32_t openLength(Cell offset, bool diagonals) {
  const uint32_t dx = std::abs(offset.x);
  const uint32_t dy = std::abs(offset.y);
  return (dx + dy) * kStraightUnits -
         std::min(dx, dy) * (diagonals ? 2 * kStraightUnits - kDiagonalUnits : 0);
}

// The width of OpenList buckets. Without diagonals, keys differ by at least two steps.
inline int32_t waypointBucketBits(bool diagonals) { return diagonals ? 2 : 8; }

// Fills in a path's cells and cost from its waypoints, listed from the goal back to the start. From each
// waypoint it goes diagonally first or, without diagonals, vertically first. False when out of memory.
[[nodiscard]] bool joinWaypoints(std::span<const Cell> backwards, bool diagonals, float cellCost, Path& path);

// Summed from the start, as everywhere, so that the last bits agree.
double costOfSteps(std::span<const Cell> cells, float cellCost);

}  // namespace gs
