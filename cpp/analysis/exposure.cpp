#include "analysis/exposure.hpp"

#include <algorithm>
#include <cmath>

#include "grid/segment.hpp"

namespace gs {

Exposure exposureAlong(std::span<const Leg> legs, Coverage coverage, int32_t width) {
  Exposure total;
  for (const Leg& leg : legs) {
    const Cell span = leg.to - leg.from;
    const double length = std::sqrt(span.x * span.x + span.y * span.y);
    double walked = 0;
    const auto leave = [&](Cell cell, double share) {
      const double inside = length * (share - walked);
      const int32_t index = cell.y * width + cell.x;
      if (coverage.attackers[index] != 0) total.underFire += inside;
      total.damage += inside * coverage.damage[index];
      walked = share;
    };
    walkSegment(FinePoint::centreOf(leg.from), FinePoint::centreOf(leg.to), [&](Cell cell, Cell next) {
      // The edge between two cells is halfway between their centres.
      const Cell twiceToEdge = (cell - leg.from) + (next - leg.from);
      leave(cell, cell.x != next.x ? twiceToEdge.x / (2.0 * span.x) : twiceToEdge.y / (2.0 * span.y));
      return true;
    });
    leave(leg.to, 1);
    total.length += length;
  }
  return total;
}

void addThreatToCosts(Grid& grid, float* damage, double weight) {
  float* entry = damage;
  for (int32_t y = 0; y < grid.height(); ++y) {
    for (int32_t x = 0; x < grid.width(); ++x, ++entry) {
      const float cost = grid.cost({x, y});
      *entry =
          cost == kBlocked ? cost : static_cast<float>(std::min(cost + weight * *entry, double{kMaxCost}));
    }
  }
  grid.setCosts(grid.layout().bounds(), damage);
}

}  // namespace gs
