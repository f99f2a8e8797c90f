// Where a Walker heads.
#include <numbers>

#include "world/walker.hpp"

namespace gs {
namespace {

constexpr float kReached = 1e-3F;
// Within these many cells, a clear line to a target or to a field's goal beats any route.
constexpr float kTargetSight = 16;
constexpr float kGoalSight = 4;

}  // namespace

Walker::Aim Walker::stand(Activity activity) {
  order_.activity = activity;
  if (activity == Activity::kBlocked) {
    if (!order_.reportedBlocked) news_ = News::kBlocked;
    order_.reportedBlocked = true;
    order_.wayLeft = kEndless;
  }
  return std::nullopt;
}

Walker::Aim Walker::steer() {
  order_.activity = Activity::kMoving;
  if (order_.kind == OrderKind::kChase) return chase();
  if (order_.kind == OrderKind::kAttackMove && body_.armed && units_.weaponOf(place_).spec.attacks()) {
    const Tracking& tracking = units_.trackings[place_];
    if (tracking.target != kNoUnit) return stand(Activity::kHolding);
    if (tracking.noticed != kNoUnit && !before_[tracking.noticed].gone) {
      const Shape& shape = units_.weaponOf(place_).shape;
      const float standoff = (shape.reach + shape.minRadius) / 2 + before_[tracking.noticed].radius;
      if (const std::optional<Aim> aim = goStraightFor(tracking.noticed, standoff)) return *aim;
    }
  }
  if (order_.offRoute) {
    order_.offRoute = false;
    order_.leastWayLeft = kEndless;
    if (order_.route == RouteKind::kPath) order_.ask(Need::kUrgent);
  }
  if (contact_.atGoal) return reachGoal();
  return footing_.flies() ? approach(order_.goal) : followRoute();
}

// Nothing if the way there is not clear.
std::optional<Walker::Aim> Walker::goStraightFor(uint32_t other, float standoff) {
  const Vec2 offset = before_[other].position - footing_.shift() - at_;
  const float distance = length(offset);
  const float left = distance - standoff;
  const Vec2 aim = left > kReached ? at_ + offset * (left / distance) : at_;
  if (!footing_.flies() && left > kReached && (left > kTargetSight || !footing_.isClear(at_, aim)))
    return std::nullopt;
  order_.offRoute = true;
  order_.reportedBlocked = false;
  return left > kReached ? Aim(aim) : stand(Activity::kHolding);
}

Walker::Aim Walker::chase() {
  if (order_.quarry == kNoUnit || before_[order_.quarry].gone) {
    order_ = {};
    return std::nullopt;
  }
  const Body& quarry = before_[order_.quarry];
  const Vec2 offset = quarry.position - footing_.shift() - at_;
  const float distance = length(offset);
  const WeaponSpec weapon = body_.armed ? units_.weaponOf(place_).spec : WeaponSpec{};
  Standoff standoff = standoffOf(units_, place_);
  const bool visible = !weapon.lineOfSight || distance > standoff.farthest ||
                       sees(footing_.grid(), at_ + footing_.shift(), quarry.position);
  const bool tooNear = distance + quarry.radius < weapon.shape.minRadius;
  const bool inRange = visible && !tooNear && distance <= standoff.farthest;
  if (inRange && !order_.reportedArrival) news_ = News::kArrived;
  order_.reportedArrival |= inRange;
  if (tooNear) {
    order_.offRoute = true;
    return at_ + (distance > 0 ? normalized(offset) * -1 : Vec2{1, 0}) * (standoff.wanted - distance);
  }
  if (!visible) standoff.wanted = 0;

  std::optional<Aim> aim = goStraightFor(order_.quarry, standoff.wanted);
  if (!aim && inRange) aim = stand(Activity::kHolding);
  if (aim) {
    order_.dropRoute(Need::kNone);
    order_.alone = false;
    order_.wayLeft = std::max(distance - standoff.farthest, 0.0F);
    return *aim;
  }

  order_.offRoute = false;
  if (order_.route == RouteKind::kNone && !order_.noRoute) order_.ask(Need::kFirstRoute);
  if (order_.route != RouteKind::kField &&
      length(quarry.position - order_.goal) > std::max(1.0F, distance / 4)) {
    order_.ask(Need::kUrgent);
  }
  if (order_.route != RouteKind::kPath || order_.path.count > 0) return followRoute();
  // The route ended within a cell of the range.
  if (order_.strain <= kStuckStrain) return at_ + offset;
  if (quarry.position != order_.goal) order_.ask(Need::kUrgent);
  return stand(Activity::kBlocked);
}

Walker::Aim Walker::followRoute() {
  if (order_.route == RouteKind::kNone)
    return stand(order_.noRoute ? Activity::kBlocked : Activity::kWaiting);
  return order_.route == RouteKind::kPath ? followPath() : followField();
}

// In a crowd not everyone can touch the same point, so near enough has to do.
bool Walker::isCrowdedOut() const {
  const bool goesOn = order_.loops || order_.nextStop + 1 < order_.stops.count;
  if (!contact_.touched || (!goesOn && order_.strain <= kStuckStrain)) return false;
  return order_.wayLeft <= (4 * body_.radius + (goesOn ? order_.strain : 0)) * footing_.costAt(cellOf(at_));
}

Walker::Aim Walker::approach(Vec2 end) {
  const float distance = length(end - at_);
  order_.wayLeft = distance * footing_.costAt(cellOf(at_));
  order_.reportedBlocked = false;
  if (distance <= kReached) at_ = footing_.slide(at_, end);
  return distance <= kReached || isCrowdedOut() ? reachGoal() : end;
}

Walker::Aim Walker::reachGoal() {
  if (!order_.loops && order_.nextStop + 1 >= order_.stops.count) {
    order_ = {.activity = Activity::kArrived,
              .goal = order_.goal,
              .path = {},
              .stops = {},
              .heading = order_.heading};
    news_ = News::kArrived;
    return std::nullopt;
  }
  order_.nextStop = (order_.nextStop + 1) % order_.stops.count;
  order_.goal = units_.waypointsIn(order_.stops)[order_.nextStop].point;
  order_.startOver();
  order_.wayLeft = kEndless;
  return stand(Activity::kWaiting);
}

Walker::Aim Walker::takeLink(Cell from, Cell to) {
  const std::optional<float> cost = footing_.costOfLink(from, to);
  if (!cost) return stand(Activity::kWaiting);  // An edit has closed it, and a new route is on its way.
  const float paid = std::min(allowance_, std::max(*cost - order_.linkPaid, 0.0F));
  const bool through = paid < allowance_ || order_.linkPaid + paid >= *cost;
  allowance_ -= paid;
  order_.linkPaid = through ? 0 : order_.linkPaid + paid;
  if (!through) return std::nullopt;
  jumpTo(centreOf(to));
  return at_;
}

Walker::Aim Walker::followPath() {
  const std::span<const Waypoint> path = units_.waypointsIn(order_.path);
  order_.reportedBlocked = false;
  if (path.empty()) return reachGoal();
  const Waypoint& next = path[0];
  if (path.size() == 1 && order_.kind != OrderKind::kChase) return approach(next.point);

  const Cell cell = cellOf(at_);
  const float distance = length(next.point - at_);
  order_.wayLeft = next.wayLeft + distance * footing_.costAt(cell);
  if (path.size() > 1 && path[1].byLink) {
    if (cell != cellOf(next.point)) return next.point;
    if (!takeLink(cell, cellOf(path[1].point))) return std::nullopt;
  } else if (distance > kReached) {
    const bool cutsCorner = contact_.touched && order_.strain < 3 * kStuckStrain &&
                            distance < 1 + 2 * body_.radius &&
                            (path.size() == 1 || footing_.isClear(at_, path[1].point));
    if (!cutsCorner) return next.point;
  }
  ++order_.path.first;
  --order_.path.count;
  return at_;
}

// A field has eight directions, but where nothing lies between a cell and the goal any angle will do.
bool Walker::headsStraightForGoal(const FlowField& flow, Cell cell, Vec2 offset) const {
  const float* here = &flow.distance[flow.indexOf(cell)];
  const int32_t across = offset.x < 0 ? -1 : 1;
  const int32_t down = offset.y < 0 ? -flow.width : flow.width;
  const bool wide = std::abs(offset.x) > std::abs(offset.y);
  const float cost = footing_.costAt(cell) * 0.99F;
  return (here[wide ? across : down] <= *here - cost) & (here[wide ? down : across] < *here) &
         (here[across + down] <= *here - cost * std::numbers::sqrt2_v<float>);
}

Walker::Aim Walker::followField() {
  const SharedField& field = router_.field(order_.field);
  if (!field.built()) return stand(Activity::kWaiting);
  const Cell cell = cellOf(at_);
  const float distance = field.flow.distance[field.flow.indexOf(cell)];
  const uint8_t direction = field.flow.direction[field.flow.indexOf(cell)];
  if (order_.kind == OrderKind::kChase && direction == FlowField::kStay) {
    order_.alone = true;
    order_.dropRoute(Need::kFirstRoute);
    return stand(Activity::kWaiting);
  }
  if (distance == kEndless)
    return stand(field.stale && !order_.reportedBlocked ? Activity::kWaiting : Activity::kBlocked);
  order_.reportedBlocked = false;

  const Vec2 goal =
      order_.kind == OrderKind::kChase ? centreOf(field.anchor) : order_.goal - footing_.shift();
  if (direction == FlowField::kStay) return approach(footing_.spotNear(cell, goal));
  const Vec2 toGoal = goal - at_;
  const float cost = footing_.costAt(cell);
  if (lengthSquared(toGoal) < kGoalSight * kGoalSight && order_.kind != OrderKind::kChase &&
      length(toGoal) * cost < distance + 2 * cost && footing_.isClear(at_, goal)) {
    return approach(footing_.spotNear(cellOf(goal), goal));
  }

  const Cell next = field.flow.next(cell);
  if (direction == FlowField::kByLink) {
    order_.wayLeft = distance;
    return takeLink(cell, next);
  }
  const Vec2 step = centreOf(next) - centreOf(cell);
  Vec2 lane = at_ - centreOf(cell);
  order_.wayLeft = std::max(distance - dot(lane, step) * cost / length(step), 0.0F);
  if (order_.kind != OrderKind::kChase && isCrowdedOut()) return reachGoal();
  const bool besideDearer =
      footing_.costAt({next.x, cell.y}) > cost || footing_.costAt({cell.x, next.y}) > cost;
  if (besideDearer && step.x != 0 && step.y != 0) {
    // A diagonal step does not pay for the cells beside it, so pass them at their corner.
    return centreOf(cell) + step * 0.51F;
  }
  if (footing_.openAround(cell) != 0xFF) {
    // Beside a wall, aim at the part of the next cell where the body fits.
    const float room = std::max(0.45F - footing_.rim(), 0.0F);
    lane = {std::clamp(lane.x, -room, room), std::clamp(lane.y, -room, room)};
  } else if (headsStraightForGoal(field.flow, cell, toGoal)) {
    return goal;
  }
  return centreOf(next) + lane;
}

}  // namespace gs
