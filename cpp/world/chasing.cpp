// Where a Walker heads while it chases a unit.
#include "world/walker.hpp"

namespace gs {

Walker::Aim Walker::chase() {
  if (order_.quarry == kNoUnit || before_[order_.quarry].gone) {
    order_ = {};
    return std::nullopt;
  }
  const Body& quarry = before_[order_.quarry];
  const Vec2 offset = quarry.position - footing_.shift() - at_;
  const float distance = length(offset);
  const WeaponSpec weapon = body_.armed ? units_.weaponOf(place_).spec : WeaponSpec{};
  const Standoff standoff = standoffOf(units_, place_);
  const bool visible =
      !weapon.lineOfSight || (distance <= standoff.farthest + kTargetSight &&
                              sees(footing_.grid(), at_ + footing_.shift(), quarry.position));
  const bool tooNear = distance + quarry.radius < weapon.shape.minRadius;
  const bool inRange = visible && !tooNear && distance <= standoff.farthest;
  if (inRange && !order_.reportedArrival) news_ = News::kArrived;
  order_.reportedArrival |= inRange;

  std::optional<Aim> aim;
  if (!tooNear) {
    aim = goStraightFor(order_.quarry, visible ? standoff : Standoff{0, 0});
    if (!aim && inRange) aim = stand(Activity::kHolding);
  } else if (const Aim spot = backAway(quarry, weapon, standoff.wanted); spot || visible) {
    aim = spot ? spot : stand(Activity::kBlocked);
  }
  if (aim) {
    order_.leaveRoute(Need::kNone);
    order_.alone = order_.closesIn = false;
    if (!*aim) order_.strain = 0;
    if (order_.activity != Activity::kBlocked) order_.wayLeft = std::max(distance - standoff.farthest, 0.0F);
    return *aim;
  }

  if (std::exchange(order_.offRoute, false)) order_.dropRoute(Need::kNone);
  if (order_.route == RouteKind::kNone && !order_.noRoute) order_.ask(Need::kFirstRoute);
  if (order_.route != RouteKind::kField &&
      length(quarry.position - order_.goal) > std::max(1.0F, distance / 4)) {
    order_.ask(Need::kUrgent);
  }
  if (order_.noRoute && cellOf(quarry.position) != cellOf(order_.goal)) order_.ask(Need::kStale);
  if (order_.route != RouteKind::kPath || order_.path.count > 0) return followRoute();

  // The route has ended. Its search measured between the centres of cells, which the weapon does not.
  if (order_.strain <= kStuckStrain && (visible || order_.closesIn)) return at_ + offset;
  if (!std::exchange(order_.closesIn, true)) {
    order_.dropRoute(Need::kFirstRoute);
    return stand(Activity::kWaiting);
  }
  if (quarry.position != order_.goal) order_.ask(Need::kUrgent);
  return stand(Activity::kBlocked);
}

// The nearest place that it can walk straight to and attack from: right behind it, or one of sixteen around
// its quarry.
Walker::Aim Walker::backAway(const Body& quarry, const WeaponSpec& weapon, float wanted) {
  constexpr Vec2 kSixteenthTurn{0.9238795F, 0.3826834F};
  const Vec2 centre = quarry.position - footing_.shift();
  const float radius = std::min(weapon.shape.minRadius - quarry.radius + 0.25F, wanted);
  Aim best;
  Vec2 direction = at_ != centre ? normalized(at_ - centre) : Vec2{1, 0};
  for (int tried = 0; tried <= 16; ++tried) {
    const Vec2 spot = centre + direction * radius;
    direction = tried == 0 ? Vec2{1, 0} : rotated(direction, kSixteenthTurn);
    if ((best && length(spot - at_) >= length(*best - at_)) || !footing_.isOpen(cellOf(spot)) ||
        length(footing_.slide(spot, spot) - spot) > 0.05F || !footing_.hasRoomToWalk(at_, spot, kEndless) ||
        (weapon.lineOfSight && !sees(footing_.grid(), spot + footing_.shift(), quarry.position))) {
      continue;
    }
    best = spot;
    order_.offRoute = true;
    order_.reportedBlocked = false;
    order_.leastWayLeft = kEndless;
  }
  return best;
}

}  // namespace gs
