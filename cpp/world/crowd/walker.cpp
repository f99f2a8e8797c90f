// How a Walker gets to where its order aims.
#include "world/crowd/walker.hpp"

#include "world/crowd/avoidance.hpp"
#include "world/crowd/contacts.hpp"

namespace gs {

void Walker::run() {
  motion_.coastTicks = 0;
  if (own_ != nullptr) own_->mayWait = mayWait();
  if (!collider_.isOpen(cellOf(at_))) [[unlikely]] {
    if (order_.walks()) stand(order_.entombed ? Activity::kBlocked : Activity::kWaiting);
    if (agent_ != nullptr) own_->sitsOut = true;
    motion_.velocity = {};
    return;
  }
  const Vec2 start = at_;
  allowance_ = speedOf(substep_.units, place_) * substep_.pace.seconds;
  const Decision aim = decide();
  if (aim && agent_ != nullptr && own_->clearance < kEndless &&
      (isJostled() || body_.acceleration > 0 ||
       own_->clearance < 2 * std::min(own_->groundSpeed * substep_.pace.seconds, length(aim->point - at_)))) {
    ask(*aim);
  } else if (aim && body_.acceleration > 0) {
    const Vec2 offset = aim->point - at_;
    const float distance = length(offset);
    glide(distance > 0 ? offset * (speedToward(*aim, distance) / distance) : Vec2{});
  } else if (aim) {
    stride(*aim);
  } else {
    rest();
  }
  if (at_ != start) motion_.position = at_ + collider_.shift();
  if (agent_ != nullptr && (jumped_ || (at_ != start && own_->contactCount == 0))) own_->sitsOut = true;
  // An arrival may have put it right on its goal.
  if (agent_ != nullptr && !own_->sitsOut) own_->wanted = (at_ - start) * (1 / substep_.pace.seconds);
}

// A jump is not drawn as a slide.
void Walker::jumpTo(Vec2 point) {
  at_ = point;
  motion_.previous = point + collider_.shift();
  jumped_ = true;
}

float Walker::speedToward(const Aim& aim, float distance) const {
  const float seconds = substep_.pace.seconds;
  const float speed = allowance_ / (collider_.dragAt(at_) * seconds);
  if (body_.acceleration == 0) return std::min(speed, distance / seconds);
  // The speed from which braking in whole substeps ends within the room.
  const float half = body_.acceleration * seconds / 2;
  const float stoppable = std::sqrt(2 * body_.acceleration * aim.brakingRoom + half * half) - half;
  return std::min({speed, std::max(stoppable, half), aim.isEnd ? distance / seconds : speed});
}

// Walks as far as its speed allows, round any number of corners.
void Walker::stride(Aim aim) {
  float room = agent_ != nullptr ? own_->clearance / 2 : kEndless;
  float tried = 0;
  float gained = 0;
  Vec2 moved;
  for (int32_t strides = 0; strides < substep_.mostStrides; ++strides) {
    const Vec2 offset = aim.point - at_;
    const float distance = length(offset);
    const float drag = collider_.dragAt(at_);
    const float affordable = std::min(allowance_ / drag, room - tried);
    const float stride = std::min(std::min(distance, affordable), kLongestStride);
    if (stride > 0) {
      const Vec2 heading = substep_.courses[place_] = offset * (1 / distance);
      const Vec2 to = collider_.slide(at_, stride == distance ? aim.point : at_ + heading * stride);
      gained += dot(to - at_, heading);
      moved += to - at_;
      if (std::exchange(at_, to) == to && stride > tuning::kReached) allowance_ = 0;
    }
    tried += stride;
    allowance_ = stride == affordable ? 0 : std::max(allowance_ - stride * drag, 0.0F);
    if (motion_.guidance != Guidance::kDirect)
      motion_.wayLeft = std::max(motion_.wayLeft - stride * drag, 0.0F);
    // Near its end, one more look tells whether this stride was the last.
    if (allowance_ == 0 && distance - stride > tuning::kReached && order_.command.within == 0) break;
    const Decision next = decide();
    if (!next || allowance_ == 0) break;
    aim = *next;
  }
  motion_.velocity = arrived_ ? Vec2{} : moved * (1 / substep_.pace.seconds);
  motion_.swerve = motion_.veer = motion_.pressing = 0;
  noteProgress(motion_, at_, scale(), tried, gained);
  if (body_.radius == 0) motion_.delay = 0;
  if (agent_ != nullptr) own_->sitsOut = true;
}

// Takes one straight step, at a velocity as near to this as its acceleration allows.
void Walker::glide(Vec2 wanted) {
  const Vec2 velocity = accelerated(motion_.velocity, wanted, body_.acceleration, substep_.pace.seconds);
  const Vec2 step = velocity * substep_.pace.seconds;
  const Vec2 to = collider_.move(at_, step);
  motion_.velocity = to == at_ + step ? velocity : (to - at_) * (1 / substep_.pace.seconds);
  if (const float tried = length(step); tried > 0) {
    substep_.courses[place_] = step * (1 / tried);
    // Against a wall it never gathers speed, but time goes by all the same.
    const float gained = length(to - at_);
    noteProgress(motion_, to, scale(),
                 gained < tried * 0.99F ? std::max(tried, length(wanted) * substep_.pace.seconds) : tried,
                 gained);
  }
  at_ = to;
  if (agent_ != nullptr) own_->sitsOut = true;
}

// Tells its agent what the walls beside it allow, and returns the heading that takes it along them at full
// speed.
Vec2 Walker::alongWalls(Vec2 heading, float distance) {
  const auto slid = [this](Vec2 step) { return collider_.slide(at_, at_ + step) - at_; };
  const float probe = std::min(distance, 0.125F);
  if (const Vec2 step = slid(heading * probe); dot(step, heading) > probe / 64)
    heading = step * (1 / length(step));
  const Vec2 ahead = heading * 0.0625F;
  const Vec2 right{-ahead.y, ahead.x};
  own_->isByWall = true;
  own_->wallOnRight = dot(slid(ahead + right), right) < lengthSquared(right) / 2;
  own_->wallOnLeft = dot(slid(ahead - right), right) > -lengthSquared(right) / 2;
  // Where the lane is too narrow for two, they pass each other overlapping as they must.
  const float squeeze = 1 - collider_.roomAcross(cellOf(at_)) / (2 * body_.radius);
  agent_->squeeze = std::max(agent_->squeeze, squeeze);
  if (squeeze > 0) own_->doNotCoast();
  return heading;
}

// Leaves the step to the phases that weigh it against the neighbours'.
void Walker::ask(const Aim& aim) {
  const Vec2 offset = aim.point - at_;
  const float distance = length(offset);
  if (distance == 0 || allowance_ == 0 || jumped_) return rest();
  const Vec2 straight = offset * (1 / distance);
  Vec2 heading = straight;
  if (!collider_.flies() && !collider_.isInTheOpen(cellOf(at_))) heading = alongWalls(heading, distance);
  own_->goalward = aim.goalward != Vec2{} ? aim.goalward : straight;
  if (motion_.stall > tuning::kDetourStall && own_->contactCount > 0) {
    const std::optional<Vec2> way = findWayRound(heading);
    if (!way) {
      substep_.courses[place_] = heading;
      stand(Activity::kWaiting);
      return rest();
    }
    heading = *way;
  } else {
    motion_.detourSide = 0;
  }
  agent_->role = Role::kWalking;
  agent_->heading = heading;
  // One that has long got nowhere by turning aside goes straight, and presses.
  own_->agility = std::min(2 - motion_.stall / tuning::kPatience, 1.0F);
  // A heading that walls or bodies have bent holds only for a short way.
  const bool isBent = isJostled() || dot(heading, straight) < 0.999F;
  const float farthest = isBent && substep_.isTooLong
                             ? tuning::kLongestStep * body_.radius
                             : std::max(isBent ? kLongestStride : own_->lookahead / 2, body_.radius);
  own_->speed = std::min(speedToward(aim, distance), farthest / substep_.pace.seconds);
  own_->distance = aim.isEnd ? distance : kEndless;
  const float way = own_->speed * substep_.pace.horizon();
  if (way > distance) own_->doNotCoast();
  own_->hasLongWay = !own_->isByWall && 2 * way <= distance;
  agent_->wayLeft = motion_.wayLeft;
  if (order_.quarry != kNoUnit) own_->quarry = substep_.agents.slots[order_.quarry];
}

void Walker::rest() {
  const Activity activity = motion_.activity;
  const bool holds = order_.command.kind == OrderKind::kHold;
  const bool isEngaged =
      activity == Activity::kHolding || (activity == Activity::kWaiting && motion_.stall > 0);
  const Vec2 velocity = arrived_ || holds || body_.acceleration == 0 ? Vec2{} : motion_.velocity;
  motion_.velocity = velocity;
  motion_.swerve = motion_.veer = motion_.pressing = 0;
  if (agent_ != nullptr) {
    agent_->role = holds ? Role::kFixed : isEngaged ? Role::kEngaged : Role::kIdle;
    own_->sitsOut = holds;
    agent_->squeeze = 0;
    // Those behind it are to look for another way.
    if (isEngaged) noteDelay(motion_, 1, allowance_ * static_cast<float>(own_->ticks) / body_.radius);
    // One that waits for a route, or pays for a link, goes on in the very tick that it can.
    if (order_.walks() && !isEngaged) own_->doNotCoast();
  }
  if (velocity != Vec2{}) {
    agent_ != nullptr && own_->contactCount > 0
        ? shuffle(accelerated(velocity, {}, body_.acceleration, substep_.pace.seconds))
        : glide({});
  } else if (activity == Activity::kArrived && agent_ != nullptr && !arrived_) {
    shuffle(driftAtRest());
  }
}

// Moves a standing agent, as far as it can without pressing on any other.
void Walker::shuffle(Vec2 velocity) {
  const float speed = length(velocity);
  if (speed == 0) return;
  own_->doNotCoast();
  agent_->heading = velocity * (1 / speed);
  own_->speed = std::min(speed, tuning::kContactRange * body_.radius / substep_.pace.seconds);
  own_->acceleration = own_->swerve = 0;
}

}  // namespace gs
