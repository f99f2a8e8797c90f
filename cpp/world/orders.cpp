#include "world/orders.hpp"

#include "world/collider.hpp"

namespace gs {

void startOrder(const Grid& grid, const Units& units, Command command, Order& order, Motion& motion) {
  while (command.next != kNoCommand && yieldsToQueue(command)) {
    command = units.queued[command.next];
    --order.queuedCount;
  }
  if (command.kind == OrderKind::kGuard) command.point = motion.position;
  order.command = command;
  order.quarry = command.kind == OrderKind::kChase ? units.find(command.quarryId) : kNoUnit;
  order.shoves = 0;
  order.sentAgain = order.mayGetNearer = order.reportedBlocked = order.reportedArrival = false;
  // One that holds or guards the place where it arrived stays part of the crowd there.
  motion.packed =
      (command.kind == OrderKind::kHold || command.kind == OrderKind::kGuard) && motion.isGathered();
  motion.linkPaid = 0;
  const Vec2 goal = order.goal;
  startLeg(grid, units, 0, order, motion);
  if (motion.packed) order.goal = order.spot = goal;
}

void endOrder(const Grid& grid, const Units& units, Activity activity, Order& order, Motion& motion) {
  motion.activity = activity;
  if (order.command.next != kNoCommand) {
    --order.queuedCount;
    return startOrder(grid, units, units.queued[order.command.next], order, motion);
  }
  const Order ended = order;
  const bool packed = motion.packed;
  startOrder(grid, units, {}, order, motion);
  motion.activity = activity;
  if (activity != Activity::kArrived) return;
  // It stays part of the crowd there, and knows the same order again.
  order.command = ended.command;
  order.command.kind = OrderKind::kNone;
  order.command.stops = {};
  if (ended.command.stops.count > 0) order.command.point = ended.goal;
  order.goal = ended.goal;
  order.spot = ended.spot;
  motion.packed = packed;
}

void startLeg(const Grid& grid, const Units& units, uint32_t stop, Order& order, Motion& motion) {
  const Command& command = order.command;
  order.nextStop = stop;
  order.goal = command.stops.count > 0 ? units.waypointsIn(command.stops)[stop].point
                                       : clampToGrid(grid, command.point + command.offset);
  if (order.quarry != kNoUnit) order.goal = units.motions[order.quarry].previous;
  motion.activity = order.walks() ? Activity::kWaiting : Activity::kIdle;
  startOver(order, motion);
  motion.wayLeft = kEndless;
}

void startOver(Order& order, Motion& motion) {
  // A chaser first looks whether it can go straight.
  if (order.walks() ? !order.sentAgain : motion.activity != Activity::kArrived)
    order.dropRoute(order.command.travels() ? Need::kFirst : Need::kNone);
  motion.guidance = Guidance::kNone;
  motion.stall = motion.wandered = motion.shutOut = 0;
  motion.detourSide = 0;
  motion.coastTicks = 0;
}

Standoff standoffOf(const Units& units, uint32_t place, uint32_t foe) {
  constexpr float kTouch = 0.05F;
  const Body& body = units.bodies[place];
  const float theirRadius = units.bodies[foe].radius;
  if (!body.armed)
    return {0, body.radius + theirRadius + kTouch, body.radius + theirRadius + 4 * kTouch, false};
  const Weapon& weapon = units.weaponOf(place);
  const Shape& shape = weapon.shape;
  // Until its team sees the foe, it has to go and look. Sight from cell to cell may fall two short.
  const std::span<const Pair> pairs = units.pairsOf(place);
  const bool looks =
      weapon.needsVision && std::ranges::none_of(pairs, [foe](Pair pair) { return placeOf(pair) == foe; });
  const float vision = looks ? static_cast<float>(units.extrasOf(place).options.visionRadius) - 2 : kEndless;
  const float reach =
      std::min(shape.reach, std::max({vision - theirRadius, shape.minRadius + 0.5F, body.radius + 0.5F}));
  const float margin = std::min((reach - std::max(shape.minRadius, body.radius)) / 4, 0.5F);
  return {std::max(shape.minRadius - theirRadius, 0.0F), reach - std::max(margin, reach / 64) + theirRadius,
          reach + theirRadius, weapon.spec.lineOfSight || looks};
}

bool isInRange(const Grid& grid, const Units& units, uint32_t place, uint32_t foe) {
  const Standoff standoff = standoffOf(units, place, foe);
  const Vec2 from = units.motions[place].position;
  const float distance = length(units.boxOf(foe).nearestTo(from) - from);
  return distance >= standoff.nearest && distance <= standoff.farthest &&
         (!standoff.needsSight || sees(grid, units, place, foe));
}

}  // namespace gs
