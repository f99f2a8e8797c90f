// Sight stops at an opaque cell, and between two that touch at a corner. It may graze the corner of one.
// All points must be on the grid.
#pragma once

#include <optional>

#include "grid/grid.hpp"
#include "grid/segment.hpp"

namespace gs {

// Symmetric. It ignores the cells of its two ends.
bool hasLineOfSight(const Grid& grid, FinePoint from, FinePoint to);

inline bool hasLineOfSight(const Grid& grid, Cell from, Cell to) {
  return hasLineOfSight(grid, FinePoint::centreOf(from), FinePoint::centreOf(to));
}

struct RayHit {
  double x;
  double y;
  double distance;
  Cell cell;
  Cell normal;  // the side of the cell that was hit; (0, 0) when the ray starts inside it
};

// Where the segment first meets something opaque, the cells of its ends included.
std::optional<RayHit> castRay(const Grid& grid, double fromX, double fromY, double toX, double toY);

}  // namespace gs
