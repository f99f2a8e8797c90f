#pragma once

#include <optional>

#include "grid/grid.hpp"
#include "path/request.hpp"

namespace gs {

// The cost of going straight between two cells' centres, if the line crosses only open cells of one cost and
// touches no closed one.
std::optional<double> costOfClearLine(const Grid& grid, const Walkable& walkable, Cell from, Cell to);

// Replaces stretches of a path of single steps and links with clear lines that cost no more. `costsSoFar` is
// scratch space. False, with the path as it was, when out of memory.
[[nodiscard]] bool straighten(const Grid& grid, const Walkable& walkable, Path& path,
                              Buffer<double>& costsSoFar);

}  // namespace gs
