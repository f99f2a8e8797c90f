// The units that have a radius, as one substep sees them. They lie in spatial order, so that neighbours are
// near each other in memory too. An agent's number is its slot.
#pragma once

#include <span>

#include "core/buffer.hpp"
#include "core/simd.hpp"
#include "world/tuning.hpp"
#include "world/unit.hpp"

namespace gs {

// How others are to treat an agent.
enum class Role : int32_t {
  kWalking,
  kIdle,     // It makes way.
  kEngaged,  // It stands in a fight, or in the queue for one.
  kFixed,
};

// What its neighbours read. They load each group of four words for four agents at a time.
struct Agent {
  Vec2 position;
  float radius;
  float mass;

  Vec2 velocity;
  Vec2 heading;  // Where its order takes it, of length 1. Zero if it stands.

  float topSpeed;  // On ground of cost 1.
  float wayLeft;
  Role role;
  uint32_t gathering;  // Names its goal, or is 0.

  float squeeze;  // The part of their two radii by which it may overlap one that it gets past.
  float veer;
  Role stance;  // Its role in the last substep, which the orders read while they write the next.
  uint32_t place;
};
static_assert(sizeof(Agent) == 64);

// The working of one agent that steers in this substep. Each phase fills in its part.
struct Steering {
  void doNotCoast() {
    period = ticks = 1;
    mayCoast = false;
  }

  // Neighbours. They are listed in Agents::neighbours, those that it may touch first.
  uint32_t slot = 0;
  uint32_t place = 0;
  uint32_t firstNeighbour = 0;
  uint8_t contactCount = 0;
  uint8_t neighbourCount = 0;
  bool mayCoast = false;
  uint8_t period = 1;  // The ticks that it plans for.
  uint8_t ticks = 1;   // Until it steers again.
  uint8_t mover = 0;
  bool flying = false;
  bool looksAhead = false;
  float lookahead = 0;    // The gap within which they are listed.
  float clearance = 0;    // A gap within which there is none. Endless if none is within reach of its step.
  float groundSpeed = 0;  // On the ground that it is on.

  // Orders.
  float speed = 0;
  float distance = 0;  // To where it will stop.
  Vec2 goalward;       // The heading that counts as progress, which a detour is not.
  float agility = 0;   // From 0 to 1: how much it turns aside.
  float acceleration = 0;
  float delay = 0;
  uint32_t quarry = kNoUnit;  // A slot.
  uint8_t ledges = 0;         // The straight steps in which its route leads over one.
  bool sitsOut = false;       // It has moved already, or is in a wall.
  bool mayWait = false;       // For those that hold it up, as in the rear of a fight.
  bool queues = false;        // It does not press on what holds it up.
  bool isByWall = false;
  bool hasLongWay = false;  // Its heading holds for two periods.
  bool wallOnLeft = false;
  bool wallOnRight = false;

  // Contacts. It stands with the other flags to save room.
  bool touchesFixed = false;

  // Wanted velocity.
  bool presses = false;  // On one that will not get out of its way by walking on.
  Vec2 wanted;
  Vec2 course;  // The direction of that, even if its speed is 0.
  float swerve = 0;
  float veer = 0;
  float slip = kEndless;  // With a long way: the most that it would gain on any neighbour in a second.
};

// Fetches the cache lines of one unit's record, which has at most three.
template <class Record>
void touchAll(const Record& record) {
  static_assert(sizeof(Record) <= 128);
  const auto* const bytes = reinterpret_cast<const char*>(&record);
  for (const size_t at : {size_t{0}, sizeof(Record) / 2, sizeof(Record) - 1}) touch(bytes + at);
}

// The time that a substep covers.
struct Pace {
  float seconds;
  bool allowsCoasting;  // Only if a substep is a whole tick, and a short one.
  uint32_t period;      // Ticks from one steering of an agent to its next.
  uint64_t tick;

  // How far ahead contacts are solved.
  float horizon() const { return seconds * static_cast<float>(period); }
  bool coasts(const Motion& motion) const { return allowsCoasting && motion.coastTicks > 0; }
};

struct Agents {
  std::span<const uint32_t> contactsOf(const Steering& own) const {
    return {neighbours.data() + own.firstNeighbour, own.contactCount};
  }
  std::span<const uint32_t> neighboursOf(const Steering& own) const {
    return {neighbours.data() + own.firstNeighbour, own.neighbourCount};
  }

  // Puts each agent in one cache line. False when out of memory.
  [[nodiscard]] bool resize(size_t count, size_t capacity) {
    if (!storage.reserve((capacity + 1) * sizeof(Agent))) return false;
    const size_t skipped = -reinterpret_cast<uintptr_t>(storage.data()) % sizeof(Agent);
    all = {reinterpret_cast<Agent*>(storage.data() + skipped), count};
    return true;
  }

  // Calls visit(batch) until that returns false. The agents of a batch lie scattered, so they are fetched
  // together, and it pays to run several phases on them while they are in the cache.
  template <class Visit>
  bool forBatches(const Visit& visit) {
    constexpr size_t kBatch = 64;
    for (size_t first = 0; first < steering.size(); first += kBatch) {
      const std::span<Steering> batch =
          steering.span().subspan(first, std::min(kBatch, steering.size() - first));
      for (const Steering& own : batch) touch(&all[own.slot]);
      if (!visit(batch)) return false;
    }
    return true;
  }

  Buffer<std::byte> storage;
  std::span<Agent> all;
  Buffer<Steering> steering;  // In order of place, so that the units' arrays are read from end to end.
  Buffer<Vec2>
      ahead;  // By slot: where its velocity takes it by the horizon, and then where contacts leave it.
  Buffer<uint32_t> slots;       // By place.
  Buffer<uint32_t> neighbours;  // Slots. Three more can be read after any list.
};

// Four of an agent's neighbours, a lane each, and how it stands to them. Spare lanes hold the agent itself.
struct FourNeighbours {
  using F32x4 = simd::F32x4;
  using I32x4 = simd::I32x4;

  [[gnu::always_inline]] FourNeighbours(const Agents& agents, const Steering& own, uint32_t first,
                                        uint32_t count);

  I32x4 slots;
  I32x4 isOther;
  F32x4 x;  // From the agent.
  F32x4 y;
  F32x4 radii;  // The sum of the two.
  F32x4 mass;
  F32x4 velocityX;
  F32x4 velocityY;
  F32x4 squeeze;
  F32x4 veer;
  I32x4 role;
  I32x4 sharesGoal;
  // Any two walkers are in one of these relations, and each sees the same one.
  I32x4 leads;
  I32x4 follows;
  I32x4 passes;
  I32x4 isAlong;  // Those that lead or follow it in a file.
  // Some of those that pass.
  I32x4 opposes;
  I32x4 isOvertaken;
  I32x4 overtakes;
};

inline simd::F32x4 where(simd::I32x4 mask, simd::F32x4 value) {
  return reinterpret_cast<simd::F32x4>(mask & reinterpret_cast<simd::I32x4>(value));
}
inline simd::I32x4 is(simd::I32x4 roles, Role role) { return roles == static_cast<int32_t>(role); }
inline float sumOf(simd::F32x4 lanes) { return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]); }

inline FourNeighbours::FourNeighbours(const Agents& agents, const Steering& own, uint32_t first,
                                      uint32_t count) {
  const uint32_t self = own.slot;
  const Agent* const all = agents.all.data();
  const Agent& agent = all[self];
  isOther = I32x4{0, 1, 2, 3} < static_cast<int32_t>(count - first);
  slots = isOther != 0 ? simd::load<I32x4>(agents.neighbours.data() + own.firstNeighbour + first)
                       : simd::splat(static_cast<int32_t>(self));
  const Agent* const four[] = {all + slots[0], all + slots[1], all + slots[2], all + slots[3]};
  const auto group = [&](size_t offset) {
    const auto read = [offset](const Agent* one) {
      return simd::load<F32x4>(reinterpret_cast<const char*>(one) + offset);
    };
    return simd::transpose(read(four[0]), read(four[1]), read(four[2]), read(four[3]));
  };
  const auto [theirX, theirY, theirRadius, theirMass] = group(offsetof(Agent, position));
  const auto [movingX, movingY, headingX, headingY] = group(offsetof(Agent, velocity));
  const auto [topSpeed, wayLeft, roles, gathering] = group(offsetof(Agent, topSpeed));
  const auto [theirSqueeze, theirVeer, stance, place] = group(offsetof(Agent, squeeze));
  squeeze = theirSqueeze;
  veer = theirVeer;
  x = theirX - agent.position.x;
  y = theirY - agent.position.y;
  radii = theirRadius + agent.radius;
  mass = theirMass;
  velocityX = movingX;
  velocityY = movingY;
  role = reinterpret_cast<I32x4>(roles);
  sharesGoal = (reinterpret_cast<I32x4>(gathering) == static_cast<int32_t>(agent.gathering)) &
               -int32_t{agent.gathering != 0};

  const I32x4 walks = isOther & is(role, Role::kWalking) & -int32_t{agent.role == Role::kWalking};
  const F32x4 agreement = headingX * agent.heading.x + headingY * agent.heading.y;
  // Walkers that converge on one door from two sides take turns, the nearer to the goal first.
  const I32x4 byWayLeft = sharesGoal & (agreement < tuning::kAlong);
  const F32x4 lead = byWayLeft != 0 ? agent.wayLeft - wayLeft
                                    : (headingX + agent.heading.x) * x + (headingY + agent.heading.y) * y;
  const I32x4 isAhead = (lead > 0) | ((lead == 0) & (slots < static_cast<int32_t>(self)));
  opposes = walks & ~sharesGoal & (agreement < tuning::kOpposed);
  isOvertaken = walks & ~opposes & (topSpeed < agent.topSpeed * tuning::kOvertake);
  overtakes = walks & ~opposes & (agent.topSpeed < topSpeed * tuning::kOvertake);
  passes = opposes | isOvertaken | overtakes;
  leads = walks & ~passes & isAhead;
  follows = walks & ~passes & ~isAhead;
  isAlong = walks & ~passes & (agreement >= tuning::kAlong);
}

}  // namespace gs
