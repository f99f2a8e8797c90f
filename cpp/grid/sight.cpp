#include "grid/sight.hpp"

#include <cmath>

namespace gs {
namespace {

// Whether sight gets from a square to the next, whatever that one holds.
template <bool kHasEdges>
bool passes(const Sight& sight, Cell from, Cell to) {
  const auto crosses = [&](Cell a, Cell b) { return !kHasEdges || !sight.grid.isOpaqueBetween(a, b); };
  const auto goesRound = [&](Cell by) { return !sight.isOpaque(by) && crosses(from, by) && crosses(by, to); };
  if (from.x == to.x || from.y == to.y) return crosses(from, to);
  return goesRound({from.x, to.y}) || goesRound({to.x, from.y});
}

template <bool kHasEdges>
bool seesOverSquares(const Sight& sight, FinePoint from, FinePoint to) {
  return walkSegment(from, to, [&sight, last = to.cell()](Cell cell, Cell next) {
    return passes<kHasEdges>(sight, cell, next) && (next == last || !sight.isOpaque(next));
  });
}

// Of a line from (x, y), at which it goes from one cell to the next.
double shareAt(Cell cell, Cell next, double x, double y, double dx, double dy) {
  return cell.x != next.x ? (std::max(cell.x, next.x) - x) / dx : (std::max(cell.y, next.y) - y) / dy;
}

// Walks to `target` of a wedge, a hair to one side of the line. Corners are in thirds of a cell.
bool seesOverHexes(const Grid& grid, const Wedge& wedge, Cell target, int32_t nudge) {
  for (Cell at{0, 0}; at != target;) {
    const auto passesAbove = [&](int32_t out, int32_t aside) {
      return target.y * (3 * at.x + out) + nudge > target.x * (3 * at.y + aside);
    };
    const Cell cell = wedge.cellAt(at.x, at.y);
    at = at + (passesAbove(1, 2)    ? Cell{0, 1}
               : passesAbove(2, 1)  ? Cell{1, 1}
               : passesAbove(1, -1) ? Cell{1, 0}
                                    : Cell{0, -1});
    const Cell next = wedge.cellAt(at.x, at.y);
    if (grid.isOpaqueBetween(cell, next) || (at != target && grid.isOpaque(next))) return false;
  }
  return true;
}

}  // namespace

Wedge::Wedge(Lattice lattice, Cell eye, size_t number) : lattice(lattice), eye(lattice.pointOf(eye)) {
  constexpr std::array<Cell, 4> kAxes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  out = lattice.isHex() ? Lattice::kHexDirections[number] : kAxes[number];
  aside = lattice.isHex() ? Lattice::kHexDirections[(number + 2) % 6] : kAxes[(number + 1) % 4];
}

bool hasLineOfSight(const Sight& sight, FinePoint from, FinePoint to) {
  const Grid& grid = sight.grid;
  if (!grid.lattice().isHex())
    return grid.hasOpaqueEdges() ? seesOverSquares<true>(sight, from, to)
                                 : seesOverSquares<false>(sight, from, to);
  for (size_t number = 0;; ++number) {
    const Wedge wedge(grid.lattice(), from.cell(), number);
    const Cell offset = grid.lattice().pointOf(to.cell()) - wedge.eye;
    const Cell target{(offset.x * wedge.aside.y - offset.y * wedge.aside.x) / 2,
                      (wedge.out.x * offset.y - wedge.out.y * offset.x) / 2};
    if (target.y >= 0 && target.y <= target.x)
      return seesOverHexes(grid, wedge, target, 0) || seesOverHexes(grid, wedge, target, 1);
  }
}

double shareInSight(const Sight& sight, Vec2 from, Vec2 to, double least) {
  const FinePoint end = FinePoint::at(to.x, to.y);
  const bool hasEdges = sight.grid.hasOpaqueEdges();
  double share = 1;
  const bool clear = walkSegment(FinePoint::at(from.x, from.y), end, [&](Cell cell, Cell next) {
    const bool isPlainStep = !hasEdges && (cell.x == next.x || cell.y == next.y);
    if ((isPlainStep || passes<true>(sight, cell, next)) && (next == end.cell() || !sight.isOpaque(next)))
      return true;
    share = shareAt(cell, next, from.x, from.y, double{to.x} - from.x, double{to.y} - from.y);
    return share < least;
  });
  return clear ? 1 : share;
}

std::optional<RayHit> castRay(const Grid& grid, double fromX, double fromY, double toX, double toY) {
  const Sight sight(grid);
  const FinePoint from = FinePoint::at(fromX, fromY);
  if (grid.isOpaque(from.cell())) return RayHit{fromX, fromY, 0, from.cell(), {0, 0}};

  Cell before;
  Cell hit;
  const bool hasEdges = grid.hasOpaqueEdges();
  const bool clear = walkSegment(from, FinePoint::at(toX, toY), [&](Cell cell, Cell next) {
    before = cell;
    hit = next;
    if (hasEdges ? passes<true>(sight, cell, next) : passes<false>(sight, cell, next))
      return !grid.isOpaque(next);
    // At a sealed corner, it is the first thing on the way across that stops the ray.
    const Cell across{next.x, cell.y};
    if (across != cell && across != next)
      (grid.isOpaque(across) || grid.isOpaqueBetween(cell, across) ? hit : before) = across;
    return false;
  });
  if (clear) return std::nullopt;

  const double dx = toX - fromX;
  const double dy = toY - fromY;
  const double share = shareAt(before, hit, fromX, fromY, dx, dy);
  return RayHit{fromX + dx * share, fromY + dy * share, std::sqrt(dx * dx + dy * dy) * share, hit,
                before - hit};
}

}  // namespace gs
