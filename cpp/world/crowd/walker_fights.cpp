// What the orders that go after foes have a Walker do next.
#include "core/trig.hpp"
#include "world/crowd/walker.hpp"

namespace gs {

Walker::Decision Walker::attackMove() {
  const Units& units = substep_.units;
  const Tracking& tracking = units.trackings[place_];
  if (!tracking.hasChoice() || !units.weaponOf(place_).spec.attacks()) return rejoin();
  if (order_.sentAgain) {
    Order& order = edit();
    startOrder(substep_.grid, units, order.command, order, motion_);
  }
  if (tracking.target != kNoUnit) return stand(Activity::kHolding);
  const std::optional<Decision> aim = engage();
  return aim ? *aim : rejoin();
}

Walker::Decision Walker::guard() {
  const Tracking& tracking = substep_.units.trackings[place_];
  const bool fights = tracking.hasChoice() && substep_.units.weaponOf(place_).spec.attacks();
  if (fights && tracking.target != kNoUnit) return stand(Activity::kHolding);
  const std::optional<Decision> aim = fights ? engage() : std::nullopt;
  if (aim && !*aim) return std::nullopt;
  const bool isHemmedIn = own_ != nullptr && own_->contactCount > 0;
  const auto isIdle = [&](uint32_t slot) { return substep_.agents.all[slot].stance == Role::kIdle; };
  const auto canSetOff = [&] {
    return !isHemmedIn || (order_.shoves < tuning::kMostShoves &&
                           std::ranges::all_of(substep_.agents.contactsOf(*own_), isIdle));
  };
  if (!aim &&
      (length(order_.command.point + order_.command.offset - here()) <= tuning::kGuardSlack || !canSetOff()))
    return stand(Activity::kIdle);
  const auto shoves = static_cast<uint8_t>(aim ? 0 : order_.shoves + (isHemmedIn ? 1 : 0));
  Order& order = edit();
  order.command.offset = {};
  order.command.kind = OrderKind::kReturn;
  startOrder(substep_.grid, substep_.units, order.command, order, motion_);
  order.shoves = shoves;
  if (aim) motion_.guidance = Guidance::kDirect;
  return aim.value_or(std::nullopt);
}

// The nearest that it has noticed beyond a distance, of those that it could attack from within its leash. The
// distance becomes that foe's.
uint32_t Walker::findFoeOnLeash(Vec2 post, float& beyond) const {
  const Units& units = substep_.units;
  uint32_t found = kNoUnit;
  float nearest = kEndless;
  const auto consider = [&](uint32_t foe) {
    const Vec2 theirs = substep_.start[foe].position;
    const float distance = length(theirs - here());
    if (units.bodies[foe].gone || distance <= beyond || distance >= nearest ||
        length(units.boxOf(foe, theirs).nearestTo(post) - post) -
                standoffOf(units, place_, foe).farthest * tuning::kLeashedReach >
            order_.command.leash) {
      return;
    }
    nearest = distance;
    found = foe;
  };
  consider(units.trackings[place_].noticed);
  for (const Pair pair : units.pairsOf(place_)) consider(placeOf(pair));
  beyond = nearest;
  return found;
}

// Goes for a foe that it has noticed. Nothing if its leash is too short, or no straight walk will do.
std::optional<Walker::Decision> Walker::engage() {
  const Units& units = substep_.units;
  const float leash = order_.command.leash;
  const bool guards = order_.command.guards();
  const Extras& extras = units.extrasOf(place_);
  const Vec2 post = guards ? order_.command.point : extras.hasPost ? extras.post : here();
  // One that has no leash and a way to go looks at only the nearest.
  const bool isChoosy = guards || leash < kEndless;
  std::optional<Decision> aim;
  float beyond = -1;
  for (int32_t tries = isChoosy ? tuning::kMostFoesTried : 1; !aim && tries > 0; --tries) {
    const uint32_t foe = isChoosy ? findFoeOnLeash(post, beyond) : units.trackings[place_].noticed;
    if (foe == kNoUnit || units.bodies[foe].gone) break;
    // It stops as soon as it has a target, so it can aim well inside its range.
    Standoff standoff = standoffOf(units, place_, foe);
    const Shape& shape = units.weaponOf(place_).shape;
    standoff.wanted = (shape.reach + shape.minRadius) / 2 + units.bodies[foe].radius;
    aim = closeIn(foe, standoff, true);
  }
  if (leash == kEndless || !aim || !*aim) return aim;
  if (!guards && !extras.hasPost) {
    Extras& noted = substep_.extras.edit(place_);
    noted.hasPost = true;
    noted.post = post;
    noted.heading = motion_.velocity != Vec2{} ? normalized(motion_.velocity) : Vec2{};
  }
  // Whichever way it then has to turn, it can stop in time.
  (*aim)->brakingRoom =
      std::min((*aim)->brakingRoom, std::max(leash - length(here() - post), tuning::kLeashBraking));
  // Along the end of its leash it comes to the place that is nearest to the foe.
  Vec2& point = (*aim)->point;
  const Vec2 offset = point + collider_.shift() - post;
  if (length(offset) <= leash) return aim;
  point = post - collider_.shift() + offset * (leash / length(offset));
  return length(point - at_) > 8 * tuning::kReached ? *aim : stand(Activity::kHolding);
}

// One that has left its way on a leash first walks back to the line of it, or foes could lure it ever
// farther.
Walker::Decision Walker::rejoin() {
  const Extras& extras = substep_.units.extrasOf(place_);
  if (!extras.hasPost) return travel();
  const float ahead = std::max(dot(here() - extras.post, extras.heading), 0.0F);
  const Vec2 point = extras.post + extras.heading * ahead - collider_.shift();
  if (length(point - at_) > tuning::kRejoinSlack && motion_.stall < tuning::kDetourStall &&
      canWalkTo(point, kEndless)) {
    motion_.guidance = Guidance::kDirect;
    return Aim{point};
  }
  substep_.extras.edit(place_).hasPost = false;
  return travel();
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
Walker::Decision Walker::circleToRoom(uint32_t foe, Vec2 centre, float ring) const {
  // Degrees around the foe, beyond which a straight line would cut the ring.
  constexpr float kSharpestTurn = 30;
  const Units& units = substep_.units;
  const float radius = body_.radius;
  const bool chases = foe == order_.quarry;
  if (!isJostled() || motion_.stall >= tuning::kPatience ||
      !Sieges::isClose(ring, radius, units.bodies[foe].radius, chases))
    return std::nullopt;
  const Box box = units.boxOf(foe, centre);
  const auto placeToward = [&](Vec2 point) {
    const Vec2 nearest = box.nearestTo(point);
    return point != nearest ? nearest + normalized(point - nearest) * ring : point;
  };
  const auto turned = [](Vec2 direction, float degrees) {
    const auto [cos, sin] = rotationOf(degrees);
    return rotated(direction, {static_cast<float>(cos), static_cast<float>(sin)});
  };
  const Vec2 target = box.nearestTo(here());
  const Vec2 away = here() - target;
  const float distance = length(away);
  const Vec2 bearing = placeToward(here()) - centre;
  const float degrees = substep_.sieges.turnToRoom(foe, bearing).value_or(0);
  // One that is nearly there, or nearly in the ring, pushes in.
  if (std::abs(degrees) * length(bearing) <= 45 * radius || distance < ring + radius / 2) return std::nullopt;
  // On a wide ring, a turn of a few bodies' widths keeps it clear of those who stand there.
  const float sharpest = std::min(kSharpestTurn, 240 * radius / ring);
  const float turn = units.bodies[foe].isBuilding ? std::copysign(sharpest, degrees)
                                                  : std::clamp(degrees, -sharpest, sharpest);
  const Vec2 point =
      target - collider_.shift() + turned(away, turn) * std::max(ring + 2.5F * radius, distance * 0.8F);
  const Vec2 room = placeToward(centre + turned(bearing, degrees) * (units.extentOf(foe) + ring));
  if (!collider_.isOpen(cellOf(room - collider_.shift())) || !canWalkTo(point, kEndless)) return std::nullopt;
  // The way round a wide ring or a building is long, so it has to count as progress.
  const bool isLong =
      units.bodies[foe].isBuilding || !Sieges::isClose(ring, radius, units.bodies[foe].radius, false);
  return Aim{.point = point, .goalward = isLong ? Vec2{} : away * (-1 / distance)};
}

// Goes straight to where it can attack a foe, or stands there. Nothing if no straight walk will do.
std::optional<Walker::Decision> Walker::closeIn(uint32_t foe, const Standoff& standoff, bool isSeen) {
  const Motion& theirs = substep_.start[foe];
  const Vec2 velocity = substep_.units.bodies[foe].moves() ? theirs.velocity : Vec2{};
  // A foe that flees is met where it will be, or it would always be a step out of range.
  const Vec2 centre = theirs.position + velocity * substep_.secondsAtEnd;
  const Vec2 target = substep_.units.boxOf(foe, centre).nearestTo(here()) - collider_.shift();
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
      if (const Decision round = circleToRoom(foe, centre, std::max(standoff.farthest - margin, touching)))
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
  if (units.hasLostQuarry(place_)) {
    endOrder(substep_.grid, units, Activity::kIdle, edit(), motion_);
    return std::nullopt;
  }
  const Vec2 quarry = substep_.start[order_.quarry].position;
  const float distance = length(units.boxOf(order_.quarry, quarry).nearestTo(here()) - here());
  const Standoff standoff = standoffOf(units, place_, order_.quarry);
  const bool isSeen = !standoff.needsSight || (distance <= standoff.farthest + tuning::kFoeSight &&
                                               sees(substep_.grid, here(), quarry, kNoCells,
                                                    units.cellsOf(order_.quarry, substep_.grid.layout())));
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
