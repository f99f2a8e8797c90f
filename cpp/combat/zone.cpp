// Lengths are compared as squares, scaled by |forward|², in doubles, so that whole numbers stay whole and a
// target on an edge is exactly on it. Only balls need roots, and those are exact where they are whole.
#include "combat/zone.hpp"

#include <algorithm>
#include <cmath>

#include "combat/squares.hpp"

namespace gs {
namespace {

using namespace squares;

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

// Has the sign of the gap between the target's rim and a point p, from |p|² and p · offset × √scale.
double gapTo(const Offset& target, double pointSquared, double scaledDot, double scale) {
  const double squares = target.distanceSquared + pointSquared - square(target.radius);
  return signedSquare(squares) * scale - signedSquare(2 * scaledDot);
}

bool touchesSector(const Offset& target, const Shape& shape, double outer) {
  const SectorEdge& edge = shape.edge;
  const double inner = shape.minRadius;
  if (!touchesRing(target, inner, outer)) return false;
  if (isInWedge(target.ahead, target.sideSquared, edge)) return true;
  if (target.radius == 0) return false;

  // From outside the wedge, the sector's nearest point lies on its straight edge.
  const double scale = target.aheadScale * (edge.cosSquared + edge.sinSquared);
  const double along = target.ahead * edge.cos + target.side * edge.sin;
  for (const double end : {inner, outer}) {
    if (gapTo(target, square(end), end * along, scale) <= 0) return true;
  }
  const double across = target.side * edge.cos - target.ahead * edge.sin;
  // A ray needs no `side`, which for a ball is a rounded root.
  const double acrossSquared = edge.sinSquared == 0 ? target.sideSquared : square(across);
  return signedSquare(along) >= square(inner) * scale && square(along) <= square(outer) * scale &&
         acrossSquared <= square(target.radius) * scale;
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

struct Wide {
  double x, y, z;
};

Wide widened(Vec3 a) { return {a.x, a.y, a.z}; }
double dot(const Wide& a, const Wide& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Wide cross(const Wide& a, const Wide& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// What a box needs besides the Offset of a target's centre.
struct BoxOffset {
  double side;    // Signed, since a skewed box is not symmetric.
  double height;  // Too large by the root of its scale.
  double heightScale;
  double skew;  // forward · right
  double radius;
};

// Like a rect, a box has only its far face, less that face's edges.
bool touchesBox(const Offset& centre, const BoxOffset& target, const Shape& shape, double reach) {
  if (shape.spread == 0 || reach == 0 || shape.halfHeight == 0) return false;
  const bool level =
      shape.halfHeight == kNoTop || square(target.height) < square(shape.halfHeight) * target.heightScale;
  if (level && touchesRect(centre, shape.spread, reach)) return true;
  if (target.radius == 0) return false;

  // From here on, lengths are too large by |forward| |right|.
  const double unit = std::sqrt(centre.aheadScale * centre.sideScale);
  const double cos = target.skew / unit;
  const double sinSquared = target.heightScale / (centre.aheadScale * centre.sideScale);
  const double ahead = centre.ahead * std::sqrt(centre.sideScale);
  const double side = target.side * std::sqrt(centre.aheadScale);
  const double halfWidth = shape.spread * unit;
  const auto pastEnds = [&](double at) { return at - std::clamp(at, 0.0, reach * unit); };
  const auto pastSides = [&](double at) { return at - std::clamp(at, -halfWidth, halfWidth); };
  const double pastEnd = pastEnds(ahead);
  const double pastSide = pastSides(side);
  const double foot = side - cos * pastEnd;
  const double pastTop =
      level ? 0 : std::abs(target.height) / std::sqrt(sinSquared) - shape.halfHeight * unit;
  const double room = square(target.radius * unit) - square(pastTop);
  if (level && pastEnd > 0 && std::abs(foot) < halfWidth) return square(pastEnd) <= room;

  // Seen from above the box is a parallelogram. The ball must reach an end or a side that it lies beyond.
  const auto reaches = [&](double across, double along) {
    return square(across) + (along == 0 ? 0 : square(along) / sinSquared) < room;
  };
  if (pastSide != 0 && reaches(pastSide, pastEnds(ahead - cos * pastSide))) return true;
  return (pastEnd != 0 || pastSide == 0) && reaches(pastEnd, pastSides(foot));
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

Zone zoneOf3D(const Shape& shape, const Pose3D& attacker, Vec3 target, float radius) {
  const Vec3 from = attacker.position;
  const Wide offset{double{target.x} - from.x, double{target.y} - from.y, double{target.z} - from.z};
  const Wide forward = widened(attacker.forward);
  const Wide across = cross(offset, forward);
  const double sideSquared = dot(across, across);
  const double scale = dot(forward, forward);
  // A cone is a sector in the plane through its axis and the target.
  Offset seen{
      dot(offset, offset), dot(offset, forward), std::sqrt(sideSquared), sideSquared, scale, scale, radius};
  if (shape.kind != ShapeKind::kRect) return zoneAt(seen, shape);

  const Wide right = widened(attacker.right);
  const Wide up = cross(forward, right);
  const BoxOffset boxed{dot(offset, right), dot(offset, up), dot(up, up), dot(forward, right), radius};
  seen.sideSquared = square(boxed.side);
  seen.sideScale = dot(right, right);
  seen.radius = 0;
  if (touchesBox(seen, boxed, shape, shape.reach)) return Zone::kAttack;
  return touchesBox(seen, boxed, shape, shape.warnReach) ? Zone::kWarn : Zone::kOutside;
}

bool hasUp(const Vec3& forward, const Vec3& right) {
  const Wide up = cross(widened(forward), widened(right));
  return dot(up, up) > 0;
}

}  // namespace gs
