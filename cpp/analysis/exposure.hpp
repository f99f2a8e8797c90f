#pragma once

#include <cstdint>
#include <span>

#include "analysis/coverage.hpp"
#include "grid/grid.hpp"

namespace gs {

// A straight walk between the centres of two cells.
struct Leg {
  Cell from;
  Cell to;
};

// At a speed of one cell a second.
struct Exposure {
  double length = 0;
  double underFire = 0;
  double damage = 0;
};

// Each cell counts for the length of the legs that lies in it. `coverage` has rows of `width` cells.
Exposure exposureAlong(std::span<const Leg> legs, Coverage coverage, int32_t width);

// Raises the cost of each open cell by `weight` times its damage, up to the highest cost. `damage` is in row
// order, and is overwritten.
void addThreatToCosts(Grid& grid, float* damage, double weight);

}  // namespace gs
