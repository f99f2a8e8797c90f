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

// A target with a radius is a disc, which is in a zone when some point of it is.
Zone zoneOf(const Shape& shape, const Pose& attacker, Vec2 target, float radius = 0);

// A sphere, a cone, or a rect with no top or bottom.
Zone zoneOf3D(const Shape& shape, const Pose3D& attacker, Vec3 target);

}  // namespace gs
