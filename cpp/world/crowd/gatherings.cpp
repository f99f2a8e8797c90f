#include "world/crowd/gatherings.hpp"

namespace gs {

Vec2 Gathering::narrowSide() const {
  // The mean of x² + y² over a disc is half of its squared radius.
  const Vec2 mean = moment * (1 / area);
  const Vec2 twice = (stretch * (1 / area) - Vec2{mean.x * mean.x - mean.y * mean.y, 2 * mean.x * mean.y}) *
                     (-2 * tuning::kPacking / area);
  const float size = length(twice);
  if (!(size > 1e-6F && size < kEndless)) return {};
  // The sum of a direction and the x axis halves its angle.
  const Vec2 half = twice.x >= 0 ? Vec2{twice.x + size, twice.y} : Vec2{twice.y, size - twice.x};
  return half * (std::min(size * tuning::kRounding, 1.0F) / length(half));
}

bool Gatherings::count(const Grid& grid, const Units& units, const Census& census) {
  any_ = census.anyGathered && census.anyTravels;
  if (!any_) return true;
  if (!table_.restart()) return any_ = false;

  for (uint32_t place = 0; place < units.places(); ++place) {
    const Body& body = units.bodies[place];
    const Motion& motion = units.motions[place];
    if (!motion.isGathered() || body.gone) continue;
    const Order& order = units.orders[place];
    Gathering* const added = table_.add(keyOf(gatheringOf(order, motion), body.flying));
    if (added == nullptr) return any_ = false;
    Gathering& gathering = *added;
    gathering.area += body.radius * body.radius;
    const Vec2 offset = motion.position - order.spot;
    gathering.moment += offset * (body.radius * body.radius);
    gathering.stretch += Vec2{offset.x * offset.x - offset.y * offset.y, 2 * offset.x * offset.y} *
                         (body.radius * body.radius);
  }
  for (uint32_t place = 0; place < units.places(); ++place) {
    const Body& body = units.bodies[place];
    const Motion& motion = units.motions[place];
    const Order& order = units.orders[place];
    if (motion.activity != Activity::kMoving || !order.command.travels() || !order.isLastLeg() ||
        !body.moves())
      continue;
    Gathering* gathering = table_.find(keyOf(gatheringOf(order, motion), body.flying));
    if (gathering == nullptr) continue;
    const float reach = gathering->approachOf(body.radius) + order.command.within;
    const Vec2 offset = order.spot - motion.position;
    const float distance = length(offset);
    gathering->isJoined |= distance < reach;
    const float shortfall =
        1.3F * gathering->radiusWith(body.radius) + (4 + motion.shutOut) * body.radius + 0.5F - distance;
    if (shortfall <= 0 || distance == 0 || body.flying) continue;
    const Collider collider(grid, body);
    const Vec2 at = motion.position - collider.shift();
    if (!isInDoorway(collider, at, body.radius) &&
        (motion.delay < tuning::kLeastProgress || collider.isClear(at, at + offset, kEndless)))
      continue;
    gathering->inward += offset * (shortfall / distance);
    gathering->shortfall = std::max(gathering->shortfall, shortfall);
  }
  return true;
}

}  // namespace gs
