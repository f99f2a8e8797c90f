#include "analysis/masks.hpp"

#include "grid/reach.hpp"

namespace gs {

bool markFittingCells(Ground& ground, int32_t size, uint8_t* marks) {
  const Walkable* walkable = ground.walkable(size);
  if (walkable == nullptr) return false;
  for (int32_t y = 0; y < ground.height(); ++y) {
    for (int32_t x = 0; x < ground.width(); ++x) *marks++ = walkable->isOpen({x, y}) ? 1 : 0;
  }
  return true;
}

bool markUnreachableCells(Ground& ground, std::span<const Cell> starts, Diagonals diagonals, int32_t size,
                          uint8_t* marks) {
  Walkable* walkable = ground.walkable(size);
  const Regions* regions = walkable != nullptr ? walkable->regions(diagonals) : nullptr;
  Buffer<uint8_t> unreached;
  if (regions == nullptr || !unreached.assign(regions->labelLimit(), 1)) return false;

  Reach reach;
  for (const Cell start : starts) {
    if (!walkable->isOpen(start) || unreached[regions->regionOf(start)] == 0) continue;
    if (!reach.from(start, *walkable, diagonals, ground.links())) return false;
    for (const uint32_t region : reach.regions()) unreached[region] = 0;
  }
  for (int32_t y = 0; y < ground.height(); ++y) {
    for (int32_t x = 0; x < ground.width(); ++x) {
      *marks++ = walkable->isOpen({x, y}) ? unreached[regions->regionOf({x, y})] : 0;
    }
  }
  return true;
}

}  // namespace gs
