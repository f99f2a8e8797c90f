#include "world/crowd.hpp"

#include <bit>

namespace gs {
namespace {

using simd::F32x4;
using simd::I32x4;
using simd::spread;

// The overlap that is left alone so that crowds rest, as a part of a body's radius.
constexpr float kSlack = 0.02F;
// In a heap of units a sample of the neighbours serves as well as all.
constexpr uint32_t kMostNeighbours = 24;
constexpr float kSlowestPace = 0.1F;

// How hard a unit is to push, by its Activity. Nobody shoulders past one that is firm.
constexpr float kFirm = 16;
constexpr float kBeset = 4096;
constexpr float kFixed = 1e20F;
constexpr float kWeights[] = {1, 1, 3, kFirm, 1, 1};

// A direction for two units on one point, the opposite one for each.
Vec2 partingOf(uint32_t id, uint32_t otherId) {
  const uint32_t mixed = (std::min(id, otherId) * 0x9E3779B9U ^ std::max(id, otherId)) * 0x85EBCA6BU;
  const Vec2 direction{static_cast<float>(mixed >> 22) - 511.5F,
                       static_cast<float>(mixed >> 12 & 1023) - 511.5F};
  return normalized(direction) * (id < otherId ? 1.0F : -1.0F);
}

F32x4 where(I32x4 mask, F32x4 value) {
  return reinterpret_cast<F32x4>(mask & reinterpret_cast<I32x4>(value));
}

}  // namespace

bool Crowd::feel(Neighbours& neighbours) {
  const size_t room = units_.bodies.capacity();
  if (!members_.reserve(room) || !contacts_.reserve(room) || !neighbours.update(units_, {.solidOnly = true}))
    return false;
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Body& body = units_.bodies[place];
    const Order& order = units_.orders[place];
    Member& member = members_.data()[place];
    member = {F32x4{body.position.x, body.position.y, order.heading.x, order.heading.y},
              F32x4{body.radius, body.speed, kWeights[static_cast<size_t>(order.activity)], order.strain}};
    if (!body.moves())
      member = {F32x4{body.position.x, body.position.y, 0, 0}, F32x4{body.radius, 0, kFixed, 0}};
  }
  for (uint32_t place = 0; place < units_.places(); ++place) {
    if (units_.orders[place].activity == Activity::kHolding) beset(place);
  }
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Body& body = units_.bodies[place];
    if (!body.moves() || body.radius == 0) continue;
    const Shape& around = neighbours.circleOver(body.radius * (1 + kLookahead));
    if (!neighbours.ask(place, {&around, {body.position}, {}}, *this)) return false;
  }
  return neighbours.finish(*this);
}

// A mob would carry off the unit that it presses on, so each that sets upon one that stands makes it heavier.
void Crowd::beset(uint32_t attacker) {
  const uint32_t quarry = units_.orders[attacker].quarry;
  const uint32_t foe = quarry != kNoUnit ? quarry : units_.trackings[attacker].target;
  if (foe == kNoUnit) return;
  const Member& mine = members_.data()[attacker];
  Member& theirs = members_.data()[foe];
  const Vec2 offset{theirs.motion[0] - mine.motion[0], theirs.motion[1] - mine.motion[1]};
  const float reach = theirs.bulk[0] + 2 * mine.bulk[0];
  if (mine.bulk[0] > 0 && theirs.bulk[2] < kBeset && lengthSquared(offset) < reach * reach &&
      theirs.motion[2] == 0 && theirs.motion[3] == 0 &&
      units_.bodies[foe].flying == units_.bodies[attacker].flying) {
    theirs.bulk[2] *= 8;
  }
}

// Takes four neighbours at a time, with masks for branches: which rule applies to whom cannot be predicted.
bool Crowd::found(uint32_t place, std::span<Hit> hits) {
  Contact& contact = contacts_.data()[place] = {};
  if (hits.size() <= 1) return true;
  const Body& body = units_.bodies[place];
  size_t count = hits.size();
  if (count > kMostNeighbours) [[unlikely]] {
    const uint32_t stride = count / kMostNeighbours + 1;
    count = 0;
    for (size_t k = body.id % stride; k < hits.size(); k += stride) hits[count++] = hits[k];
  }
  const Member* const members = members_.data();
  const auto self = static_cast<int32_t>(place);
  const auto layer = static_cast<int32_t>(body.flying ? Neighbours::kFlying : Neighbours::kGround);
  const F32x4 one = simd::splat(1.0F);
  const F32x4 motion = members[place].motion;
  const F32x4 bulk = members[place].bulk;
  const F32x4 headingX = spread<2>(motion);
  const F32x4 headingY = spread<3>(motion);
  const F32x4 radius = spread<0>(bulk);
  const F32x4 lookahead = radius * kLookahead;
  const I32x4 isStuck = (spread<3>(bulk) > kStuckStrain) & ((headingX != 0) | (headingY != 0));

  F32x4 pushX{};
  F32x4 pushY{};
  F32x4 shares{};
  F32x4 swerve{};
  F32x4 pace = one;
  bool meetsStill = false;
  for (size_t k = 0; k < count; k += 4) {
    const auto labels = simd::load<I32x4>(hits.data() + k);
    const I32x4 isListed = (I32x4{0, 1, 2, 3} < static_cast<int32_t>(count - k)) & ((labels & layer) != 0);
    const I32x4 others = isListed != 0 ? labels & int32_t{kHitIndexMask} : simd::splat(self);
    const Member* const four[] = {members + others[0], members + others[1], members + others[2],
                                  members + others[3]};
    const auto [x, y, theirX, theirY] =
        simd::transpose(four[0]->motion, four[1]->motion, four[2]->motion, four[3]->motion);
    const auto [theirRadius, theirSpeed, theirWeight, unused] =
        simd::transpose(four[0]->bulk, four[1]->bulk, four[2]->bulk, four[3]->bulk);

    F32x4 towardX = x - spread<0>(motion);
    F32x4 towardY = y - spread<1>(motion);
    const F32x4 distance = simd::sqrt(towardX * towardX + towardY * towardY);
    const F32x4 gap = distance - radius - theirRadius;
    const I32x4 isNear = (others != self) & (gap < lookahead);
    const F32x4 scale = one / simd::max(distance, simd::splat(1e-6F));
    towardX *= scale;
    towardY *= scale;
    contact.touched |= simd::bitmask(isNear) != 0;
    for (uint32_t same = simd::bitmask(isNear & (distance < 1e-6F)); same != 0; same &= same - 1) {
      const int lane = std::countr_zero(same);
      const Vec2 parting = partingOf(body.id, units_.bodies[indexOf(hits[k + lane])].id);
      const I32x4 isLane = I32x4{0, 1, 2, 3} == lane;
      towardX = isLane != 0 ? simd::splat(parting.x) : towardX;
      towardY = isLane != 0 ? simd::splat(parting.y) : towardY;
    }
    for (uint32_t still = simd::bitmask(isNear & (theirX == 0) & (theirY == 0) & (gap + gap < lookahead));
         still != 0; still &= still - 1) {
      meetsStill = true;
      contact.atGoal = contact.atGoal || barsGoal(place, indexOf(hits[k + std::countr_zero(still)]));
    }

    const F32x4 agreement = headingX * theirX + headingY * theirY;
    const I32x4 isAlong = agreement > 0.3F;
    const I32x4 isOpposed = agreement < -0.3F;
    // A walker that is stuck shoulders past those in its way. Of two that go the same way, the elder goes
    // first.
    const I32x4 shoulders =
        isStuck & (theirWeight < kFirm) & (~isAlong | (others > self) | (spread<3>(bulk) > 3 * kStuckStrain));
    const I32x4 counts = isNear & ~shoulders;
    const F32x4 ahead = headingX * towardX + headingY * towardY;
    const I32x4 isAhead = counts & (ahead > 0);
    const I32x4 leads = isAlong & (ahead + theirX * towardX + theirY * towardY > 0);
    const F32x4 smaller = simd::min(radius, theirRadius);

    // It turns away from a neighbour, but keeps to one side of those that come head on, and follows a leader
    // that is as fast as itself.
    const F32x4 sharpness =
        where(~isAlong, simd::splat(1.5F)) + where(leads & (theirSpeed < spread<1>(bulk)), one);
    const F32x4 turn = where(isAhead, simd::min(one - gap / lookahead, one) * ahead * sharpness);
    swerve += headingX * towardY - headingY * towardX > where(isOpposed, simd::splat(0.6F)) ? -turn : turn;

    const F32x4 pressing = ahead * gap / smaller;
    const F32x4 slowed = isAlong != 0 ? simd::max(one + 4 * pressing, simd::splat(kSlowestPace))
                                      : simd::max(one + 2 * pressing, simd::splat(3 * kSlowestPace));
    pace = (isAhead & (leads | ~(isAlong | isOpposed))) != 0 ? simd::min(pace, slowed) : pace;

    // Those that meet head on push each other aside but never back, so they cannot deadlock.
    const F32x4 back = where(isAhead & isOpposed, ahead);
    const F32x4 overlap = -gap - kSlack * smaller;
    const F32x4 theirMass = theirWeight * theirRadius;
    const F32x4 share = where(counts & (overlap > 0), theirMass / (theirMass + spread<2>(bulk) * radius));
    pushX -= (towardX - headingX * back) * overlap * share;
    pushY -= (towardY - headingY * back) * overlap * share;
    shares += share;
  }

  const auto [a, b, c, d] = simd::transpose(pushX, pushY, shares, swerve);
  const F32x4 sums = a + b + c + d;
  // Pushes that are all taken in full overshoot, and the crowd shivers.
  const F32x4 push = sums / simd::max(spread<2>(sums) * 0.75F, one);
  contact.push = {push[0], push[1]};
  contact.swerve = simd::min(simd::max(sums, one * -1.5F), one * 1.5F)[3];
  contact.pace = -simd::largestLane(-pace);
  if (meetsStill && bulk[3] > kStuckStrain) [[unlikely]]
    feelWayRound(place, hits.first(count), contact);
  return true;
}

}  // namespace gs
