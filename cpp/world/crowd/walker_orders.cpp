// What each kind of order has a Walker do next.
#include "core/trig.hpp"
#include "world/crowd/walker.hpp"

namespace gs {

void Walker::need(Need level) {
  if (order_.need < level && !order_.searching) edit().need = level;
}

Walker::Decision Walker::stand(Activity activity) {
  motion_.activity = activity;
  if (activity == Activity::kHolding) motion_.stall = motion_.wandered = 0;
  if (activity == Activity::kBlocked) {
    if (!order_.reportedBlocked) substep_.reports[place_] = Report::kBlocked;
    if (!order_.reportedBlocked) edit().reportedBlocked = true;
    motion_.wayLeft = kEndless;
  }
  return std::nullopt;
}

Walker::Decision Walker::decide() {
  // A unit has one thing to report in a tick.
  if (substep_.reports[place_] != Report::kNone) return std::nullopt;
  Decision aim;
  switch (order_.command.kind) {
    case OrderKind::kNone:
      return std::nullopt;
    case OrderKind::kHold:
      return stand(substep_.units.trackings[place_].target != kNoUnit ? Activity::kHolding : Activity::kIdle);
    case OrderKind::kMove:
      aim = travel();
      break;
    case OrderKind::kAttackMove:
      aim = attackMove();
      break;
    case OrderKind::kChase:
      aim = chase();
      break;
  }
  if (aim) motion_.activity = Activity::kMoving;
  if (collider_.hasBars()) chooseLedges(aim);
  if (order_.reportedBlocked && (aim || motion_.activity == Activity::kHolding))
    edit().reportedBlocked = false;
  return aim;
}

Walker::Decision Walker::travel() {
  if (order_.sentAgain) {
    // Whether it could now get nearer is known once the router has seen the latest edits.
    if (order_.endsShort() && !substep_.router.isCaughtUp()) return std::nullopt;
    if (!order_.mayGetNearer && isStillThere()) return endLeg();
    Order& order = edit();
    startOrder(substep_.grid, substep_.units, order.command, order, motion_);
  }
  const float within = order_.command.within;
  if (within > 0 && length(order_.goal - collider_.shift() - at_) <= within) return endLeg();
  if (agent_ != nullptr && own_->contactCount > 0 && hasJoinedCrowd()) return endLeg();
  const Decision aim = collider_.flies() ? approach(order_.goal) : followRoute();
  return aim && agent_ != nullptr && substep_.gatherings.any() ? roundOff(aim) : aim;
}

Walker::Decision Walker::endLeg() {
  const Grid& grid = substep_.grid;
  if (!order_.isLastLeg()) {
    startLeg(grid, substep_.units, (order_.nextStop + 1) % order_.command.stops.count, edit(), motion_);
    return std::nullopt;
  }
  substep_.reports[place_] = Report::kArrived;
  arrived_ = true;
  endOrder(grid, substep_.units, Activity::kArrived, edit(), motion_);
  return std::nullopt;
}

Walker::Decision Walker::attackMove() {
  const Units& units = substep_.units;
  const Tracking& tracking = units.trackings[place_];
  if (!tracking.hasChoice() || !units.weaponOf(place_).spec.attacks()) return travel();
  if (order_.sentAgain) {
    Order& order = edit();
    startOrder(substep_.grid, units, order.command, order, motion_);
  }
  if (tracking.target != kNoUnit) return stand(Activity::kHolding);
  if (units.bodies[tracking.noticed].gone) return travel();
  // It stops as soon as it has a target, so it can aim well inside its range.
  Standoff standoff = standoffOf(units, place_, tracking.noticed);
  const Shape& shape = units.weaponOf(place_).shape;
  standoff.wanted = (shape.reach + shape.minRadius) / 2 + units.bodies[tracking.noticed].radius;
  const std::optional<Decision> aim = closeIn(tracking.noticed, standoff, true);
  return aim ? *aim : travel();
}

bool Walker::isClearOfObstacles(Vec2 point) const {
  const RouteMap& map = substep_.router.map();
  if (collider_.flies() || body_.radius == 0 || map.obstacles().empty()) return true;
  // Obstacles close the cells around them, where the walk may well start or end.
  const float margin = static_cast<float>(collider_.size()) / 2 + 0.25F;
  const float distance = length(point - at_);
  if (distance <= 2 * margin) return true;
  const Vec2 inset = (point - at_) * (margin / distance);
  return Collider(map.forBody(body_.radius, body_.mover), body_.radius)
      .isClear(at_ + inset, point - inset, kEndless);
}

bool Walker::canWalkTo(Vec2 point, float startCost) const {
  return collider_.isOpen(cellOf(point)) && collider_.hasRoomToWalk(at_, point, startCost) &&
         isClearOfObstacles(point);
}

// If others stand between it and a foe, heads round them for the nearest free place in their ring.
Walker::Decision Walker::circleToRoom(uint32_t foe, Vec2 target, float ring) const {
  constexpr float kSharpestTurn =
      30;  // Degrees around the foe, beyond which a straight line would cut the ring.
  const float radius = body_.radius;
  if (!isJostled() || motion_.stall >= tuning::kPatience ||
      !Sieges::isClose(ring, radius, substep_.units.bodies[foe].radius))
    return std::nullopt;
  const Vec2 away = at_ - target;
  const float degrees = substep_.sieges.turnToRoom(foe, away).value_or(0);
  const float distance = length(away);
  // One that is nearly there, or nearly in the ring, pushes in.
  if (std::abs(degrees) * ring <= 45 * radius || distance < ring + radius / 2) return std::nullopt;
  const auto around = [&](float turn, float range) {
    const auto [cos, sin] = rotationOf(turn);
    return target + rotated(away, {static_cast<float>(cos), static_cast<float>(sin)}) * range;
  };
  const Vec2 point = around(std::clamp(degrees, -kSharpestTurn, kSharpestTurn),
                            std::max(ring + 2.5F * radius, distance * 0.8F));
  if (!collider_.isOpen(cellOf(around(degrees, ring))) || !canWalkTo(point, kEndless)) return std::nullopt;
  return Aim{.point = point, .goalward = away * (-1 / distance)};
}

// Goes straight to where it can attack a foe, or stands there. Nothing if no straight walk will do.
std::optional<Walker::Decision> Walker::closeIn(uint32_t foe, const Standoff& standoff, bool isSeen) {
  const Motion& theirs = substep_.start[foe];
  const Vec2 velocity = substep_.units.bodies[foe].moves() ? theirs.velocity : Vec2{};
  // A foe that flees is met where it will be, or it would always be a step out of range.
  const Vec2 target = theirs.position + velocity * substep_.secondsAtEnd - collider_.shift();
  const float distance = length(target - at_);
  if (distance - standoff.wanted > tuning::kFoeSight && !collider_.flies()) return std::nullopt;
  const float margin = std::min(standoff.farthest / 64, 0.02F);
  const bool isInRange = isSeen && distance >= standoff.nearest && distance <= standoff.farthest - margin / 2;
  // The nearest that its body can get.
  const bool collides = agent_ != nullptr && substep_.units.bodies[foe].radius > 0 &&
                        substep_.units.bodies[foe].flying == body_.flying;
  const float touching =
      collides ? (body_.radius + substep_.units.bodies[foe].radius) * (1 - tuning::kSlack) : 0;
  const float wanted = distance < standoff.nearest ? std::min(standoff.nearest + 0.25F, standoff.wanted)
                                                   : std::max(isSeen ? standoff.wanted : 0, touching);
  const bool isSettled = velocity == Vec2{} && (motion_.activity == Activity::kHolding || motion_.stall > 0);
  const Guidance before = std::exchange(motion_.guidance, Guidance::kDirect);
  if (isInRange && (distance <= wanted + tuning::kReached || isSettled)) return stand(Activity::kHolding);
  if (isSeen && distance >= standoff.nearest && distance <= wanted + tuning::kReached)
    return stand(Activity::kWaiting);

  // A chaser has a route to fall back on, so it does not wade on through the swamp that it stands in.
  const float startCost = order_.command.kind == OrderKind::kChase ? 0 : collider_.costAt(cellOf(at_));
  const Vec2 away = distance > 0 ? (at_ - target) * (1 / distance) : Vec2{1, 0};
  // Failing the place that it wants, the rim of its range will do, as on the bank of a river.
  for (const float range : {wanted, standoff.farthest - margin}) {
    Vec2 spot = target + away * range;
    if (collider_.isOpen(cellOf(spot))) spot = collider_.slide(spot, spot);
    if (collider_.flies()) spot = clampToGrid(substep_.grid, spot);
    const float reached = length(target - spot);
    if (reached <= std::max(standoff.farthest - margin / 2, touching + margin) &&
        reached >= standoff.nearest && length(spot - at_) > tuning::kReached / 2 &&
        canWalkTo(spot, startCost)) {
      if (const Decision round = circleToRoom(foe, target, std::max(standoff.farthest - margin, touching)))
        return round;
      const float theirRoom = body_.acceleration > 0 ? lengthSquared(velocity) / (2 * body_.acceleration) : 0;
      return Decision(Aim{spot, true, length(spot - at_) + theirRoom});
    }
    if (isInRange) return stand(Activity::kHolding);
    if (!isSeen || distance < standoff.nearest) break;
  }
  motion_.guidance = before;
  return std::nullopt;
}

// Asks for a new route once the quarry has strayed from where the last one led.
void Walker::watchQuarry(Vec2 quarry) {
  if (order_.path.count == 0 && !order_.noRoute) return;
  if (length(quarry - order_.goal) > std::max(1.0F, length(quarry - motion_.position) / 4)) {
    need(motion_.guidance == Guidance::kField ? Need::kStale : Need::kLost);
  } else if (order_.noRoute && cellOf(quarry) != cellOf(order_.goal)) {
    need(Need::kStale);
  }
}

Walker::Decision Walker::chase() {
  const Units& units = substep_.units;
  if (order_.quarry == kNoUnit || units.bodies[order_.quarry].gone) {
    endOrder(substep_.grid, units, Activity::kIdle, edit(), motion_);
    return std::nullopt;
  }
  const Vec2 quarry = substep_.start[order_.quarry].position;
  const Vec2 position = at_ + collider_.shift();
  const float distance = length(quarry - position);
  const Standoff standoff = standoffOf(units, place_, order_.quarry);
  const bool isSeen = !standoff.needsSight || (distance <= standoff.farthest + tuning::kFoeSight &&
                                               sees(substep_.grid, position, quarry));
  if (const std::optional<Decision> aim = closeIn(order_.quarry, standoff, isSeen)) {
    if (order_.hasRoute() || order_.need != Need::kNone || order_.noRoute || order_.searching)
      edit().dropRoute(Need::kNone);
    motion_.wayLeft = std::max(distance - standoff.farthest, 0.0F);
    return *aim;
  }
  if (collider_.flies()) return stand(Activity::kBlocked);
  watchQuarry(quarry);
  return followRoute();
}

}  // namespace gs
