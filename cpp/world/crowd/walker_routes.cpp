// How a Walker follows its path, or its crowd's field.
#include "world/crowd/walker.hpp"

namespace gs {

Walker::Decision Walker::followRoute() {
  if (order_.noRoute) return stand(Activity::kBlocked);
  if (order_.field != kNoField) {
    if (const std::optional<Decision> aim = followField()) return *aim;
    // The path that it had while it followed the field has been left behind.
    if (motion_.guidance == Guidance::kField && order_.path.count > 0 && length(at_ - order_.pathStart) > 1)
      edit().path = {};
  }
  if (order_.path.count > 0) return followPath();
  need(motion_.guidance == Guidance::kField ? Need::kLost
       : order_.need == Need::kLost         ? Need::kLost
                                            : Need::kFirst);
  motion_.guidance = Guidance::kNone;
  motion_.stall = 0;
  return stand(Activity::kWaiting);
}

float Walker::roomToStop() const {
  if (body_.acceleration == 0 || !order_.isLastLeg()) return kEndless;
  const float way = motion_.wayLeft / collider_.costAt(cellOf(at_));
  const float within = order_.command.within;
  // A route may end on the rim of the range, or at its centre.
  return within == 0 ? way
                     : std::max(std::max(way, length(order_.goal - collider_.shift() - at_)) - within, 0.0F);
}

Walker::Decision Walker::approach(Vec2 end) {
  const float distance = length(end - at_);
  motion_.wayLeft = distance * collider_.costAt(cellOf(at_));
  // The last small step must not be a jolt to one that brakes, but rounding may keep it from any smaller.
  const float jolt = std::max(body_.acceleration * substep_.pace.seconds * substep_.pace.seconds / 4,
                              std::max(end.x, end.y) * 0x1p-22F);
  if (distance <= (body_.acceleration > 0 ? std::min(jolt, tuning::kReached) : tuning::kReached)) {
    at_ = collider_.slide(at_, end);
    return endLeg();
  }
  // One that has to brake would circle a waypoint that it had to touch.
  if (body_.acceleration > 0 && !order_.isLastLeg() &&
      distance <= std::max(tuning::kCornerSwing, length(motion_.velocity) * substep_.pace.seconds)) {
    return endLeg();
  }
  return Aim{end, order_.isLastLeg(),
             body_.acceleration > 0 ? std::min(roomToStop(), distance + tuning::kCornerSwing) : kEndless};
}

// Pays toward a link, and returns whether it has got through.
bool Walker::takeLink(Cell from, Cell to) {
  const std::optional<float> cost = collider_.costOfLink(from, to);
  // If an edit has closed it, a new route is on its way.
  motion_.activity = cost ? Activity::kMoving : Activity::kWaiting;
  motion_.velocity = {};
  if (!cost) return false;
  const float owed = std::max(*cost - motion_.linkPaid, 0.0F);
  const bool isThrough = owed <= allowance_;
  motion_.linkPaid = isThrough ? 0 : motion_.linkPaid + allowance_;
  allowance_ = isThrough ? allowance_ - owed : 0;
  if (isThrough) jumpTo(centreOf(to));
  return isThrough;
}

// Those who come out of a link, or pay for it, may keep others from its very cell.
float Walker::reachOfLinks() const {
  return motion_.linkPaid > 0 || (isJostled() && motion_.stall > tuning::kDetourStall) ? 1 + 2 * body_.radius
                                                                                       : 0;
}

bool Walker::isAtLink(Cell entry) const {
  return cellOf(at_) == entry || (length(centreOf(entry) - at_) < reachOfLinks() &&
                                  collider_.isClear(at_, centreOf(entry), kEndless));
}

bool Walker::isOnCourseFor(Vec2 point, float startCost) const {
  return collider_.isClear(at_, point, startCost) && (order_.hindered || isClearOfObstacles(point));
}

// Whether it can go on to the corner after the next. In a crowd not everyone can touch the same point.
bool Walker::hasPassed(std::span<const Waypoint> path) const {
  const Vec2 corner = path[0].point;
  const float distance = length(corner - at_);
  if (distance <=
      (isJostled() && path.size() > 1 ? std::min(body_.radius, kLongestStride) / 8 : tuning::kReached))
    return true;
  if (path.size() == 1 || (!isJostled() && body_.acceleration == 0)) return false;
  const Vec2 onward = path[1].point - at_;
  if (distance > 1 + 2 * body_.radius && dot(path[1].point - corner, at_ - corner) <= 0) return false;
  // From the corner's own cell, no way is much dearer than the one that was planned.
  const float cost = cellOf(at_) == cellOf(corner)
                         ? kEndless
                         : std::max(collider_.costAt(cellOf(at_)), collider_.costAt(cellOf(corner)));
  const float share = std::min((distance + tuning::kCornerSight) / length(onward), 1.0F);
  return isOnCourseFor(at_ + onward * share, cost);
}

bool Walker::isOffLeg() const {
  const Vec2 leg = substep_.units.waypointsIn(order_.path)[0].point - order_.pathStart;
  const Vec2 offset = at_ - order_.pathStart;
  const float share = leg != Vec2{} ? std::clamp(dot(offset, leg) / lengthSquared(leg), 0.0F, 1.0F) : 0;
  return length(offset - leg * share) > tuning::kLegWidth;
}

// A ledge cannot be climbed again, so it takes one only on its way, and not as it makes back for its path.
void Walker::chooseLedges(const Decision& aim) {
  const uint32_t near = aim ? collider_.ledgesFrom(cellOf(at_)) : 0;
  uint32_t ledges = 0;
  if (near != 0 && (motion_.guidance != Guidance::kPath || order_.path.count == 0 || !isOffLeg() ||
                    collider_.isClear(at_, aim->point, kEndless))) {
    const Vec2 offset = aim->point - at_;
    ledges = near & ((offset.x != 0 ? stepBit(offset.x < 0 ? -1 : 1, 0) : 0) |
                     (offset.y != 0 ? stepBit(0, offset.y < 0 ? -1 : 1) : 0));
  }
  collider_.takeLedges(ledges);
  if (own_ == nullptr) return;
  own_->ledges = ledges;
  if (ledges != 0) own_->doNotCoast();
}

Walker::Decision Walker::followPath() {
  std::span<const Waypoint> path = substep_.units.waypointsIn(order_.path);
  // It may have been led off its path by a foe, or pushed behind a wall.
  const bool mayBeLost = motion_.guidance == Guidance::kDirect ||
                         (motion_.stall > tuning::kDetourStall && order_.need < Need::kLost && isOffLeg());
  if (mayBeLost && !isOnCourseFor(path[0].point, kEndless)) {
    need(Need::kLost);
    // Turning aside may be what took it there, so it starts its new path straight.
    if (motion_.guidance == Guidance::kPath) motion_.stall = 2 * tuning::kPatience;
  }
  motion_.guidance = Guidance::kPath;

  const bool endsLeg =
      order_.command.travels() && length(path.back().point + collider_.shift() - order_.spot) < 0.75F;
  const size_t count = path.size();
  bool isInLink = false;
  while (!path.empty() && !(path.size() == 1 && endsLeg)) {
    const bool startsLink = path.size() > 1 && path[1].byLink;
    isInLink = startsLink && isAtLink(cellOf(path[0].point)) &&
               !takeLink(cellOf(path[0].point), cellOf(path[1].point));
    if (startsLink ? isInLink || cellOf(at_) != cellOf(path[1].point) || !jumped_ : !hasPassed(path)) break;
    path = path.subspan(1);
  }
  if (const auto passed = static_cast<uint32_t>(count - path.size()); passed > 0) {
    Order& order = edit();
    order.pathStart = substep_.units.waypoints[order.path.first + passed - 1].point;
    order.path = {order.path.first + passed, order.path.count - passed};
  }
  // A path that ends short of its leg was to where the goal or quarry used to be.
  if (path.empty()) {
    need(Need::kFirst);
    return stand(Activity::kWaiting);
  }
  if (path.size() == 1 && endsLeg)
    return approach(collider_.spotNear(cellOf(path[0].point), order_.spot - collider_.shift()));

  const Vec2 offset = path[0].point - at_;
  motion_.wayLeft = path[0].wayLeft + length(offset) * collider_.costAt(cellOf(at_));
  if (isInLink) return std::nullopt;
  Aim aim{path[0].point, false, roomToStop()};
  if (body_.acceleration > 0 && path.size() > 1 && path[1].point != path[0].point && offset != Vec2{}) {
    const float bend =
        path[1].byLink ? 2 : 1 - dot(normalized(offset), normalized(path[1].point - path[0].point));
    aim.brakingRoom =
        std::min(aim.brakingRoom, length(offset) + tuning::kCornerSwing / (2 * std::max(bend, 1e-4F)));
  }
  return aim;
}

// A crowd that all headed for one point would narrow to a file. While the way there is straight, each walker
// keeps to its own side of the crowd's line of march, and turns in only as it comes level with the goal.
Vec2 Walker::keepColumn(const CrowdField::Sample& sample, Vec2 end) const {
  const Column& column = substep_.router.state().fields[order_.field]->column;
  const Vec2 offset = end - at_;
  const float distance = length(offset);
  const float ahead = dot(offset, column.axis);
  const Cell cell = cellOf(at_);
  const float straightness = std::min((dot(sample.heading, offset) / distance - 0.97F) * 50, 1.0F);
  if (!(straightness > 0) || ahead <= 0 || sample.wayLeft > (distance * 1.03F + 1) * collider_.costAt(cell) ||
      !collider_.isInTheOpen(cell)) {
    return sample.heading;
  }
  const Vec2 aim =
      offset - (offset - column.axis * ahead) * (column.kept * std::min(ahead / column.radius, 1.0F));
  const Vec2 heading = aim * (straightness / length(aim)) + sample.heading * (1 - straightness);
  return heading * (1 / length(heading));
}

// The link that its field leads into, if it is at that.
std::optional<Link> Walker::findLink(const CrowdField::Sample& here) const {
  if (here.linkExit) return Link{cellOf(at_), *here.linkExit};
  if (substep_.grid.links().empty()) return std::nullopt;
  Vec2 point = at_;
  std::optional<CrowdField::Sample> sample = here;
  for (float left = reachOfLinks(); left > 0 && sample && !sample->linkExit; left -= kLongestStride) {
    point += sample->heading * kLongestStride;
    sample =
        collider_.isOpen(cellOf(point)) ? substep_.router.sample(place_, collider_, point) : std::nullopt;
  }
  if (!sample || !sample->linkExit || !isAtLink(cellOf(point))) return std::nullopt;
  return Link{cellOf(point), *sample->linkExit};
}

// Nothing if the field does not serve it where it is.
std::optional<Walker::Decision> Walker::followField() {
  const std::optional<CrowdField::Sample> sample = substep_.router.sample(place_, collider_, at_);
  if (!sample) return std::nullopt;
  const bool travels = order_.command.travels();
  const bool hasEnded = sample->heading == Vec2{} && !sample->linkExit;
  const Vec2 end = order_.spot - collider_.shift();
  if (travels && lengthSquared(end - at_) < tuning::kGoalSight * tuning::kGoalSight) {
    const float cost = collider_.costAt(cellOf(at_));
    const Cell last = collider_.isOpen(cellOf(end)) ? cellOf(end) : cellOf(at_);
    if ((length(end - at_) - 2) * cost < sample->wayLeft && isOnCourseFor(end, cost)) {
      motion_.guidance = Guidance::kField;
      return approach(collider_.spotNear(last, end));
    }
  }
  if (hasEnded) return std::nullopt;
  motion_.guidance = Guidance::kField;
  motion_.wayLeft = sample->wayLeft;
  if (const std::optional<Link> link = findLink(*sample))
    return takeLink(link->from, link->to) ? Decision(Aim{at_}) : std::nullopt;
  return Decision(
      Aim{at_ + (travels && isJostled() ? keepColumn(*sample, end) : sample->heading), false, roomToStop()});
}

}  // namespace gs
