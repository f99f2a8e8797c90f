// A tile's planes as words. Each is stored as a palette and an index for each cell or, with more values than
// a palette holds, as it is. docs/snapshots.md defines them.
#pragma once

#include "grid/grid.hpp"

namespace gs {

using Planes = std::span<const Plane>;

// Appends to `words`. False when out of memory.
[[nodiscard]] bool packTile(const Grid& grid, uint32_t tile, Planes planes, Buffer<uint32_t>& words);
// How many of these words the tile takes, or 0 if they are not whole.
size_t measureTile(const Grid& grid, uint32_t tile, Planes planes, std::span<const uint32_t> words);
// Checks a whole tile's values, and reserves the planes that they need.
Status admitTile(Grid& grid, uint32_t tile, Planes planes, const uint32_t* words);
// For one that has been admitted. Returns where its words end.
const uint32_t* unpackTile(Grid& grid, uint32_t tile, Planes planes, const uint32_t* words);

}  // namespace gs
