// Nothing here divides or takes a root. Lengths are compared as squares, scaled by |forward|², in doubles,
// so that whole numbers stay whole and a target on an edge is exactly on it.
#include "combat/zone.hpp"

#include <cmath>

namespace gs {
namespace {

double square(double value) { return value * value; }

// Keeps order, so both sides of any comparison can be squared.
double signedSquare(double value) { return value * std::abs(value); }

// A target as its attacker sees it. `ahead` and `side` are too large by the roots of their scales.
struct Offset {
  double distanceSquared;
  double ahead;
  double side;  // Never negative: every shape is symmetric.
  double sideSquared;
  double aheadScale;
  double sideScale;
  double radius;
};

bool touchesRing(const Offset& target, double inner, double outer) {
  return target.distanceSquared <= square(outer + target.radius) &&
         target.distanceSquared >= signedSquare(inner - target.radius);
}

bool centreInWedge(const Offset& target, const SectorEdge& edge) {
  if (edge.sinSquared == 0 && target.ahead < 0) return false;
  return target.sideSquared * std::copysign(edge.cosSquared, edge.cos) <=
         signedSquare(target.ahead) * edge.sinSquared;
}

// Has the sign of the gap between the target's rim and a point p, from |p|² and p · offset × √scale.
double gapTo(const Offset& target, double pointSquared, double scaledDot, double scale) {
  const double squares = target.distanceSquared + pointSquared - square(target.radius);
  return signedSquare(squares) * scale - signedSquare(2 * scaledDot);
}

bool touchesSector(const Offset& target, const Shape& shape, double outer) {
  const SectorEdge& edge = shape.edge;
  const double inner = shape.minRadius;
  if (!touchesRing(target, inner, outer)) return false;
  if (centreInWedge(target, edge)) return true;
  if (target.radius == 0) return false;

  // From outside the wedge, the sector's nearest point lies on its straight edge.
  const double scale = target.aheadScale * (edge.cosSquared + edge.sinSquared);
  const double along = target.ahead * edge.cos + target.side * edge.sin;
  for (const double end : {inner, outer}) {
    if (gapTo(target, square(end), end * along, scale) <= 0) return true;
  }
  const double across = target.side * edge.cos - target.ahead * edge.sin;
  return signedSquare(along) >= square(inner) * scale && square(along) <= square(outer) * scale &&
         square(across) <= square(target.radius) * scale;
}

// Of a rect's outline only the far edge, less its corners, belongs to it.
bool touchesRect(const Offset& target, double halfWidth, double length) {
  if (halfWidth == 0 || length == 0) return false;
  const double ahead = signedSquare(target.ahead);
  const auto within = [&](double depth) {
    return ahead > -square(depth) * target.aheadScale && ahead <= square(length + depth) * target.aheadScale;
  };
  if (target.sideSquared < square(halfWidth) * target.sideScale) return within(target.radius);
  if (target.radius == 0) return false;
  if (within(0)) return target.sideSquared < square(halfWidth + target.radius) * target.sideScale;
  const double corner = ahead > 0 ? length : 0;
  const double scaledDot = corner * target.ahead + halfWidth * target.side;
  return gapTo(target, square(corner) + square(halfWidth), scaledDot, target.aheadScale) < 0;
}

bool touches(const Offset& target, const Shape& shape, double reach) {
  if (shape.kind == ShapeKind::kCircle) return touchesRing(target, shape.minRadius, reach);
  if (shape.kind == ShapeKind::kSector) return touchesSector(target, shape, reach);
  return touchesRect(target, shape.spread, reach);
}

Zone zoneAt(const Offset& target, const Shape& shape) {
  if (touches(target, shape, shape.reach)) return Zone::kAttack;
  return shape.warnReach > shape.reach && touches(target, shape, shape.warnReach) ? Zone::kWarn
                                                                                  : Zone::kOutside;
}

}  // namespace

Zone zoneOf(const Shape& shape, const Pose& attacker, Vec2 target, float radius) {
  const double x = double{target.x} - attacker.position.x;
  const double y = double{target.y} - attacker.position.y;
  const double forwardX = attacker.forward.x;
  const double forwardY = attacker.forward.y;
  const double side = std::abs(y * forwardX - x * forwardY);
  const double scale = square(forwardX) + square(forwardY);
  return zoneAt({x * x + y * y, x * forwardX + y * forwardY, side, square(side), scale, scale, radius},
                shape);
}

Zone zoneOf3D(const Shape& shape, const Pose3D& attacker, Vec3 target) {
  const double x = double{target.x} - attacker.position.x;
  const double y = double{target.y} - attacker.position.y;
  const double z = double{target.z} - attacker.position.z;
  const auto along = [&](Vec3 axis) { return x * axis.x + y * axis.y + z * axis.z; };
  const auto scaleOf = [](Vec3 axis) { return square(axis.x) + square(axis.y) + square(axis.z); };
  const Vec3 forward = attacker.forward;
  const double sideSquared = shape.kind == ShapeKind::kRect ? square(along(attacker.right))
                                                            : square(y * forward.z - z * forward.y) +
                                                                  square(z * forward.x - x * forward.z) +
                                                                  square(x * forward.y - y * forward.x);
  return zoneAt({.distanceSquared = x * x + y * y + z * z,
                 .ahead = along(forward),
                 .side = 0,  // Only discs need it.
                 .sideSquared = sideSquared,
                 .aheadScale = scaleOf(forward),
                 .sideScale = scaleOf(attacker.right),
                 .radius = 0},
                shape);
}

}  // namespace gs
