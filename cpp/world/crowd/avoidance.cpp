#include "world/crowd/avoidance.hpp"

namespace gs {
namespace {

using simd::F32x4;
using simd::I32x4;
using simd::splat;
using namespace tuning;

// What the speed limit needs of four neighbours, once the heading is known.
struct Blockers {
  F32x4 x;
  F32x4 y;
  F32x4 nearest;  // How near the walker lets their centres come. 0 for those that it ignores.
  F32x4 velocityX;
  F32x4 velocityY;
};

// Those that it has only to wait for.
I32x4 inQueueOf(const FourNeighbours& four) { return four.leads & (four.isAlong | four.sharesGoal); }

// The sharpest turns that any neighbour calls for, as tangents.
struct Turns {
  F32x4 left{};
  F32x4 right{};
  F32x4 veer{};
  F32x4 closing{};  // The speeds that call for them.
};

[[gnu::always_inline]] inline void addTurns(const Agent& agent, const Steering& own,
                                            const FourNeighbours& four, I32x4 counts, F32x4 dominance,
                                            Turns& turns) {
  const F32x4 one = splat(1.0F);
  const I32x4 walks = is(four.role, Role::kWalking);
  const F32x4 closingX = agent.heading.x * own.speed - where(walks, four.velocityX);
  const F32x4 closingY = agent.heading.y * own.speed - where(walks, four.velocityY);
  const F32x4 closing = simd::sqrt(closingX * closingX + closingY * closingY) + 1e-12F;
  const F32x4 along = (closingX * four.x + closingY * four.y) / closing;
  const F32x4 miss = (closingX * four.y - closingY * four.x) / closing;
  const F32x4 ahead = four.x * agent.heading.x + four.y * agent.heading.y;
  const F32x4 gap = simd::sqrt(four.x * four.x + four.y * four.y) - four.radii;
  const F32x4 side = miss - where(four.opposes, four.radii * kKeepSide);

  const F32x4 shortfall = four.radii * kBerth - simd::abs(miss);
  const F32x4 sharpness =
      simd::min(shortfall / simd::max(along - four.radii * 0.5F, four.radii * 0.25F), one * kSharpestSwerve);
  const F32x4 urgency = simd::min(closing / own.speed, one) *
                        simd::min((one - gap / own.lookahead) * 2, one) * (one - dominance);
  const I32x4 isInTheWay =
      counts & (along > 0) & (ahead > 0) & (shortfall > 0) & (ahead + four.radii * 0.5F < own.distance);
  const F32x4 turn = where(isInTheWay, sharpness * urgency);
  turns.veer =
      simd::max(turns.veer, where(isInTheWay & walks, four.opposes != 0 ? one : four.veer * kVeerPassed));
  turns.closing = simd::max(turns.closing, closing);
  turns.left = simd::max(turns.left, where(side > 0, turn));
  turns.right = simd::max(turns.right, where(side <= 0, turn));
}

[[gnu::always_inline]] inline Blockers blockersOf(const Agent& agent, const Steering& own,
                                                  const FourNeighbours& four, I32x4 counts, F32x4 dominance) {
  const I32x4 isIdle = is(four.role, Role::kIdle);
  const I32x4 gathers = isIdle & four.sharesGoal;
  const I32x4 maySqueeze = ~(inQueueOf(four) | gathers | is(four.role, Role::kFixed));
  // A ring of walkers that each wait for the next must all creep at once, as must one that is wedged by a
  // post.
  const float creep = simd::max(own.delay - 0.9F, 0.0F) * 10 * kCreep;
  F32x4 overlap = where(four.leads | is(four.role, Role::kFixed), splat(creep)) +
                  where(four.passes, splat(kPassingOverlap)) + where(four.passes | isIdle, splat(kPress)) +
                  where(four.follows, splat(kRightOfWay)) + where(maySqueeze, splat(agent.squeeze)) +
                  dominance * kPress;
  // One that only shuffles about presses on nobody.
  if (agent.role != Role::kWalking) overlap = F32x4{};
  const I32x4 drawsAway = four.leads | four.follows | (four.passes & ~four.opposes) | gathers;
  return {four.x, four.y, where(counts, four.radii * simd::max(1 - overlap, F32x4{})),
          where(drawsAway, four.velocityX), where(drawsAway, four.velocityY)};
}

void chooseVelocity(const Agents& agents, Steering& own, float seconds) {
  const Agent& agent = agents.all[own.slot];
  std::array<Blockers, kMostNeighbours / 4> blockers;
  Turns turns;
  I32x4 pressed{};
  I32x4 oncoming{};
  for (uint32_t first = 0; first < own.neighbourCount; first += 4) {
    const FourNeighbours four(agents, own, first, own.neighbourCount);
    const I32x4 counts = four.isOther & (four.slots != static_cast<int32_t>(own.quarry));
    // From 0 toward one as heavy as itself, to 1 toward one that weighs nothing.
    const F32x4 dominance = simd::max((agent.mass - four.mass) / (agent.mass + four.mass), F32x4{});
    addTurns(agent, own, four, counts & ~four.follows, dominance * dominance, turns);
    const F32x4 touching = four.radii + kTouch * agent.radius;
    pressed |= four.isOther & ~inQueueOf(four) & ~is(four.role, Role::kFixed) &
               (four.x * four.x + four.y * four.y < touching * touching) &
               (four.x * agent.heading.x + four.y * agent.heading.y > 0);
    oncoming |= four.opposes;
    blockers[first / 4] = blockersOf(agent, own, four, counts, dominance);
  }

  // Two that meet head on could be halfway past each other before they steered again.
  if (simd::bitmask(oncoming) != 0) own.doNotCoast();
  seconds *= static_cast<float>(own.ticks);
  const float memory = simd::min(own.groundSpeed * seconds / (kSwerveMemory * agent.radius), 1.0F);
  own.veer = simd::max(simd::largestLane(turns.veer), agent.veer * (1 - memory * kVeerFade));
  const float veer = kVeer * own.veer * own.delay;
  const float turn =
      agent.role == Role::kWalking
          ? (simd::largestLane(turns.right) - simd::largestLane(turns.left) + veer) * own.agility
          : 0;
  own.swerve += (turn - own.swerve) * memory;
  if (own.swerve > 0 ? own.wallOnRight : own.wallOnLeft) own.swerve = 0;
  // Near its stop it heads right for it.
  const float swerve = own.swerve * simd::min(own.distance / (2 * agent.radius), 1.0F);
  Vec2 heading = (agent.heading + Vec2{-agent.heading.y, agent.heading.x} * swerve) *
                 (1 / std::sqrt(1 + swerve * swerve));
  float speed = own.speed;
  if (own.acceleration > 0) {
    const Vec2 velocity = accelerated(agent.velocity, heading * speed, own.acceleration, seconds);
    speed = length(velocity);
    if (speed > 1e-12F) heading = velocity * (1 / speed);
  }

  // It closes a gap in the time of its headway, and never all of it in one step.
  const float rate = simd::min(own.groundSpeed / (kHeadway * agent.radius), kGapShare / seconds);
  const float widening = agent.role == Role::kWalking ? 1 / kBrushWidth : 1 / kShuffleWidth;
  F32x4 limits = splat(speed);
  for (const Blockers& four : std::span(blockers).first((own.neighbourCount + 3) / 4)) {
    const F32x4 ahead = four.x * heading.x + four.y * heading.y;
    const F32x4 aside = (four.y * heading.x - four.x * heading.y) * widening;
    const F32x4 depth = four.nearest * four.nearest - aside * aside;
    const F32x4 gap = ahead - simd::sqrt(simd::max(depth, F32x4{}));
    const F32x4 drawing = simd::max(four.velocityX * heading.x + four.velocityY * heading.y, F32x4{});
    const F32x4 limit = ((ahead > 0) & (depth > 0)) != 0 ? drawing * kTrust + gap * rate : limits;
    limits = simd::min(limits, limit);
  }
  own.presses = simd::bitmask(pressed) != 0;
  if (own.hasLongWay) own.slip = simd::largestLane(turns.closing);
  own.course = heading;
  own.wanted = heading * simd::max(-simd::largestLane(-limits), 0.0F);
}

}  // namespace

void chooseVelocities(const Agents& agents, std::span<Steering> batch, float seconds) {
  for (const Steering& own : batch) {
    for (const uint32_t slot : agents.neighboursOf(own)) touch(&agents.all[slot]);
  }
  for (Steering& own : batch) {
    if (own.speed > 0) chooseVelocity(agents, own, seconds);
  }
}

}  // namespace gs
