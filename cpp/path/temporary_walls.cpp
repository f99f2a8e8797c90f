#include "path/temporary_walls.hpp"

namespace gs {

bool TemporaryWalls::close(std::span<const Cell> avoid, int32_t size, const CellBox& spared) {
  for (const Cell avoided : avoid) {
    if (spared.contains(avoided)) continue;
    const CellBox covering = CellBox::of(avoided).grown(size - 1, 0).clippedTo(walkable_.layout().bounds());
    for (int32_t y = covering.min.y; y <= covering.max.y; ++y) {
      for (int32_t x = covering.min.x; x <= covering.max.x; ++x) {
        if (!walkable_.isOpen({x, y})) continue;
        if (!closed_.push({x, y})) return false;
        flip({x, y});
      }
    }
  }
  return true;
}

void TemporaryWalls::flip(Cell cell) {
  walkable_.flipBriefly(cell);
  walkable_.finishEdit(CellBox::of(cell));
}

}  // namespace gs
