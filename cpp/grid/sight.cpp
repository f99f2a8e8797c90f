#include "grid/sight.hpp"

#include <cmath>

namespace gs {
namespace {

// Whether sight gets from a square to the next, whatever that one holds.
template <bool kHasEdges>
bool passes(const Grid& grid, Cell from, Cell to) {
  const auto crosses = [&](Cell a, Cell b) { return !kHasEdges || !grid.isOpaqueBetween(a, b); };
  const auto goesRound = [&](Cell by) { return !grid.isOpaque(by) && crosses(from, by) && crosses(by, to); };
  if (from.x == to.x || from.y == to.y) return crosses(from, to);
  return goesRound({from.x, to.y}) || goesRound({to.x, from.y});
}

template <bool kHasEdges>
bool seesOverSquares(const Grid& grid, FinePoint from, FinePoint to) {
  return walkSegment(from, to, [&grid, last = to.cell()](Cell cell, Cell next) {
    return passes<kHasEdges>(grid, cell, next) && (next == last || !grid.isOpaque(next));
  });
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

bool hasLineOfSight(const Grid& grid, FinePoint from, FinePoint to) {
  if (!grid.lattice().isHex())
    return grid.hasOpaqueEdges() ? seesOverSquares<true>(grid, from, to)
                                 : seesOverSquares<false>(grid, from, to);
  for (size_t number = 0;; ++number) {
    const Wedge wedge(grid.lattice(), from.cell(), number);
    const Cell offset = grid.lattice().pointOf(to.cell()) - wedge.eye;
    const Cell target{(offset.x * wedge.aside.y - offset.y * wedge.aside.x) / 2,
                      (wedge.out.x * offset.y - wedge.out.y * offset.x) / 2};
    if (target.y >= 0 && target.y <= target.x)
      return seesOverHexes(grid, wedge, target, 0) || seesOverHexes(grid, wedge, target, 1);
  }
}

std::optional<RayHit> castRay(const Grid& grid, double fromX, double fromY, double toX, double toY) {
  const FinePoint from = FinePoint::at(fromX, fromY);
  if (grid.isOpaque(from.cell())) return RayHit{fromX, fromY, 0, from.cell(), {0, 0}};

  Cell before;
  Cell hit;
  const bool hasEdges = grid.hasOpaqueEdges();
  const bool clear = walkSegment(from, FinePoint::at(toX, toY), [&](Cell cell, Cell next) {
    before = cell;
    hit = next;
    if (hasEdges ? passes<true>(grid, cell, next) : passes<false>(grid, cell, next))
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
  const double share =
      before.x != hit.x ? (std::max(before.x, hit.x) - fromX) / dx : (std::max(before.y, hit.y) - fromY) / dy;
  return RayHit{fromX + dx * share, fromY + dy * share, std::sqrt(dx * dx + dy * dy) * share, hit,
                before - hit};
}

}  // namespace gs
