// What a Walker does about the bodies that stand in its way: it joins them, goes round them or waits.
#include "world/crowd/walker.hpp"

namespace gs {
namespace {

float gapBetween(const Agent& a, const Agent& b) {
  return length(a.position - b.position) - a.radius - b.radius;
}

float reachOf(const Units& units, uint32_t place) {
  return units.bodies[place].armed ? units.weaponOf(place).shape.reach : 0;
}

bool covers(const Agent& other, Vec2 point, float radius) {
  return other.stance == Role::kFixed && length(other.position - point) < other.radius + radius;
}

}  // namespace

// Whether it is as near to the end of its leg as the others there let it get.
bool Walker::hasJoinedCrowd() {
  const float radius = body_.radius;
  const float distance = length(order_.spot - collider_.shift() - at_);
  if (order_.isLastLeg() && distance > 3 * radius + 2 * substep_.census.largestRadius &&
      !substep_.gatherings.has(agent_->gathering, body_.flying))
    return false;
  bool touchesCrowd = false;
  bool touchesPacked = false;
  for (const uint32_t slot : substep_.agents.contactsOf(*own_)) {
    const Agent& other = substep_.agents.all[slot];
    if (other.stance == Role::kWalking || gapBetween(*agent_, other) > tuning::kTouch * radius) continue;
    if (covers(other, order_.spot, radius)) return true;
    // It may touch one across a thin wall or a cliff.
    const bool gathers = other.gathering == agent_->gathering && substep_.start[other.place].isGathered() &&
                         (!collider_.hasBars() || collider_.isClear(at_, other.position, kEndless));
    // It has tried to go round those that will never make room.
    if (gathers && other.stance == Role::kFixed && motion_.stall > tuning::kPatience / 4 &&
        order_.isLastLeg())
      return true;
    touchesCrowd |= gathers;
    touchesPacked |= gathers && substep_.start[other.place].packed;
  }
  const auto seesEnd = [&] { return collider_.isClear(at_, order_.spot - collider_.shift(), kEndless); };
  // A crowd passes a waypoint as wide as it is.
  if (!order_.isLastLeg())
    return distance <= std::max(order_.command.spread, 3 * radius) + motion_.stall * radius &&
           (seesEnd() || distance < radius);
  if (!touchesCrowd)
    return distance <= 3 * radius && motion_.stall > tuning::kPatience / 4 &&
           (!collider_.hasBars() || seesEnd());

  // Those that have arrived make room while they can, so nobody stops in a doorway unless they have run out
  // of it.
  own_->doNotCoast();
  const float tried = std::min(own_->groundSpeed * substep_.pace.seconds, radius);
  const float moved =
      motion_.wandered < tuning::kWanderLimit ? length(motion_.velocity) * substep_.pace.seconds : 0;
  motion_.shutOut = std::max(motion_.shutOut + (tried - moved / tuning::kPressedProgress) / radius, 0.0F);
  motion_.packed = motion_.shutOut > (touchesPacked ? tuning::kQueuedTime : tuning::kPackedTime);
  if (motion_.packed) return true;
  const Gathering gathering = substep_.gatherings.of(agent_->gathering, body_.flying);
  // A crowd that a wall keeps from shifting onto its goal is joined where it is.
  const bool isCornered =
      motion_.shutOut > tuning::kCorneredTime && gathering.shortfall == 0 && gathering.area > 0;
  const Vec2 centre =
      order_.spot + (isCornered ? gathering.moment * (1 / gathering.area) : gathering.centre());
  return length(centre - agent_->position) <= gathering.radiusWith(radius) + radius * tuning::kRimSlack &&
         seesEnd() && (distance <= 3 * radius || !isInDoorway(collider_, at_, radius));
}

// A stream that all made for the goal would pile up on one side of the crowd there, so it makes for where
// that is narrowest.
Walker::Decision Walker::roundOff(Decision aim) const {
  const Gathering gathering = substep_.gatherings.of(agent_->gathering, body_.flying);
  const Vec2 end = order_.spot + gathering.centre() - collider_.shift();
  const float distance = length(end - at_);
  const float rim = gathering.radiusWith(body_.radius);
  if (!gathering.isJoined || !order_.isLastLeg() || motion_.stall > tuning::kPatience ||
      distance > gathering.approachOf(body_.radius) + gathering.shortfall ||
      distance <= rim + body_.radius / 8)
    return aim;
  Vec2 side = gathering.narrowSide() * rim;
  if (dot(side, at_ - end) < 0) side = side * -1;
  const float cost = collider_.costAt(cellOf(at_));
  const bool isStraight = motion_.wayLeft < (distance * 1.2F + 1) * cost && canWalkTo(end + side, cost) &&
                          collider_.isClear(end + side, end, kEndless);
  return isStraight && side + gathering.centre() != Vec2{} ? Aim{end + side, false, aim->brakingRoom} : aim;
}

// For one that has been sent again to where it had arrived.
bool Walker::isStillThere() const {
  const float distance = length(order_.spot - motion_.position);
  if (distance <= 1 - collider_.rim() && collider_.isOpen(cellOf(order_.spot - collider_.shift())) &&
      length(collider_.spotNear(cellOf(order_.spot - collider_.shift()), order_.spot - collider_.shift()) -
             at_) <= tuning::kReached) {
    return true;
  }
  if (length(order_.goal - motion_.position) <= order_.command.within) return true;
  if (agent_ == nullptr) return false;
  const float crowdRadius = substep_.gatherings.of(agent_->gathering, body_.flying).radiusWith(body_.radius);
  return std::ranges::any_of(substep_.agents.neighboursOf(*own_), [&](uint32_t slot) {
    const Agent& other = substep_.agents.all[slot];
    if (covers(other, order_.spot, body_.radius) || distance <= 4 * body_.radius) return true;
    return other.gathering == agent_->gathering &&
           (motion_.packed || distance <= 2 * crowdRadius + order_.command.within);
  });
}

// Whether a crowd that is held up by others is to wait for them, and not press past.
bool Walker::mayWait() const { return order_.command.kind != OrderKind::kMove || order_.hindered; }

bool Walker::isFirm(const Agent& other) const {
  if (other.stance != Role::kEngaged) return other.stance == Role::kFixed && other.place != order_.quarry;
  const Motion& theirs = substep_.start[other.place];
  if (other.place == order_.quarry || (theirs.activity == Activity::kWaiting && theirs.stall == 0))
    return false;
  if (!mayWait()) return motion_.stall < tuning::kPatience / 2;
  // Two that waited face to face would wait for ever.
  if (theirs.activity == Activity::kWaiting) return dot(theirs.forward, own_->goalward) > 0;
  // There is room in front of those that reach farther.
  return reachOf(substep_.units, other.place) <= reachOf(substep_.units, place_) + 2 * body_.radius;
}

// The offset of the nearest firm body in its way.
std::optional<Vec2> Walker::findBlocker(Vec2 heading) const {
  std::optional<Vec2> blocker;
  const float radius = body_.radius;
  for (const uint32_t slot : substep_.agents.contactsOf(*own_)) {
    const Agent& other = substep_.agents.all[slot];
    const Vec2 offset = other.position - agent_->position;
    const bool isInTheWay =
        other.stance != Role::kWalking && dot(offset, heading) > 0 &&
        (std::abs(cross(heading, offset)) < (radius + other.radius) * tuning::kBrushWidth);
    if (isInTheWay && (!blocker || lengthSquared(offset) < lengthSquared(*blocker)) && isFirm(other))
      blocker = offset;
  }
  return blocker;
}

// Turns cancel out in the notch between two firm bodies, so a walker that is held up follows their outline.
// Nothing once it is to wait.
std::optional<Vec2> Walker::findWayRound(Vec2 heading) {
  const std::optional<Vec2> blocker = findBlocker(heading);
  if (!blocker) return heading;
  const float radius = body_.radius;
  std::array<Vec2, tuning::kMostNeighbours> firm;
  size_t count = 0;
  for (const uint32_t slot : substep_.agents.contactsOf(*own_)) {
    const Agent& other = substep_.agents.all[slot];
    const Vec2 offset = other.position - agent_->position;
    if (offset != Vec2{} && gapBetween(*agent_, other) < tuning::kTouch * radius && isFirm(other))
      firm[count++] = normalized(offset);
  }
  own_->queues = true;
  if (motion_.stall >= tuning::kPatience) {
    if (mayWait()) return std::nullopt;
    // That side has not served, so it tries the other, for twice as long.
    if (motion_.stall >= 2 * tuning::kPatience) {
      motion_.detourSide = static_cast<int8_t>(-motion_.detourSide);
      motion_.stall = 2 * tuning::kDetourStall;
    }
  }
  if (motion_.detourSide == 0) motion_.detourSide = cross(heading, *blocker) > 0 ? -1 : 1;

  for (int sides = 0; sides < 2; ++sides) {
    Vec2 way = heading;
    bool isFree = false;
    // Turning from one body may turn it toward another that came earlier in the list.
    for (int pass = 0; pass < 4 && !isFree; ++pass) {
      isFree = true;
      for (const Vec2 toward : std::span(firm).first(count)) {
        if (dot(way, toward) <= 0.01F) continue;
        way = Vec2{-toward.y, toward.x} * motion_.detourSide;
        isFree = false;
      }
    }
    const Vec2 probe = way * std::min(radius / 2, kLongestStride);
    if (isFree && dot(way, heading) > tuning::kOpposed &&
        dot(collider_.slide(at_, at_ + probe) - at_, probe) > lengthSquared(probe) / 4)
      return way;
    motion_.detourSide = static_cast<int8_t>(-motion_.detourSide);
    // A dead end uses up its patience sooner.
    motion_.stall += allowance_ / radius;
  }
  return heading;
}

// The velocity of one that has arrived: back to its place in its formation, or with the rest of its crowd so
// as to keep their centre on the goal while more are joining.
Vec2 Walker::driftAtRest() const {
  const float radius = body_.radius;
  Vec2 home = order_.spot - motion_.position;
  if (order_.command.keepsFormation) {
    const float distance = length(home);
    if (distance <= std::max(order_.command.within, tuning::kReached) ||
        !collider_.isClear(at_, at_ + home, kEndless))
      return {};
    return home * std::min(own_->groundSpeed * tuning::kDriftSpeed / distance, 1 / substep_.pace.seconds);
  }
  const Gathering gathering = substep_.gatherings.of(agent_->gathering, body_.flying);
  const float rim = gathering.radiusWith(radius);
  home += gathering.centre();
  const float distance = length(home);
  if (!gathering.isJoined || distance > 2 * rim + order_.command.within) return {};
  const Vec2 error = gathering.centre() - gathering.moment * (1 / gathering.area);
  Vec2 drift = error * (1 / std::max(length(error), tuning::kDriftRange * radius));
  // It slides along the rim of the crowd's circle, and does not cross it.
  if (const float outward = -dot(drift, home); outward > 0)
    drift += home * (outward / (distance * distance) *
                     std::clamp((distance - rim) / radius + tuning::kRimInset, 0.0F, 1.0F));
  return drift * (own_->groundSpeed * tuning::kDriftSpeed);
}

}  // namespace gs
