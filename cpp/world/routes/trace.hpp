#pragma once

#include "world/routes/router.hpp"

namespace gs {

// The points that a unit will pass, from the next one to the end of its order. False when out of memory.
[[nodiscard]] bool traceRoute(const Units& units, const Router& router, const Grid& grid, uint32_t place,
                              Buffer<Vec2>& points);

}  // namespace gs
