#include "world/crowd/contacts.hpp"

namespace gs {
namespace {

using simd::F32x4;
using simd::I32x4;
using simd::splat;
using namespace tuning;

F32x4 weightOf(I32x4 role, I32x4 leads, I32x4 isOvertaken) {
  return is(role, Role::kIdle) != 0      ? splat(kIdleMass)
         : is(role, Role::kEngaged) != 0 ? splat(kEngagedMass)
         : isOvertaken != 0              ? splat(kOvertakenMass)
         : leads != 0                    ? splat(kLeaderMass)
                                         : splat(1.0F);
}

// Bodies on one point have no direction to part in, so each first steps off it in one of its own.
Vec2 partingOf(uint32_t id) {
  const uint32_t mixed = (id * 0x9E3779B9U ^ id >> 7) * 0x85EBCA6BU;
  return Vec2{static_cast<float>(mixed >> 22) - 511.5F, static_cast<float>(mixed >> 12 & 1023) - 511.5F} *
         (1.0F / 512);
}

// Where a body may end that was heading for `to`: out of every fixed body or, failing that, where it was.
Vec2 clearOfFixed(const Agents& agents, const Steering& own, const Collider& collider, Vec2 to) {
  const Agent& agent = agents.all[own.slot];
  const Vec2 from = agent.position - collider.shift();
  for (int pass = 0; pass < 3; ++pass) {
    bool isClear = true;
    for (const uint32_t slot : agents.neighboursOf(own)) {
      const Agent& other = agents.all[slot];
      if (other.role != Role::kFixed) continue;
      const Vec2 centre = other.position - collider.shift();
      const float least =
          std::min((agent.radius + other.radius) * (1 - kFixedOverlap), length(from - centre));
      const float distance = length(to - centre);
      if (distance >= least) continue;
      isClear = false;
      if (distance > 0) to = collider.move(to, (to - centre) * ((least + agent.radius / 64) / distance - 1));
    }
    if (isClear) return to;
  }
  return from;
}

// Where its wanted velocity would take an agent in the time that it plans for.
Vec2 wayAhead(const Steering& own, const Pace& pace) {
  return own.wanted * (pace.seconds * static_cast<float>(own.period));
}

// Keeps a walker's accounts, for all the ticks until it steers again. It has gone this far, to `at`, in the
// first.
void noteStep(const Agent& agent, const Steering& own, Vec2 at, Vec2 moved, float seconds, Motion& motion) {
  const float ticks = own.ticks;
  const float step =
      (own.acceleration > 0 ? std::min(own.speed, length(agent.velocity) + own.acceleration * seconds)
                            : own.speed) *
      seconds;
  const float gained = dot(moved, own.goalward);
  // Time goes by for one that is kept from its last small step, too.
  const float leastTried = simd::min(own.groundSpeed * seconds, agent.radius) / 4;
  const float tried = (step < leastTried && gained < step / 2 ? leastTried : step) * ticks;
  const float progress = noteProgress(motion, at, agent.radius, tried, gained * ticks);
  // What it loses again counts too, or it could press and be pushed back by turns for ever.
  const float pressed = tried * (static_cast<float>(own.presses & !own.queues) * 1.125F - 0.125F) -
                        progress * (1 / kPressedProgress);
  // Away from walls, pushing or going round nearly always serves in the end.
  const bool isSlow = (pressed > 0) & (motion.pressing > kEarlySqueeze) & !own.isByWall;
  const float time = kSqueezeTime + static_cast<float>(isSlow) * (kOpenSqueezeTime - kSqueezeTime);
  motion.pressing = simd::clamp(
      motion.pressing + simd::clamp(pressed / agent.radius, -kLongestStep, 4.0F) / time, 0.0F, 1.0F);
  motion.swerve = own.swerve;
  motion.veer = own.veer;
}

// A jostled walker's facing lags behind its every dodge.
Vec2 facingOf(const Agent& agent, const Steering& own, Vec2 forward, float seconds) {
  if (own.swerve == 0) return own.course;
  const float turned = simd::min(
      own.groundSpeed * seconds * static_cast<float>(own.ticks) / (agent.radius * kSwerveMemory), 1.0F);
  if (std::abs(lengthSquared(forward) - 1) > 0.01F) forward = normalized(forward);
  const Vec2 course = own.course * turned + forward * (1 - turned);
  return lengthSquared(course) > 1e-6F ? course * (1 / length(course)) : own.course;
}

// Whether a fighter can skip a turn to steer, since little will change around it. `pushed` is in radii.
bool canSkipTurn(const Agent& agent, const Steering& own, float pushed, const Pace& pace) {
  const float scale = pace.horizon() / agent.radius;
  const bool isStuck = (own.delay > kLeastDelay) & (length(own.wanted) * scale + pushed < kStuckStep);
  const bool isInStep = own.slip * scale + pushed < kStuckStep;
  return own.mayWait & own.mayCoast & (isStuck | isInStep);
}

void countDownWay(Motion& motion) { motion.wayLeft = simd::max(motion.wayLeft - motion.coastWay, 0.0F); }

}  // namespace

bool Contacts::addContacts(const Agents& agents, Steering& own, const Units& units) {
  const uint32_t slot = own.slot;
  const Agent& agent = agents.all[slot];
  if (!blocks_.reserveMore(kMostNeighbours / 4)) return false;
  rows_.pushReserved({slot, static_cast<uint32_t>(blocks_.size()), (own.contactCount + 3U) / 4,
                      own.speed == 0 ? kLeastPush * agent.radius : 0});
  const I32x4 role = splat(static_cast<int32_t>(agent.role));
  const I32x4 walks = is(role, Role::kWalking);
  I32x4 fixed{};
  I32x4 coincide{};
  for (uint32_t first = 0; first < own.contactCount; first += 4) {
    const FourNeighbours four(agents, own, first, own.contactCount);
    const F32x4 squeeze = simd::max(four.squeeze, splat(agent.squeeze));
    const I32x4 isFixed = is(four.role, Role::kFixed);
    const I32x4 gathers = four.sharesGoal & (is(role, Role::kIdle) | is(four.role, Role::kIdle));
    const I32x4 getsPast = (walks | is(four.role, Role::kWalking)) & ~(four.isAlong | isFixed | gathers);
    const F32x4 overlap = simd::min(kSlack + where(four.passes, splat(kPassingOverlap)) +
                                        where(getsPast, simd::max(squeeze - kSqueezeLag, F32x4{})),
                                    splat(1.0F));
    // A crowd that gave way to each newcomer would be crushed against any wall behind it.
    const F32x4 theirs =
        four.mass * (gathers != 0 ? splat(1.0F) : weightOf(four.role, four.leads, four.isOvertaken));
    const F32x4 mine =
        agent.mass * (gathers != 0 ? splat(1.0F) : weightOf(role, four.follows, four.overtakes));
    Block block;
    simd::store(&block.others, four.slots);
    simd::store(&block.distances, where(four.isOther, four.radii * (1 - overlap)));
    simd::store(&block.shares, theirs / (theirs + mine));
    blocks_.pushReserved(block);
    fixed |= isFixed;
    coincide |= four.isOther & (four.x == 0) & (four.y == 0);
  }
  own.touchesFixed = simd::bitmask(fixed) != 0;
  if (simd::bitmask(coincide) != 0)
    positions_[slot] += partingOf(units.bodies[agent.place].id) * std::max(agent.radius / 8, 0.004F);
  return true;
}

// A body against a wall cannot give way, which those that press on it must find out.
void Contacts::keepOffWalls() {
  for (const Pen& pen : pens_) {
    Vec2& position = positions_[pen.slot];
    position = {simd::clamp(position.x, pen.min.x, pen.max.x), simd::clamp(position.y, pen.min.y, pen.max.y)};
  }
}

bool Contacts::addPen(const Grid& grid, const Agent& agent, const Steering& own) {
  if (own.flying) return true;
  const Collider collider(grid.groundOf(own.mover), agent.radius);
  const Cell cell = cellOf(agent.position - collider.shift());
  const uint32_t open = collider.roomAround(cell);
  if ((open & kStraightSteps) == kStraightSteps) return true;
  const auto room = [&](int32_t dx, int32_t dy) {
    return (open & stepBit(dx, dy)) != 0 ? kEndless : 0.5F - collider.rim();
  };
  const Vec2 centre = centreOf(cell) + collider.shift();
  return pens_.push(
      {own.slot, centre - Vec2{room(-1, 0), room(0, -1)}, centre + Vec2{room(1, 0), room(0, 1)}});
}

// Every agent reads the positions of the pass before, so the order that they are taken in changes nothing.
void Contacts::relax() {
  Vec2* const positions = positions_.data();
  Vec2* next = before_.data();
  for (const Row& row : rows_) {
    const Block* block = blocks_.data() + row.firstBlock;
    const Vec2 own = positions[row.slot];
    F32x4 pushX{};
    F32x4 pushY{};
    F32x4 shares{};
    for (const Block* end = block + row.blockCount; block != end; ++block) {
      const auto pair = [&](int lane) {
        const simd::U64x2 both{simd::load<uint64_t>(positions + block->others[lane]),
                               simd::load<uint64_t>(positions + block->others[lane + 1])};
        return reinterpret_cast<F32x4>(both);
      };
      const F32x4 low = pair(0);
      const F32x4 high = pair(2);
      const F32x4 x = own.x - F32x4{__builtin_shufflevector(low, high, 0, 2, 4, 6)};
      const F32x4 y = own.y - F32x4{__builtin_shufflevector(low, high, 1, 3, 5, 7)};
      const F32x4 distance = simd::sqrt(x * x + y * y);
      const F32x4 overlap = simd::load<F32x4>(&block->distances) - distance;
      const F32x4 share = where((overlap > 0) & (distance > 0), simd::load<F32x4>(&block->shares));
      const F32x4 scale = share * overlap / simd::max(distance, splat(1e-12F));
      pushX += x * scale;
      pushY += y * scale;
      shares += share;
    }
    // Pushes that are all taken in full overshoot, and the crowd shivers.
    const auto [a, b, c, d] = simd::transpose(pushX, pushY, shares, F32x4{});
    const F32x4 sums = (a + c) + (b + d);
    const F32x4 damped = sums / simd::max(simd::spread<2>(sums) * 0.75F, splat(1.0F));
    *next++ = own + Vec2{damped[0], damped[1]};
  }
  next = before_.data();
  for (const Row& row : rows_) std::swap(positions[row.slot], *next++);
  keepOffWalls();
}

// Those that stand and were hardly pushed stay where they are. The first pass decides, since it alone does
// not depend on which others steer in this tick.
void Contacts::settle() {
  size_t kept = 0;
  const Vec2* before = before_.data();
  for (const Row row : rows_) {
    Vec2& position = positions_[row.slot];
    const bool stays = lengthSquared(position - *before) < row.leastPush * row.leastPush;
    if (stays) position = *before;
    ++before;
    rows_[kept] = row;
    kept += size_t{!stays};
  }
  rows_.resizeReserved(kept);
}

bool Contacts::start(Agents& agents) {
  rows_.clear();
  blocks_.clear();
  pens_.clear();
  positions_ = agents.ahead.span();
  const size_t room = agents.steering.capacity();
  return rows_.reserve(room) && before_.reserve(room);
}

bool Contacts::add(const Grid& grid, const Agents& agents, std::span<Steering> batch, const Units& units,
                   const Pace& pace) {
  for (Steering& own : batch) {
    const Agent& agent = agents.all[own.slot];
    positions_[own.slot] = agent.position + wayAhead(own, pace);
    if (own.contactCount > 0 && !own.sitsOut &&
        (!addContacts(agents, own, units) || !addPen(grid, agent, own)))
      return false;
  }
  return true;
}

void Contacts::solve() {
  keepOffWalls();
  for (int32_t pass = 0; pass < kContactPasses; ++pass) {
    relax();
    if (pass == 0) settle();
  }
}

void Contacts::moveUnits(const Grid& grid, const Agents& agents, std::span<Steering> batch, Units& units,
                         Vec2* courses, const Pace& pace) const {
  const float seconds = pace.seconds;
  for (const Steering& own : batch) touchAll(units.motions[own.place]);
  for (Steering& own : batch) {
    if (own.sitsOut) continue;
    const Agent& agent = agents.all[own.slot];
    const bool walks = agent.role == Role::kWalking;
    Motion& motion = units.motions[own.place];
    Vec2 push = positions_[own.slot] - (agent.position + wayAhead(own, pace));
    const float pushed = length(push) / agent.radius;
    const bool stays = own.speed == 0 && pushed == 0;
    // An idle unit makes way at once, and so a crowd comes to rest soon.
    if (agent.role == Role::kIdle && !stays) own.doNotCoast();
    own.ticks = (own.touchesFixed | (pushed > kHardPush))
                    ? 1
                    : own.ticks + (canSkipTurn(agent, own, pushed, pace) ? own.period : 0);
    motion.coastTicks = own.ticks - 1;
    motion.coastHeading = agent.heading;
    motion.coastStep = {};
    motion.coastWay = 0;
    if (stays) continue;
    push = push * (1 / (simd::max(pushed, 1.0F) * static_cast<float>(std::max(own.period, own.ticks))));
    Vec2 step = own.wanted * seconds + push;
    // Nobody is hurried along faster than its own speed.
    const float fastest =
        (own.acceleration > 0 ? std::max(own.groundSpeed, length(own.wanted)) : own.groundSpeed) * seconds;
    if (walks) step = step - agent.heading * simd::max(dot(step, agent.heading) - fastest, 0.0F);

    Collider collider(grid.groundOf(own.mover), agent.radius, own.flying);
    collider.takeLedges(own.ledges);
    const Vec2 from = agent.position - collider.shift();
    Vec2 to = collider.move(from, step);
    if (own.touchesFixed) to = clearOfFixed(agents, own, collider, to);
    if (to != from) motion.position = to + collider.shift();
    const Vec2 moved = motion.coastStep = to - from;
    motion.velocity = walks ? moved * (1 / seconds) : own.wanted;
    if (!walks) continue;
    noteStep(agent, own, to, moved, seconds, motion);
    if (motion.guidance != Guidance::kDirect)
      motion.coastWay = dot(moved, own.goalward) * agent.topSpeed / own.groundSpeed;
    countDownWay(motion);
    courses[own.place] = facingOf(agent, own, motion.forward, seconds);
  }
}

[[gnu::flatten]] void coast(const Grid& grid, const Body& body, Motion& motion, Vec2& course) {
  --motion.coastTicks;
  // Any other faces its way already.
  if (body.turns && motion.activity == Activity::kMoving) course = motion.coastHeading;
  if (motion.coastStep == Vec2{}) return;
  const Collider collider(grid, body);
  const Vec2 from = motion.position - collider.shift();
  if (!collider.isOpen(cellOf(from))) return;
  const Vec2 to = collider.move(from, motion.coastStep);
  motion.position = to + collider.shift();
  countDownWay(motion);
}

}  // namespace gs
