#include "grid/sight.hpp"

#include <cmath>

namespace gs {
namespace {

bool isSealedCorner(const Grid& grid, Cell from, Cell to) {
  return from.x != to.x && from.y != to.y && grid.isOpaque({from.x, to.y}) && grid.isOpaque({to.x, from.y});
}

}  // namespace

bool hasLineOfSight(const Grid& grid, FinePoint from, FinePoint to) {
  return walkSegment(from, to, [&grid, last = to.cell()](Cell cell, Cell next) {
    return !isSealedCorner(grid, cell, next) && (next == last || !grid.isOpaque(next));
  });
}

std::optional<RayHit> castRay(const Grid& grid, double fromX, double fromY, double toX, double toY) {
  const FinePoint from = FinePoint::at(fromX, fromY);
  if (grid.isOpaque(from.cell())) return RayHit{fromX, fromY, 0, from.cell(), {0, 0}};

  Cell before;
  Cell hit;
  const bool clear = walkSegment(from, FinePoint::at(toX, toY), [&](Cell cell, Cell next) {
    before = cell;
    hit = isSealedCorner(grid, cell, next) ? Cell{next.x, cell.y} : next;
    return !grid.isOpaque(hit);
  });
  if (clear) return std::nullopt;

  const double dx = toX - fromX;
  const double dy = toY - fromY;
  const double share =
      before.x != hit.x ? (std::max(before.x, hit.x) - fromX) / dx : (std::max(before.y, hit.y) - fromY) / dy;
  return RayHit{fromX + dx * share, fromY + dy * share, std::sqrt(dx * dx + dy * dy) * share, hit,
                before - hit};
}

}  // namespace gs
