// More walls can only make a cheapest path dearer. So one that was found among fewer walls is still cheapest
// if its steps, taken in some other order, get past the rest. For uniform ground, under Diagonals::kNever and
// kNoCorners.
#pragma once

#include <span>

#include "grid/walkable.hpp"

namespace gs {

// Reorders steps to get past walls, from cell `from` on. Gives the cell whose next step it could not clear,
// or the last one.
size_t dodgeWalls(const Walkable& walkable, std::span<Cell> cells, size_t from);

}  // namespace gs
