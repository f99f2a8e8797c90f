#include "world/crowd/neighbours.hpp"

#include "world/collider.hpp"
#include "world/crowd/contacts.hpp"
#include "world/crowd/gatherings.hpp"

namespace gs {
namespace {

using simd::F32x4;
using simd::I32x4;

F32x4 twice(const Vec2& point) {
  const auto both = simd::load<uint64_t>(&point);
  return reinterpret_cast<F32x4>(simd::U64x2{both, both});
}

bool isAgent(const Body& body) { return body.radius > 0 && !body.gone; }

Role stanceOf(const Body& body, const Order& order, Activity activity) {
  if (!body.moves() || order.command.kind == OrderKind::kHold) return Role::kFixed;
  if (activity == Activity::kMoving) return Role::kWalking;
  return activity == Activity::kHolding || activity == Activity::kWaiting ? Role::kEngaged : Role::kIdle;
}

// Keeps an even sample of a list.
uint32_t thin(uint32_t* list, uint32_t count, uint32_t most) {
  for (uint32_t kept = 0; count > most && kept < most; ++kept) list[kept] = list[kept * count / most];
  return std::min(count, most);
}

[[gnu::always_inline]] inline Agent agentOf(const Units& units, uint32_t place, bool coasts) {
  const Body& body = units.bodies[place];
  const Motion& motion = units.motions[place];
  const Order& order = units.orders[place];
  const Role stance = stanceOf(body, order, motion.activity);
  return {
      .position = motion.position,
      .radius = body.radius,
      // Masses are only ever compared, so these bounds just keep their sums in range.
      .mass = stance == Role::kFixed ? 1e30F : std::max(body.mass(), 1e-20F),
      .velocity = motion.velocity,
      .heading = coasts ? motion.coastHeading : Vec2{},
      .topSpeed = topSpeedOf(units, place),
      .wayLeft = motion.wayLeft,
      .role = stance,
      .gathering = gatheringOf(order, motion),
      .squeeze = simd::min(motion.pressing, tuning::kEarlySqueeze) + simd::max(2 * motion.pressing - 1, 0.0F),
      .veer = motion.veer,
      .stance = stance,
      .place = place};
}

// Whether one that stops to fight has gained or lost a target since it last steered.
bool hasNews(const Units& units, uint32_t place) {
  const bool holds = units.motions[place].activity == Activity::kHolding;
  const OrderKind kind = units.orders[place].command.kind;
  return holds != (units.trackings[place].target != kNoUnit) && kind != OrderKind::kChase &&
         kind != OrderKind::kMove && units.bodies[place].armed && units.weaponOf(place).spec.attacks();
}

// From 1 to the period.
uint8_t ticksUntilTurn(Vec2 position, const Pace& pace) {
  const Cell square = cellOf(position * (1 / tuning::kTurnSquare));
  return static_cast<uint8_t>(pace.period -
                              ((static_cast<uint32_t>(pace.tick) + square.x + square.y) & (pace.period - 1)));
}

void startSteering(const Grid& grid, const Units& units, uint32_t place, uint32_t slot, const Pace& pace,
                   Steering& own) {
  const Body& body = units.bodies[place];
  const Motion& motion = units.motions[place];
  const Order& order = units.orders[place];
  own = {};
  own.slot = slot;
  own.place = place;
  own.flying = body.flying;
  own.mover = body.moverOnGround();
  own.looksAhead = order.walks() && motion.activity != Activity::kHolding;
  own.groundSpeed = topSpeedOf(units, place) / std::abs(costUnder(grid, body, motion.position));
  own.mayCoast = pace.allowsCoasting && body.acceleration == 0 &&
                 own.groundSpeed * pace.horizon() <= tuning::kLongestStep * body.radius;
  if (own.mayCoast) {
    own.period = pace.period;
    own.ticks = ticksUntilTurn(motion.position, pace);
  }
  own.acceleration = body.acceleration;
  own.delay = motion.delay;
  own.swerve = motion.swerve;
}

}  // namespace

inline I32x4 Neighbours::Level::bucketsOf(F32x4 points) const {
  return simd::truncate((simd::min(simd::max(points, min), max) - min) * bucketsPerCell);
}

// A float's bits are nearly its logarithm, and a class spans two octaves.
inline uint32_t Neighbours::levelOf(const Body& body) const {
  const uint32_t size =
      (std::bit_cast<uint32_t>(body.radius) - std::bit_cast<uint32_t>(smallestRadius_)) >> 24;
  return std::min(size, kSizeClasses - 1) + (body.flying ? kSizeClasses : 0);
}

// Leaves each unit's level in `slots`, and returns how many buckets there are.
uint32_t Neighbours::planLevels(const Units& units, uint32_t* slots) {
  levels_ = {};
  for (uint32_t place = 0; place < units.places(); ++place) {
    const Body& body = units.bodies[place];
    slots[place] = isAgent(body) ? levelOf(body) : kNoUnit;
    if (!isAgent(body)) continue;
    Level& level = levels_[slots[place]];
    const Vec2& position = points_.data()[place] = units.motions[place].position;
    ++level.agentCount;
    level.largestRadius = std::max(level.largestRadius, body.radius);
    level.min = simd::min(level.min, twice(position));
    level.max = simd::max(level.max, twice(position));
  }
  usedLevels_ = 0;
  uint32_t buckets = 0;
  for (Level& level : levels_) {
    if (level.agentCount == 0) continue;
    usedLevels_ |= 1U << (&level - levels_.data());
    // Each row costs a search time and a column costs none, so buckets are tall and narrow.
    const float height = std::max((2 + tuning::kLookahead) * level.largestRadius * 1.001F, 0.01F);
    level.bucketsPerCell = twice({2 / height, 1 / height});
    level.firstBucket = buckets;
    const I32x4 last = level.bucketsOf(level.max);
    const auto enough = static_cast<uint64_t>(last[0] + 2) * (last[1] + 4);
    level.bucketCount =
        std::bit_ceil(std::max<uint32_t>(std::min<uint64_t>(3 * level.agentCount, enough), 64));
    level.stride = std::min<uint32_t>(last[0] + 1, level.bucketCount / 4 - 1);
    buckets += level.bucketCount;
  }
  return buckets;
}

bool Neighbours::sort(const Grid& grid, Units& units, const Census& census, const Pace& pace, Agents& agents,
                      Vec2* courses) {
  const size_t room = units.bodies.capacity() + 4;
  smallestRadius_ = census.smallestRadius;
  if (!agents.slots.reserve(room) || !points_.reserve(room) || !x_.reserve(room) || !y_.reserve(room) ||
      !radii_.reserve(room) || !starts_.assign(planLevels(units, agents.slots.data()) + 4, 0)) {
    return false;
  }
  // A counting sort. Each bucket counts two places on, so that filling it leaves its start in its own.
  agents.slots.resizeReserved(units.places());
  for (uint32_t place = 0; place < units.places(); ++place) {
    uint32_t& slot = agents.slots[place];
    if (slot == kNoUnit) continue;
    const Level& level = levels_[slot];
    const I32x4 bucket = level.bucketsOf(twice(points_.data()[place]));
    slot = level.firstBucket + level.indexOf({bucket[0], bucket[1]});
    ++starts_[slot + 2];
  }
  simd::accumulate(starts_.data(), starts_.size());
  const uint32_t count = starts_.back();
  if (!agents.resize(count, room) || !agents.steering.reserve(room) || !agents.ahead.reserve(room))
    return false;
  agents.ahead.resizeReserved(count);
  agents.steering.clear();
  agents.neighbours.clear();
  for (uint32_t& slot : agents.slots) {
    if (slot != kNoUnit) slot = starts_[slot + 1]++;
  }
  for (uint32_t place = 0; place < units.places(); ++place) {
    const uint32_t slot = agents.slots[place];
    if (slot == kNoUnit) continue;
    Motion& motion = units.motions[place];
    if (hasNews(units, place) && motion.coastTicks >= pace.period) motion.coastTicks = pace.period - 1;
    const bool coasts = pace.coasts(motion);
    agents.all[slot] = agentOf(units, place, coasts);
    agents.ahead[slot] = motion.position + motion.velocity * pace.horizon();
    x_.data()[slot] = points_.data()[place].x;
    y_.data()[slot] = points_.data()[place].y;
    radii_.data()[slot] = units.bodies[place].radius;
    if (!units.bodies[place].moves()) continue;
    if (coasts) {
      coast(grid, units.bodies[place], motion, courses[place]);
      continue;
    }
    agents.steering.resizeReserved(agents.steering.size() + 1);
    startSteering(grid, units, place, slot, pace, agents.steering.back());
  }
  for (float* column : {x_.data(), y_.data(), radii_.data()}) simd::store(column + count, F32x4{});
  return true;
}

// Finds the agents within some gap of one.
class Neighbours::Search {
 public:
  static constexpr uint32_t kRoom = tuning::kMostCandidates * 2 + 4;

  Search(const Neighbours& index, uint32_t* near) : index_(index), near_(near) {}

  // Returns whether it looked at all of the candidates.
  [[gnu::always_inline]] bool run(const Agent& agent, const Steering& own, float contactGap, float gap) {
    const uint32_t self = own.slot;
    nearCount = farCount = 0;
    candidatesLeft_ = tuning::kMostCandidates;
    isWhole_ = true;
    uint32_t levels = index_.usedLevels_ & ((1U << kSizeClasses) - 1) << (own.flying ? kSizeClasses : 0);
    for (; levels != 0; levels &= levels - 1) {
      const Level& level = index_.levels_[std::countr_zero(levels)];
      const uint32_t* const starts = index_.starts_.data() + level.firstBucket;
      const float reach = agent.radius + level.largestRadius + gap;
      const I32x4 corners = level.bucketsOf(twice(agent.position) + F32x4{-1, -1, 1, 1} * reach);
      const Cell first{corners[0], corners[1]};
      const Cell last{corners[2], corners[3]};
      const uint32_t columns = last.x - first.x + 1;
      const auto test = [&](uint32_t from, uint32_t to) {
        testRun(agent, self, contactGap, gap, starts[from], starts[to]);
      };
      // Rows that would wrap onto each other list an agent twice.
      if (columns > level.stride || uint64_t{level.stride} * (last.y - first.y + 1) > level.bucketCount) {
        test(0, level.bucketCount);
        continue;
      }
      for (int32_t row = first.y; row <= last.y; ++row) {
        const uint32_t bucket = level.indexOf({first.x, row});
        test(bucket, std::min(bucket + columns, level.bucketCount));
        if (bucket + columns > level.bucketCount) [[unlikely]]
          test(0, bucket + columns - level.bucketCount);
      }
    }
    return isWhole_;
  }

  uint32_t nearCount = 0;
  uint32_t farCount = 0;
  std::array<uint32_t, kRoom> far;

 private:
  [[gnu::always_inline]] void testRun(const Agent& agent, uint32_t self, float contactGap, float gap,
                                      uint32_t first, uint32_t end) {
    // In a heap each agent takes a different stretch of every run, and some of every row.
    if (const uint32_t most =
            std::max(candidatesLeft_ / 2, nearCount + farCount < tuning::kMostCandidates ? 4U : 0U);
        end - first > most) [[unlikely]] {
      first += self * 0x9E3779B9U % (end - first - most + 1);
      end = first + most;
      isWhole_ = false;
    }
    candidatesLeft_ -= std::min(end - first, candidatesLeft_);
    for (; first < end; first += 4) {
      const I32x4 slots = I32x4{0, 1, 2, 3} + static_cast<int32_t>(first);
      const F32x4 x = simd::load<F32x4>(index_.x_.data() + first) - agent.position.x;
      const F32x4 y = simd::load<F32x4>(index_.y_.data() + first) - agent.position.y;
      const F32x4 radii = simd::load<F32x4>(index_.radii_.data() + first) + agent.radius;
      const F32x4 squared = x * x + y * y;
      const I32x4 isOther = (slots < static_cast<int32_t>(end)) & (slots != static_cast<int32_t>(self));
      const uint32_t nearLanes =
          simd::bitmask(isOther & (squared < (radii + contactGap) * (radii + contactGap)));
      const uint32_t farLanes =
          simd::bitmask(isOther & (squared < (radii + gap) * (radii + gap))) & ~nearLanes;
      simd::store(near_ + nearCount, simd::compress(slots, nearLanes));
      simd::store(far.data() + farCount, simd::compress(slots, farLanes));
      nearCount += std::popcount(nearLanes);
      farCount += std::popcount(farLanes);
    }
  }

  const Neighbours& index_;
  uint32_t* near_;
  uint32_t candidatesLeft_ = 0;
  bool isWhole_ = true;
};

bool Neighbours::list(Agents& agents, std::span<Steering> batch, float seconds) {
  Buffer<uint32_t>& lists = agents.neighbours;
  for (Steering& own : batch) {
    const Agent& agent = agents.all[own.slot];
    if (agent.stance == Role::kFixed) continue;
    if (!lists.reserveMore(Search::kRoom + tuning::kMostNeighbours + 4)) return false;
    const float step = own.groundSpeed * seconds * static_cast<float>(own.ticks);
    const float contactGap =
        tuning::kContactRange * agent.radius + (own.looksAhead ? std::min(step, agent.radius) : 0);
    const float usualGap =
        own.looksAhead ? std::max(tuning::kLookahead * agent.radius, contactGap) : contactGap;
    // A fast one must see as far as it and another like it can go, unless that is too many to look at.
    const float fullGap =
        own.looksAhead ? std::max(usualGap, std::min(2 * step, float{kMostStrides})) : usualGap;
    Search search(*this, lists.end());
    for (own.lookahead = fullGap;; own.lookahead = usualGap) {
      const bool isWhole = search.run(agent, own, contactGap, own.lookahead);
      if (own.lookahead == usualGap ||
          (isWhole && search.nearCount + search.farCount <= tuning::kMostNeighbours))
        break;
    }
    own.firstNeighbour = lists.size();
    own.contactCount = thin(lists.end(), search.nearCount, tuning::kMostNeighbours);
    const uint32_t farCount =
        thin(search.far.data(), search.farCount, tuning::kMostNeighbours - own.contactCount);
    for (uint32_t k = 0; k < farCount; k += 4)
      simd::store(lists.end() + own.contactCount + k, simd::load<I32x4>(search.far.data() + k));
    own.neighbourCount = own.contactCount + farCount;
    lists.resizeReserved(lists.size() + own.neighbourCount);

    const bool seesItsStep = own.lookahead >= std::min(2 * step, float{kMostStrides});
    own.clearance = own.neighbourCount > 0 && own.lookahead == usualGap ? 0
                    : seesItsStep                                       ? kEndless
                                                                        : own.lookahead;
    for (uint32_t k = 0; own.clearance > 0 && k < own.neighbourCount; ++k) {
      const Agent& other = agents.all[lists[own.firstNeighbour + k]];
      own.clearance =
          std::min(own.clearance, length(other.position - agent.position) - agent.radius - other.radius);
    }
  }
  return true;
}

}  // namespace gs
