#include "analysis/coverage.hpp"

#include "combat/zone.hpp"
#include "grid/sight.hpp"

namespace gs {
namespace {

// Generous, since zoneOf decides. Every shape lies within its reach plus, for a rect, its half width.
CellBox boxAround(const Threat& threat, float radius) {
  const ShapeSpec& shape = threat.shape;
  const double reach = double{shape.reach} + radius + (shape.kind == ShapeKind::kRect ? shape.spread : 0);
  const auto cellAt = [&](double offset) {
    const Vec2 at = threat.pose.position;
    return Cell{static_cast<int32_t>(at.x + offset), static_cast<int32_t>(at.y + offset)};
  };
  return {cellAt(-reach), cellAt(reach)};
}

// The share of the time for which a body is in the attack zone.
float shareOf(const Threat& threat, const Shape& shape, Vec2 centre, float radius) {
  const auto hitsFacing = [&](Vec2 forward) {
    return zoneOf(shape, {threat.pose.position, forward}, centre, radius) == Zone::kAttack ? 1.0F : 0.0F;
  };
  const Vec2 toward = centre - threat.pose.position;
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

}  // namespace

void addCoverage(const Grid& grid, std::span<const Threat> threats, float radius, Coverage coverage) {
  for (const Threat& threat : threats) {
    Shape shape(threat.shape);
    shape.warnReach = shape.reach;
    const CellBox box = boxAround(threat, radius).clippedTo(grid.layout().bounds());
    const bool needsSight = threat.needsSight != 0;
    const Vec2 at = needsSight ? threat.pose.position : Vec2{};
    const FinePoint eye = FinePoint::at(at.x, at.y);
    for (int32_t y = box.min.y; y <= box.max.y; ++y) {
      for (int32_t x = box.min.x; x <= box.max.x; ++x) {
        const Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
        const float share = shareOf(threat, shape, centre, radius);
        if (share == 0) continue;
        if (needsSight && !hasLineOfSight(grid, eye, FinePoint::centreOf({x, y}))) continue;
        ++coverage.attackers[y * grid.width() + x];
        coverage.damage[y * grid.width() + x] += threat.damageRate * share;
      }
    }
  }
}

}  // namespace gs
