#pragma once

#include "grid/grid.hpp"
#include "path/flow_field.hpp"
#include "path/movement_range.hpp"

namespace gs::bindings {

// Results as large as the map are held only until TypeScript has copied them.
struct BulkResults {
  MovementRange range;
  std::unique_ptr<FlowField> field;
  Buffer<Cell> cells;
  Buffer<double> costs;
  Buffer<Edge> edges;
  Buffer<uint32_t> words;
};

inline BulkResults bulk;

}  // namespace gs::bindings
