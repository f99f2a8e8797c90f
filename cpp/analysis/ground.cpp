#include "analysis/ground.hpp"

#include "grid/reach.hpp"

namespace gs {

bool markFittingCells(Grid& grid, int32_t size, uint8_t* marks) {
  const Walkable* walkable = grid.walkable(size);
  if (walkable == nullptr) return false;
  for (int32_t y = 0; y < grid.height(); ++y) {
    for (int32_t x = 0; x < grid.width(); ++x) *marks++ = walkable->isOpen({x, y}) ? 1 : 0;
  }
  return true;
}

bool markUnreachableCells(Grid& grid, std::span<const Cell> starts, Diagonals diagonals, int32_t size,
                          uint8_t* marks) {
  Walkable* walkable = grid.walkable(size);
  const Regions* regions = walkable != nullptr ? walkable->regions(diagonals) : nullptr;
  Buffer<uint8_t> unreached;
  if (regions == nullptr || !unreached.assign(regions->labelLimit(), 1)) return false;

  Reach reach;
  for (const Cell start : starts) {
    if (!walkable->isOpen(start) || unreached[regions->regionOf(start)] == 0) continue;
    if (!reach.from(start, *walkable, diagonals, grid.links())) return false;
    // Every region that is reached holds the start or the end of a link.
    unreached[regions->regionOf(start)] = 0;
    for (const Link& link : grid.links().all()) {
      if (reach.contains(link.to)) unreached[regions->regionOf(link.to)] = 0;
    }
  }
  for (int32_t y = 0; y < grid.height(); ++y) {
    for (int32_t x = 0; x < grid.width(); ++x) {
      *marks++ = walkable->isOpen({x, y}) ? unreached[regions->regionOf({x, y})] : 0;
    }
  }
  return true;
}

}  // namespace gs
