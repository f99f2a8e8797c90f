#pragma once

#include <cstdint>
#include <span>

#include "grid/ground.hpp"

namespace gs {

// Sets marks[cell], in row order, for each cell that lies on every way from some start to the goals: a wall
// there would cut that start off. A start with no way now marks nothing. False when out of memory.
[[nodiscard]] bool markBlockingCells(Ground& ground, std::span<const Cell> starts,
                                     std::span<const Cell> goals, Diagonals diagonals, uint8_t* marks);

}  // namespace gs
