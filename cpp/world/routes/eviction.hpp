// Phase: evictions. Reads the grid, and moves each walker that a wall has been built on to open ground.
#pragma once

#include "world/collider.hpp"
#include "world/routes/route_map.hpp"
#include "world/undo_log.hpp"
#include "world/units.hpp"

namespace gs {

// Both halves return false when out of memory. Those for whom the steps do not suffice wait for the next
// tick.
class Eviction {
 public:
  Eviction(const Grid& grid, RouteMap& map, Units& units, UndoLog<Order>& orders)
      : grid_(grid), map_(map), units_(units), orders_(orders) {}

  // Before the map has caught up, while it still shows which walls are new: each leaves across those alone.
  [[nodiscard]] bool stepOutOfNewWalls(int64_t steps);
  // After it: the rest go to the nearest open cell, wherever that is.
  [[nodiscard]] bool stepOutAnywhere();

 private:
  static constexpr int32_t kReach = 24;
  static constexpr int32_t kSide = 2 * kReach + 1;

  std::optional<Vec2> floodToOpen(const Collider& before, const Collider& now, Vec2 point);
  std::optional<Vec2> scanToOpen(const Walkable& layer, const Collider& collider, Vec2 point);
  void moveTo(uint32_t place, Vec2 position);

  const Grid& grid_;
  RouteMap& map_;
  Units& units_;
  UndoLog<Order>& orders_;
  int64_t steps_ = 0;
  Buffer<uint32_t> left_;
};

}  // namespace gs
