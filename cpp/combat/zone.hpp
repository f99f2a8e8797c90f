// The one boundary rule. Whatever lies near an edge, in the index and the world too, is decided here.
#pragma once

#include "combat/shape.hpp"

namespace gs {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;
};

struct Pose3D {
  Vec3 position;
  Vec3 forward;
  Vec3 right;
};

// The same for many attackers. Those whose shapes need no forward or right may have none.
struct Poses3D {
  const Vec3* positions = nullptr;
  const Vec3* forwards = nullptr;
  const Vec3* rights = nullptr;

  Pose3D of(uint32_t at, ShapeKind kind) const {
    return {positions[at], kind != ShapeKind::kCircle ? forwards[at] : Vec3{},
            kind == ShapeKind::kRect ? rights[at] : Vec3{}};
  }
};

// A target with a radius is a disc, which is in a zone when some point of it is.
Zone zoneOf(const Shape& shape, const Pose& attacker, Vec2 target, float radius = 0);

// A sphere, a cone or a box, and a point or a ball. A box's ends are square to `forward`, its sides to
// `right`, and its top and bottom to their cross product.
Zone zoneOf3D(const Shape& shape, const Pose3D& attacker, Vec3 target, float radius = 0);

// Whether `forward` and `right` are not parallel, which a box with a top needs.
bool hasUp(const Vec3& forward, const Vec3& right);

}  // namespace gs
