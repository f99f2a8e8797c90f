#include "analysis/exposure.hpp"

#include <algorithm>
#include <cmath>

#include "grid/segment.hpp"

namespace gs {

Exposure exposureAlong(const Ground& ground, std::span<const Leg> legs, Coverage coverage, int32_t top) {
  Exposure total;
  const auto stay = [&](Cell cell, double seconds) {
    const int32_t index = (cell.y - top) * ground.width() + cell.x;
    total.seconds += seconds;
    if (coverage.attackers[index] != 0) total.underFire += seconds;
    total.damage += seconds * coverage.damage[index];
  };
  for (const Leg& leg : legs) {
    if (leg.isLink != 0) {
      for (const Link& link : ground.links().leaving(leg.from)) {
        if (link.to == leg.to) stay(leg.from, link.cost);
      }
      continue;
    }
    const bool isHex = ground.lattice().isHex();
    const Cell span = leg.to - leg.from;
    const double length = isHex ? int{span != Cell{}} : std::sqrt(span.x * span.x + span.y * span.y);
    double walked = 0;
    const auto leave = [&](Cell cell, double share) {
      stay(cell, length * (share - walked) * (ground.isOpen(cell) ? ground.cost(cell) : 1));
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

bool addThreatToCosts(Grid& grid, float* damage, double weight) {
  const auto raised = [weight](float cost, float rate) {
    return cost == kBlocked ? cost
                            : static_cast<float>(std::min(cost * (1 + weight * rate), double{kMaxCost}));
  };
  for (size_t index = 0; index < grid.links().all().size(); ++index) {
    Link link = grid.links().all()[index];
    link.cost = raised(link.cost, damage[link.from.y * grid.width() + link.from.x]);
    if (grid.addLink(link, false) != Status::kOk) return false;
  }
  float* entry = damage;
  for (int32_t y = 0; y < grid.height(); ++y) {
    for (int32_t x = 0; x < grid.width(); ++x, ++entry) *entry = raised(grid.cost({x, y}), *entry);
  }
  grid.setCosts(grid.layout().bounds(), damage);
  return true;
}

}  // namespace gs
