#pragma once

#include "grid/walkable.hpp"

namespace gs {

// The open cells at the convex corners of walls, which are the only places where a cheapest path has to bend.
class CornerMap {
 public:
  struct Edge {
    uint32_t corner;
    uint32_t length;  // in the units of waypoints.hpp
  };

  // False when out of memory.
  [[nodiscard]] bool build(const Walkable& walkable, bool diagonals);

  CellLayout layout() const { return walkable_->layout(); }
  bool diagonals() const { return diagonals_; }
  // Corners are numbered in row order.
  std::span<const Cell> cells() const { return cells_.span(); }
  bool isCorner(Cell cell) const { return rowStops_.test(cell.x, cell.y) && walkable_->isOpen(cell); }
  uint32_t numberOf(Cell corner) const;
  size_t bytesHeld() const;

  // Appends the corners that an open cell reaches directly: with no wall or other corner on any of the routes
  // that would be cheapest on open ground. False when out of memory.
  [[nodiscard]] bool appendEdges(Cell from, Buffer<Edge>& edges) const;

 private:
  class EdgeFinder;

  const Walkable* walkable_ = nullptr;
  bool diagonals_ = false;
  BitBoard rowStops_;  // walls and corners
  BitBoard columnStops_;
  Buffer<uint32_t> cornersBefore_;  // for each word of rowStops_
  Buffer<Cell> cells_;
};

}  // namespace gs
