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
        if (zoneOf(shape, threat.pose, centre, radius) != Zone::kAttack) continue;
        if (needsSight && !hasLineOfSight(grid, eye, FinePoint::centreOf({x, y}))) continue;
        ++coverage.attackers[y * grid.width() + x];
        coverage.damage[y * grid.width() + x] += threat.damageRate;
      }
    }
  }
}

}  // namespace gs
