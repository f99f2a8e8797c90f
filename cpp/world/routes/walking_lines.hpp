#pragma once

#include <limits>

#include "grid/segment.hpp"
#include "path/any_angle.hpp"
#include "world/collider.hpp"
#include "world/tuning.hpp"

namespace gs {

// What straight walks cost a body, which pays for each cell by the length that it walks in it.
class WalkingLines final : public LineCosts {
 public:
  WalkingLines(const Collider& collider, bool even) : collider_(collider), even_(even) {}

  // Nothing if the walk touches a wall.
  std::optional<float> walk(Vec2 from, Vec2 to) {
    const Vec2 offset = to - from;
    float paid = 0;
    float share = 0;
    const bool clear =
        walkSegment(FinePoint::at(from.x, from.y), FinePoint::at(to.x, to.y), [&](Cell cell, Cell next) {
          ++cellsVisited;
          if (!even_) {
            const float crossed = cell.x != next.x
                                      ? (static_cast<float>(std::max(cell.x, next.x)) - from.x) / offset.x
                                      : (static_cast<float>(std::max(cell.y, next.y)) - from.y) / offset.y;
            paid += std::max(crossed - share, 0.0F) * collider_.costAt(cell);
            share = std::clamp(crossed, share, 1.0F);
          }
          return collider_.allows(cell, next);
        });
    if (!clear) return std::nullopt;
    return (paid + (1 - share) * collider_.costAt(cellOf(to))) * length(offset);
  }

  std::optional<double> between(Cell from, Cell to) override {
    const std::optional<float> cost = walk(centreOf(from), centreOf(to));
    if (!cost) return std::nullopt;
    // A path pays for all of its last cell and none of its first, where a walk pays for half of each.
    return *cost / tuning::kSameCost + (collider_.costAt(to) - collider_.costAt(from)) / 2;
  }

  int64_t cellsVisited = 0;

 private:
  const Collider& collider_;
  bool even_;
};

}  // namespace gs
