// Each of these writes 1 or 0 to marks[cell], in row order, for a mover of size × size cells with its top
// left there. They return false when out of memory.
#pragma once

#include <cstdint>
#include <span>

#include "grid/ground.hpp"

namespace gs {

[[nodiscard]] bool markFittingCells(Ground& ground, int32_t size, uint8_t* marks);

// Where the mover fits, but cannot get to from any of the starts.
[[nodiscard]] bool markUnreachableCells(Ground& ground, std::span<const Cell> starts, Diagonals diagonals,
                                        int32_t size, uint8_t* marks);

}  // namespace gs
