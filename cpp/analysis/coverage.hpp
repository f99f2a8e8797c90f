#pragma once

#include <cstdint>
#include <span>

#include "combat/shape.hpp"
#include "grid/grid.hpp"

namespace gs {

enum class Facing : uint32_t { kFixed, kFollowsTarget, kSweeps };

// An attacker that stays in its place. On hexes that is the centre of its cell, and centres are 1 apart.
struct Threat {
  ShapeSpec shape;
  Pose pose;
  float damageRate = 0;     // a second
  uint32_t needsSight = 0;  // if set, it stands on the grid
  Facing facing = Facing::kFixed;
};

// For each cell in row order, what reaches a body at its centre.
struct Coverage {
  uint32_t* attackers;
  float* damage;
};

// Adds the threats to `coverage`, for a body of this radius.
void addCoverage(const Grid& grid, std::span<const Threat> threats, float radius, Coverage coverage);

// Lists, in row order, the cells whose centres one threat reaches. False when out of memory.
[[nodiscard]] bool listCellsIn(const Grid& grid, const Threat& threat, Buffer<Cell>& cells);

}  // namespace gs
