#pragma once

#include <cstdint>
#include <span>

#include "analysis/coverage.hpp"
#include "grid/grid.hpp"

namespace gs {

// A straight walk between the centres of two cells, or a link. On hexes, a walk is one step.
struct Leg {
  Cell from;
  Cell to;
  uint32_t isLink = 0;
};

// At a speed of one cell a second on ground of cost 1.
struct Exposure {
  double length = 0;
  double seconds = 0;
  double underFire = 0;
  double damage = 0;
};

// As in a world, a cell takes its cost times the length walked in it, and a link's cost is waited out where
// it starts. `coverage` begins at row `top` of the grid.
Exposure exposureAlong(const Ground& ground, std::span<const Leg> legs, Coverage coverage, int32_t top);

// Makes each second of the way cost `weight` times its damage more, up to the highest cost. `damage` is in
// row order, and is overwritten. False when out of memory.
[[nodiscard]] bool addThreatToCosts(Grid& grid, float* damage, double weight);

}  // namespace gs
