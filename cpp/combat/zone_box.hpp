// The boundary rule of zone.hpp, for a target that is a rectangle along the axes.
#pragma once

#include <algorithm>

#include "combat/shape.hpp"

namespace gs {

// Its outline is part of it.
struct Box {
  Vec2 nearestTo(Vec2 point) const {
    return {std::min(std::max(point.x, min.x), max.x), std::min(std::max(point.y, min.y), max.y)};
  }

  Vec2 min;
  Vec2 max;
};

// A box is in a zone when some point of it is or, with a margin, some point that near to it.
Zone zoneOfBox(const Shape& shape, const Pose& attacker, const Box& box, float margin = 0);

}  // namespace gs
