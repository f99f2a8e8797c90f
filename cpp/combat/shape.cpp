#include "combat/shape.hpp"

#include <algorithm>
#include <cmath>

#include "core/trig.hpp"

namespace gs {
namespace {

SectorEdge edgeAt(double degrees) {
  struct Exact {
    uint8_t degrees, cosSquared, sinSquared;
  };
  static constexpr Exact kExact[] = {{0, 1, 0}, {30, 3, 1}, {45, 1, 1}, {60, 1, 3}, {90, 0, 1}};
  for (const Exact exact : kExact) {
    if (degrees != exact.degrees && degrees != 180 - exact.degrees) continue;
    const double cosSquared = exact.cosSquared;
    const double sinSquared = exact.sinSquared;
    return {(degrees > 90 ? -1 : 1) * std::sqrt(cosSquared), std::sqrt(sinSquared), cosSquared, sinSquared};
  }
  const auto [cos, sin] = rotationOf(degrees);
  return {cos, sin, cos * cos, sin * sin};
}

}  // namespace

bool ShapeSpec::valid() const {
  return kind <= ShapeKind::kRect && minRadius >= 0 && minRadius <= reach && reach <= warnReach &&
         warnReach <= kMaxCoordinate && spread >= 0 &&
         spread <= (kind == ShapeKind::kSector ? 360 : kMaxCoordinate);
}

Shape::Shape(const ShapeSpec& spec) : ShapeSpec(spec) {
  if (kind == ShapeKind::kSector && spread == 360) kind = ShapeKind::kCircle;
  if (kind == ShapeKind::kSector) edge = edgeAt(spread / 2.0);
  const Vec2 unitEdge = normalized({static_cast<float>(edge.cos), static_cast<float>(edge.sin)});
  const float halfWidth = kind == ShapeKind::kRect ? spread : 0;
  width = 2 * warnReach;
  if (kind == ShapeKind::kRect) width = length({warnReach, 2 * halfWidth});
  if (kind == ShapeKind::kSector && spread < 180) width = warnReach * std::max(1.0F, 2 * unitEdge.y);
  constexpr float kUnderflow = 1e-18F;  // Covers distances whose squares are too small for a float.
  lanes.outline =
      simd::F32x4{unitEdge.x, unitEdge.y, minRadius > 0 ? minRadius : -4 * kMaxCoordinate, halfWidth};
  lanes.sizes =
      simd::F32x4{reach, warnReach, minRadius, (warnReach + halfWidth) * kRelativeError + kUnderflow};
}

void Shape::setHalfHeight(float half) {
  halfHeight = half;
  // A tall box mostly stands upright, where its height takes no room in the index.
  if (half < kNoTop) width = length({width, std::min(2 * half, width)});
}

}  // namespace gs
