#pragma once

#include <memory>

#include "grid/field_of_view.hpp"
#include "path/field_cache.hpp"
#include "path/path_finder.hpp"

namespace gs::bindings {

// What a TypeScript Grid holds: the map, and the state that its searches keep between calls.
struct GridObject : HeapObject {
  // Null when `grid` is null or there is no room.
  static GridObject* adopt(std::unique_ptr<Grid> grid) {
    return grid ? tryMake<GridObject>(std::move(grid)).release() : nullptr;
  }

  explicit GridObject(std::unique_ptr<Grid> owned) : grid(std::move(owned)), finder(*grid) {}

  std::unique_ptr<Grid> grid;
  PathFinder finder;
  FieldCache fields;
  FieldOfView view;
};

}  // namespace gs::bindings
