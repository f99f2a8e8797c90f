#include "analysis/coverage.hpp"

#include <cmath>

#include "combat/zone.hpp"
#include "grid/sight.hpp"

namespace gs {
namespace {

// Generous, since zoneOf decides. Every shape lies within its reach plus, for a rect, its half width.
CellBox boxAround(const Threat& threat, float radius, Lattice lattice) {
  const ShapeSpec& shape = threat.shape;
  double reach = double{shape.reach} + radius + (shape.kind == ShapeKind::kRect ? shape.spread : 0);
  // Lines of hexes are less than a cell apart.
  if (lattice.isHex()) reach = reach * 1.2 + 2;
  const auto cellAt = [&](double offset) {
    const Vec2 at = threat.pose.position;
    return Cell{static_cast<int32_t>(at.x + offset), static_cast<int32_t>(at.y + offset)};
  };
  return {cellAt(-reach), cellAt(reach)};
}

// From one hex to another. For a round shape, it is as long as the steps between them.
Vec2 offsetOnHexes(Lattice lattice, Cell from, Cell to, ShapeKind kind) {
  const Cell points = lattice.pointOf(to) - lattice.pointOf(from);
  const double along = points.x / 2.0;
  const double across = points.y * std::numbers::sqrt3 / 2;
  const double scale = kind == ShapeKind::kRect || from == to
                           ? 1
                           : lattice.hexDistance(from, to) / std::sqrt(along * along + across * across);
  const Vec2 offset{static_cast<float>(along * scale), static_cast<float>(across * scale)};
  return lattice.shiftsColumns() ? Vec2{offset.y, offset.x} : offset;
}

// Many centres of hexes lie on a shape's outline, where rounding must not decide. Only a rect's far edge is
// part of it, and all of a round shape's outline is.
Zone zoneOnHexes(const Shape& shape, Vec2 forward, Vec2 offset, float radius) {
  const float hair = length(offset) * 1e-6F;
  if (shape.kind != ShapeKind::kRect) return zoneOf(shape, {{}, forward}, offset, radius + hair);
  const Vec2 ahead = normalized(forward);
  return zoneOf(shape, {}, {dot(ahead, offset) - hair, std::abs(cross(ahead, offset)) + hair}, radius);
}

// The share of the time for which a body is in the attack zone.
template <class ZoneFacing>
float shareOf(const Threat& threat, const Shape& shape, Vec2 toward, const ZoneFacing& zoneFacing) {
  const auto hitsFacing = [&](Vec2 forward) { return zoneFacing(forward) == Zone::kAttack ? 1.0F : 0.0F; };
  if (threat.facing == Facing::kFixed || toward == Vec2{}) return hitsFacing(threat.pose.forward);
  const float headOn = hitsFacing(toward);
  if (threat.facing == Facing::kFollowsTarget || shape.kind == ShapeKind::kCircle) return headOn;
  // Only a rect reaches farther with its corners.
  if (headOn == 0 && shape.kind != ShapeKind::kRect) return 0;
  // Shapes are symmetric, so half a turn is enough. Its first heading, straight at the body, stands for half
  // a step.
  constexpr int kHeadings = 90;
  constexpr Vec2 kStep{0.99939083F, 0.0348995F};  // 2°
  float hits = headOn / 2;
  Vec2 forward = toward;
  for (int step = 1; step <= kHeadings; ++step) {
    forward = forward * kStep.x + Vec2{-forward.y, forward.x} * kStep.y;
    hits += hitsFacing(forward) / (step == kHeadings ? 2.0F : 1.0F);
  }
  return hits / kHeadings;
}

// Calls visit(cell, share), in row order, for each cell at whose centre the threat reaches a body.
template <class Visit>
void forCoveredCells(const Grid& grid, const Threat& threat, float radius, const Visit& visit) {
  Shape shape(threat.shape);
  shape.warnReach = shape.reach;
  const Lattice lattice = grid.lattice();
  const Vec2 at = threat.pose.position;
  const Cell home{static_cast<int32_t>(std::floor(at.x)), static_cast<int32_t>(std::floor(at.y))};
  const FinePoint eye = threat.needsSight != 0 ? FinePoint::at(at.x, at.y) : FinePoint{};
  forCellsIn(boxAround(threat, radius, lattice).clippedTo(grid.layout().bounds()), [&](Cell cell) {
    const Vec2 centre{static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F};
    const Vec2 toward = lattice.isHex() ? offsetOnHexes(lattice, home, cell, shape.kind) : centre - at;
    const float share = shareOf(threat, shape, toward, [&](Vec2 forward) {
      return lattice.isHex() ? zoneOnHexes(shape, forward, toward, radius)
                             : zoneOf(shape, {at, forward}, centre, radius);
    });
    if (share != 0 && (threat.needsSight == 0 || hasLineOfSight(grid, eye, FinePoint::centreOf(cell))))
      visit(cell, share);
  });
}

}  // namespace

void addCoverage(const Grid& grid, std::span<const Threat> threats, float radius, Coverage coverage) {
  for (const Threat& threat : threats) {
    forCoveredCells(grid, threat, radius, [&](Cell cell, float share) {
      ++coverage.attackers[cell.y * grid.width() + cell.x];
      coverage.damage[cell.y * grid.width() + cell.x] += threat.damageRate * share;
    });
  }
}

bool listCellsIn(const Grid& grid, const Threat& threat, Buffer<Cell>& cells) {
  bool complete = true;
  cells.clear();
  forCoveredCells(grid, threat, 0,
                  [&](Cell cell, float /*share*/) { complete = complete && cells.push(cell); });
  return complete;
}

}  // namespace gs
