// Each of these writes 1 or 0 to marks[cell], in row order, for a mover of size × size cells with its top
// left there. They return false when out of memory.
#pragma once

#include <cstdint>
#include <span>

#include "grid/grid.hpp"

namespace gs {

[[nodiscard]] bool markFittingCells(Grid& grid, int32_t size, uint8_t* marks);

// Where the mover fits, but cannot get to from any of the starts.
[[nodiscard]] bool markUnreachableCells(Grid& grid, std::span<const Cell> starts, Diagonals diagonals,
                                        int32_t size, uint8_t* marks);

}  // namespace gs
