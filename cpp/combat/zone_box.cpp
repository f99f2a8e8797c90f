// As in zone.cpp, lengths are compared as squares in doubles, so that a box on an edge is exactly on it.
#include "combat/zone_box.hpp"

#include <array>
#include <cmath>

#include "combat/squares.hpp"
#include "combat/zone.hpp"

namespace gs {
namespace {

using namespace squares;

struct Point {
  double x;
  double y;
};

// A box as its attacker sees it.
struct View {
  // Both are too large by the length of `forward`.
  double ahead(Point point) const { return point.x * forward.x + point.y * forward.y; }
  double side(Point point) const { return point.y * forward.x - point.x * forward.y; }
  double scale() const { return square(forward.x) + square(forward.y); }
  std::array<Point, 4> corners() const { return {low, high, {low.x, high.y}, {high.x, low.y}}; }
  View mirrored() const { return {{low.x, -high.y}, {high.x, -low.y}, {forward.x, -forward.y}}; }
  View transposed() const { return {{low.y, low.x}, {high.y, high.x}, {forward.y, forward.x}}; }

  Point low;
  Point high;
  Point forward;
};

// A convex part of the box meets a ring if some point of it is near enough, and some point far enough.
struct RingTest {
  void addPoint(Point point) {
    const double squared = square(point.x) + square(point.y);
    isNear |= squared <= square(outer);
    isFar |= squared >= square(inner);
  }

  // The stretch of the box that lies on the ray which is turned from forward by an edge.
  void addRay(const View& view, const SectorEdge& edge) {
    const auto [x, y] = view.forward;
    const double mixed = 2 * x * y * edge.cos * edge.sin;
    const Point way{x * edge.cos - y * edge.sin, x * edge.sin + y * edge.cos};
    const Point squares{square(x) * edge.cosSquared + square(y) * edge.sinSquared - mixed,
                        square(x) * edge.sinSquared + square(y) * edge.cosSquared + mixed};
    const double scale = view.scale() * (edge.cosSquared + edge.sinSquared);
    // Turned over so that the ray rises along both axes.
    const Point low{way.x < 0 ? -view.high.x : view.low.x, way.y < 0 ? -view.high.y : view.low.y};
    const Point high{way.x < 0 ? -view.low.x : view.high.x, way.y < 0 ? -view.low.y : view.high.y};
    if (high.x < 0 || high.y < 0 || low.x * std::abs(way.y) > high.y * std::abs(way.x) ||
        low.y * std::abs(way.x) > high.x * std::abs(way.y)) {
      return;
    }
    isNear |= signedSquare(low.x) * scale <= square(outer) * std::max(squares.x, 0.0) &&
              signedSquare(low.y) * scale <= square(outer) * std::max(squares.y, 0.0);
    isFar |= square(high.x) * scale >= square(inner) * squares.x &&
             square(high.y) * scale >= square(inner) * squares.y;
  }

  double inner;
  double outer;
  bool isNear = false;
  bool isFar = false;
};

// A circle, or the half of a sector that lies to one side of forward, whose wedge is convex.
bool touchesRound(const View& view, const Shape& shape, double outer) {
  const SectorEdge& edge = shape.edge;
  const bool isSector = shape.kind == ShapeKind::kSector;
  RingTest ring{shape.minRadius, outer};
  const auto add = [&](Point point) {
    const double side = view.side(point);
    if (!isSector || (side >= 0 && isInWedge(view.ahead(point), square(side), edge))) ring.addPoint(point);
  };
  add({std::clamp(0.0, view.low.x, view.high.x), std::clamp(0.0, view.low.y, view.high.y)});
  for (const Point corner : view.corners()) add(corner);
  if (isSector) {
    ring.addRay(view, {});
    ring.addRay(view, edge);
  }
  return ring.isNear && ring.isFar;
}

// Whether a rect reaches strictly beyond the box's low side in y. Its corners do not belong to it.
bool passesLowSide(const View& view, double halfWidth, double length) {
  const double farthest = std::max(length * view.forward.y, 0.0) + halfWidth * std::abs(view.forward.x);
  return square(farthest) > signedSquare(view.low.y) * view.scale();
}

// By separating axes: the rect's, and then the box's unless they are the same.
bool touchesRect(const View& view, double halfWidth, double length) {
  uint32_t passed = 0;
  for (const Point corner : view.corners()) {
    const double ahead = signedSquare(view.ahead(corner));
    const double side = signedSquare(view.side(corner));
    const double widest = square(halfWidth) * view.scale();
    passed |= uint32_t{ahead > 0} | uint32_t{ahead <= square(length) * view.scale()} << 1 |
              uint32_t{side < widest} << 2 | uint32_t{side > -widest} << 3;
  }
  if (halfWidth == 0 || length == 0 || passed != 15) return false;
  if (view.forward.x == 0 || view.forward.y == 0) return true;
  View turned = view;
  for (int sides = 0; sides < 4; ++sides, turned = turned.transposed().mirrored()) {
    if (!passesLowSide(turned, halfWidth, length)) return false;
  }
  return true;
}

bool touches(const View& view, const Shape& shape, double reach) {
  if (shape.kind == ShapeKind::kRect) return touchesRect(view, shape.spread, reach);
  return touchesRound(view, shape, reach) ||
         (shape.kind == ShapeKind::kSector && touchesRound(view.mirrored(), shape, reach));
}

Zone zoneOfWidened(const Shape& shape, const Pose& attacker, const Box& box, Point wider) {
  const Point at{attacker.position.x, attacker.position.y};
  const View view{{box.min.x - at.x - wider.x, box.min.y - at.y - wider.y},
                  {box.max.x - at.x + wider.x, box.max.y - at.y + wider.y},
                  {attacker.forward.x, attacker.forward.y}};
  if (touches(view, shape, shape.reach)) return Zone::kAttack;
  return shape.warnReach > shape.reach && touches(view, shape, shape.warnReach) ? Zone::kWarn
                                                                                : Zone::kOutside;
}

}  // namespace

Zone zoneOfBox(const Shape& shape, const Pose& attacker, const Box& box, float margin) {
  Zone zone = zoneOfWidened(shape, attacker, box, {margin, 0});
  if (margin == 0) return zone;
  zone = std::max(zone, zoneOfWidened(shape, attacker, box, {0, margin}));
  for (const Vec2 corner : {box.min, box.max, Vec2{box.min.x, box.max.y}, Vec2{box.max.x, box.min.y}})
    zone = std::max(zone, zoneOf(shape, attacker, corner, margin));
  return zone;
}

}  // namespace gs
