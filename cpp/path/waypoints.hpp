// What the searches that leap between the turning points of a uniform grid have in common.
#pragma once

#include <cstdlib>

#include "path/request.hpp"
#include "path/workspace.hpp"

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
inline int32_t waypointBucketBits(bool diagonals) { return diagonals ? 3 : 8; }

// A waypoint's label: its cost so far, the waypoint before it in 26 bits, and 1 while it is open.
struct WaypointLabel {
  static constexpr int32_t kCostShift = 2 * kSideBits + 1;
  static constexpr uint64_t kBelowCost = (uint64_t{1} << kCostShift) - 1;

  static WaypointLabel opened(uint32_t cost, uint32_t parent) {
    return {uint64_t{cost} << kCostShift | parent << 1 | 1};
  }

  bool isDearerThan(uint32_t other) const { return bits > (uint64_t{other} << kCostShift | kBelowCost); }
  uint32_t cost() const { return bits >> kCostShift; }
  uint32_t parent() const { return (bits & kBelowCost) >> 1; }
  bool isOpen() const { return bits % 2 == 1; }

  uint64_t bits;
};

// Fills in a path's cells and cost from its waypoints, listed from the goal back to the start. From each
// waypoint it goes diagonally first or, without diagonals, vertically first. False when out of memory.
[[nodiscard]] bool joinWaypoints(std::span<const Cell> backwards, bool diagonals, float cellCost, Path& path);

}  // namespace gs
