// Sight stops at an opaque cell or edge, and between two that touch at a corner. It may graze the corner of
// one. All points must be on the grid.
#pragma once

#include <optional>

#include "core/vec2.hpp"
#include "grid/grid.hpp"
#include "grid/segment.hpp"

namespace gs {

// A grid as sight meets it. No cell of the buildings at either end stops it.
struct Sight {
  // NOLINTNEXTLINE(google-explicit-constructor): most sight has no buildings.
  Sight(const Grid& grid, const CellBox& from = kNoCells, const CellBox& to = kNoCells)
      : grid(grid), from(from), to(to) {}

  bool isOpaque(Cell cell) const { return grid.isOpaque(cell) && !from.contains(cell) && !to.contains(cell); }

  const Grid& grid;
  CellBox from;
  CellBox to;
};

// A quarter of the squares around an eye, or a sixth of the hexes. Ring r has the places -r to r of squares,
// and 0 to r of hexes, and the line to a cell has the slope place / ring.
struct Wedge {
  Wedge(Lattice lattice, Cell eye, size_t number);

  Cell cellAt(int32_t ring, int32_t place) const {
    return lattice.cellAt({eye.x + ring * out.x + place * aside.x, eye.y + ring * out.y + place * aside.y});
  }

  Lattice lattice;
  // Points of the lattice.
  Cell eye;
  Cell out;
  Cell aside;
};

// Symmetric. It ignores the cells of its two ends. On hexes it joins their centres.
bool hasLineOfSight(const Sight& sight, FinePoint from, FinePoint to);

inline bool hasLineOfSight(const Sight& sight, Cell from, Cell to) {
  return hasLineOfSight(sight, FinePoint::centreOf(from), FinePoint::centreOf(to));
}

// The share of a line over squares at which sight is first stopped, from the share `least` on, or 1.
double shareInSight(const Sight& sight, Vec2 from, Vec2 to, double least);

struct RayHit {
  double x;
  double y;
  double distance;
  Cell cell;
  Cell normal;  // the side of the cell that was hit; (0, 0) when the ray starts inside it
};

// Where the segment first meets something opaque, the cells of its ends included. Only for squares.
std::optional<RayHit> castRay(const Grid& grid, double fromX, double fromY, double toX, double toY);

}  // namespace gs
