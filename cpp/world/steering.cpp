// Where a Walker heads.
#include <numbers>

#include "world/walker.hpp"

namespace gs {
namespace {

constexpr float kReached = 1e-3F;
// Within this many cells, a clear line to a field's goal beats any route.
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
  const bool sentAgain = std::exchange(order_.activity, Activity::kMoving) == Activity::kArrived;
  if (sentAgain) order_.startOver();
  if (order_.kind == OrderKind::kChase) return chase();
  if (order_.kind == OrderKind::kAttackMove && body_.armed && units_.weaponOf(place_).spec.attacks()) {
    const Tracking& tracking = units_.trackings[place_];
    if (tracking.target != kNoUnit) return stand(Activity::kHolding);
    if (tracking.noticed != kNoUnit && !before_[tracking.noticed].gone) {
      const Shape& shape = units_.weaponOf(place_).shape;
      const float radius = before_[tracking.noticed].radius;
      const Standoff standoff{(shape.reach + shape.minRadius) / 2 + radius, shape.reach + radius};
      if (const std::optional<Aim> aim = goStraightFor(tracking.noticed, standoff)) return *aim;
    }
  }
  if (order_.offRoute) {
    order_.offRoute = false;
    order_.leastWayLeft = kEndless;
    if (order_.route == RouteKind::kPath) order_.ask(Need::kUrgent);
  }
  if (contact_.atGoal && (sentAgain || isPartOfCrowdAtGoal())) return reachGoal();
  if (sentAgain &&
      length(order_.goal - body_.position) <= (contact_.touched ? 4 * body_.radius : 0) + kReached) {
    return reachGoal();
  }
  return footing_.flies() ? approach(order_.goal) : followRoute();
}

// A queue at a door touches that crowd too, and has to press on.
[[gnu::cold]] bool Walker::isPartOfCrowdAtGoal() const {
  const Vec2 goal = order_.goal - footing_.shift();
  return order_.strain > 8 * kStuckStrain || !footing_.isOpen(cellOf(goal)) ||
         footing_.isClear(at_, goal, kEndless);
}

// Nothing if the way there is not clear, or walls keep it out of range.
std::optional<Walker::Aim> Walker::goStraightFor(uint32_t other, Standoff standoff) {
  const Vec2 target = before_[other].position - footing_.shift();
  const float distance = length(target - at_);
  const float left = distance - standoff.wanted;
  Vec2 aim = left > kReached ? at_ + (target - at_) * (left / distance) : at_;
  if (!footing_.flies() && left > kReached) {
    if (left > kTargetSight || !footing_.isOpen(cellOf(aim))) return std::nullopt;
    const Vec2 ideal = std::exchange(aim, footing_.slide(aim, aim));
    if (aim != ideal &&
        (length(target - aim) > standoff.farthest - kReached || length(aim - at_) < 10 * kReached))
      return std::nullopt;
    // A chaser has a route to fall back on, so it does not wade on through the swamp that it stands in.
    const float startCost = order_.kind == OrderKind::kChase ? 0 : footing_.costAt(cellOf(at_));
    if (!footing_.hasRoomToWalk(at_, aim, startCost)) return std::nullopt;
  }
  if (!order_.offRoute) order_.leastWayLeft = kEndless;
  order_.offRoute = true;
  gap_ = distance;
  // Keeping up with one that runs counts as getting nearer, but pushing one along does not.
  if (units_.orders[other].activity == Activity::kMoving)
    order_.leastWayLeft += length(before_[other].position - before_[other].previous);
  order_.reportedBlocked = false;
  return left > kReached ? Aim(aim) : stand(Activity::kHolding);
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
    const bool cutsCorner =
        contact_.touched && (order_.strain < 3 * kStuckStrain || contact_.detour != Vec2{}) &&
        distance < 1 + 2 * body_.radius && (path.size() == 1 || footing_.isClear(at_, path[1].point));
    if (!cutsCorner) return next.point;
  }
  ++order_.path.first;
  --order_.path.count;
  return at_;
}

// A field has eight directions, but where nothing lies between a cell and the goal any angle will do.
inline bool Walker::headsStraightForGoal(const FlowField& flow, const Cell& cell, const Vec2& offset) const {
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

  if (direction == FlowField::kByLink) {
    order_.wayLeft = distance;
    return takeLink(cell, field.flow.exitOf(cell));
  }
  const Cell next = cell + FlowField::stepOf(direction);
  const Vec2 step = centreOf(next) - centreOf(cell);
  const bool isDiagonal = direction % 2 == 0;
  Vec2 lane = at_ - centreOf(cell);
  order_.wayLeft =
      std::max(distance - dot(lane, step) * cost * (isDiagonal ? std::numbers::sqrt2_v<float> / 2 : 1), 0.0F);
  if (order_.kind != OrderKind::kChase && isCrowdedOut()) return reachGoal();
  const bool besideDearer =
      footing_.costAt({next.x, cell.y}) > cost || footing_.costAt({cell.x, next.y}) > cost;
  if (besideDearer && isDiagonal) {
    // A diagonal step does not pay for the cells beside it, so pass them at their corner.
    return centreOf(cell) + step * 0.51F;
  }
  if (footing_.openAround(cell) != 0xFF) {
    // Beside a wall, aim at the part of the next cell where the body fits.
    const float room = std::max(0.45F - footing_.rim(), 0.0F);
    lane = {std::clamp(lane.x, -room, room), std::clamp(lane.y, -room, room)};
  } else if (headsStraightForGoal(field.flow, cell, toGoal)) {
    return Vec2{goal.x, goal.y};
  }
  return centreOf(next) + lane;
}

}  // namespace gs
