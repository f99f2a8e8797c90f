#include "world/sensing.hpp"

#include <bit>

#include "combat/zone.hpp"
#include "world/footing.hpp"
#include "world/short_sort.hpp"

namespace gs {
namespace {

using simd::I32x4;

// Lists this short are sorted by counting, which has no branch to mispredict.
constexpr size_t kShortList = 64;
constexpr int kMostSides = 3;

TargetFilter filterOf(const Body& body, const WeaponSpec& weapon, uint32_t place) {
  constexpr Hit kSkipped[] = {0, Neighbours::kFlying, Neighbours::kGround};
  return {weapon.hasTeams ? weapon.teams : body.teamBit, weapon.hasTeams, place,
          kSkipped[static_cast<size_t>(weapon.layers)]};
}

// A binary heap with the least key on top.
class Keys {
 public:
  Keys(uint64_t* keys, size_t count) : keys_(keys), count_(count) {
    for (size_t at = count / 2; at-- > 0;) sink(at, keys[at]);
  }
  bool empty() const { return count_ == 0; }
  uint64_t pop() {
    const uint64_t least = keys_[0];
    --count_;
    sink(0, keys_[count_]);
    return least;
  }

 private:
  [[gnu::noinline]] void sink(size_t at, uint64_t key) {
    for (size_t child = 2 * at + 1; child < count_; at = child, child = 2 * at + 1) {
      child += child + 1 < count_ && keys_[child + 1] < keys_[child];
      if (key <= keys_[child]) break;
      keys_[at] = keys_[child];
    }
    keys_[at] = key;
  }

  uint64_t* keys_;
  size_t count_;
};

}  // namespace

bool Sensing::sense(Neighbours& neighbours) {
  pairs.clear();
  const size_t room = units_.bodies.capacity();
  if (!slices.reserve(room) || !slices.assign(units_.places(), {}) || !armed_.reserve(room) ||
      !askers_.reserve(room)) {
    return false;
  }
  uint32_t* const armed = armed_.data();
  uint32_t count = 0;
  uint32_t sides = 0;
  bool anyOthers = false;
  uint32_t place = 0;
  for (const Body& body : units_.bodies) {
    armed[count] = place++;
    if (!body.armed || body.gone) continue;
    ++count;
    const uint32_t side = sideOf(body);
    sides |= side;
    anyOthers |= side == 0;
  }
  armed_.resizeReserved(count);
  // With few sides, an index of each side's foes spares its weapons all the tests against their friends.
  if (std::popcount(sides) > kMostSides) return senseFor(neighbours, 0, 0);
  for (uint32_t left = sides; left != 0; left &= left - 1) {
    if (!senseFor(neighbours, left & -left, ~0U)) return false;
  }
  return !anyOthers || senseFor(neighbours, 0, ~0U);
}

// The team that a unit's weapon skips, if that is how it picks its foes.
uint32_t Sensing::sideOf(const Body& body) const {
  return units_.weapons[body.weapon].spec.hasTeams ? 0 : body.teamBit;
}

// For the units whose side, under a mask, is this one.
bool Sensing::senseFor(Neighbours& neighbours, uint32_t side, uint32_t mask) {
  if (!neighbours.update(units_, {.skippedTeams = side})) return false;
  // Listing them first has no branch to mispredict where the sides are mixed.
  uint32_t* const askers = askers_.data();
  uint32_t count = 0;
  for (const uint32_t place : armed_) {
    askers[count] = place;
    count += (sideOf(units_.bodies[place]) & mask) == side;
  }
  for (const uint32_t place : std::span(askers, count)) {
    const Body& body = units_.bodies[place];
    const Weapon& weapon = units_.weaponOf(place);
    const Shape* shape = &weapon.shape;
    if (weapon.looksAround()) {
      shape =
          &neighbours.circleOver(length({shape->warnReach, shape->lanes.outline[ShapeLanes::kHalfWidth]}));
    }
    TargetFilter filter = filterOf(body, weapon.spec, place);
    if (side != 0) filter = {.skippedFlags = filter.skippedFlags};
    if (!neighbours.ask(place, {shape, {body.position, body.forward}, filter}, *this)) return false;
  }
  return neighbours.finish(*this);
}

bool Sensing::found(uint32_t place, std::span<Hit> hits) {
  const Weapon& weapon = units_.weaponOf(place);
  const WeaponSpec& spec = weapon.spec;
  if (weapon.looksAround()) hits = hits.first(lookAround(place, hits));
  if (hits.empty() && spec.releaseMargin == 0) return true;
  const size_t most = hits.size() + (spec.releaseMargin > 0 ? units_.trackings[place].pairs.count : 0);
  if (!pairs.reserveMore(most + kPairPadding) || !keys_.reserveMore(most)) return false;

  Pair* const list = pairs.end();
  size_t count = hits.size();
  const auto convert = [&](size_t k) {
    const auto four = simd::load<simd::U32x4>(hits.data() + k);
    simd::store(list + k, (four & kHitIndexMask) << 1 | four >> 31);
  };
  static_assert(kPairPadding == 16 && Neighbours::kHitPadding >= kPairPadding);
  for (size_t k = 0; k < count; k += kPairPadding) {
    convert(k);
    convert(k + 4);
    convert(k + 8);
    convert(k + 12);
  }
  if (spec.releaseMargin > 0) count = addLingering(place, list, count);
  if (count > spec.maxTracked) {
    count = keepNearest(place, list, count);
  } else if (spec.lineOfSight) {
    count =
        std::remove_if(list, list + count, [&](Pair pair) { return !canSee(place, placeOf(pair)); }) - list;
  }
  if (count > 1) sort(list, count);
  slices[place] = {static_cast<uint32_t>(pairs.size()), static_cast<uint32_t>(count)};
  pairs.resizeReserved(pairs.size() + count);
  return true;
}

bool Sensing::canSee(uint32_t place, uint32_t other) const {
  return !units_.weaponOf(place).spec.lineOfSight ||
         sees(grid_, units_.bodies[place].position, units_.bodies[other].position);
}

// Of all the units around a weapon that turns: notes the nearest that it could reach by turning, and keeps
// those that are in its shape now.
size_t Sensing::lookAround(uint32_t place, std::span<Hit> hits) {
  const Body& body = units_.bodies[place];
  const Shape& shape = units_.weaponOf(place).shape;
  std::pair nearest{kEndless, kNoUnit};
  size_t kept = 0;
  for (const Hit hit : hits) {
    const Body& other = units_.bodies[indexOf(hit)];
    const Zone zone = zoneOf(shape, {body.position, body.forward}, other.position, other.radius);
    if (zone != Zone::kOutside) hits[kept++] = indexOf(hit) | (zone == Zone::kWarn ? kHitWarning : 0);
    const std::pair candidate{distanceSquared(body, other), indexOf(hit)};
    const float distance = std::sqrt(candidate.first);
    if (candidate < nearest && distance - other.radius <= shape.warnReach &&
        distance + other.radius >= shape.minRadius && canSee(place, indexOf(hit))) {
      nearest = candidate;
    }
  }
  units_.trackings[place].noticed = nearest.second;
  return kept;
}

// A pair keeps its state until the target is more than the release margin beyond that state's zone.
size_t Sensing::addLingering(uint32_t place, Pair* list, size_t count) {
  const Body& body = units_.bodies[place];
  const Weapon& weapon = units_.weaponOf(place);
  const TargetFilter filter = filterOf(body, weapon.spec, place);
  sort(list, count);
  Pair* const end = list + count;
  Pair* now = list;
  for (const Pair before : units_.pairsOf(place)) {
    while (now != end && placeOf(*now) < placeOf(before)) ++now;
    const bool isHit = now != end && placeOf(*now) == placeOf(before);
    if (isHit && *now <= before) continue;
    const Body& other = units_.bodies[placeOf(before)];
    if (other.gone || !filter.passes(other.teamBit, other.flying ? Neighbours::kFlying : Neighbours::kGround))
      continue;
    const Zone zone = zoneOf(weapon.shape, {body.position, body.forward}, other.position,
                             other.radius + weapon.spec.releaseMargin);
    if (zone != Zone::kOutside) *(isHit ? now : list + count++) = before | uint32_t{zone == Zone::kWarn};
  }
  return count;
}

size_t Sensing::keepNearest(uint32_t place, Pair* list, size_t count) {
  const Body& body = units_.bodies[place];
  for (size_t k = 0; k < count; ++k) {
    const bool isQuarry = placeOf(list[k]) == units_.orders[place].quarry;
    const float distance = isQuarry ? 0 : distanceSquared(body, units_.bodies[placeOf(list[k])]);
    keys_.data()[k] = uint64_t{std::bit_cast<uint32_t>(distance)} << 32 | list[k];
  }
  size_t kept = 0;
  for (Keys keys(keys_.data(), count); !keys.empty() && kept < units_.weaponOf(place).spec.maxTracked;) {
    const auto pair = static_cast<Pair>(keys.pop());
    if (canSee(place, placeOf(pair))) list[kept++] = pair;
  }
  return kept;
}

// The pairs are all different, and there is room for kPairPadding more.
void Sensing::sort(Pair* list, size_t count) {
  if (count <= short_sort::kLength) return short_sort::sort(list, count);
  if (count > kShortList) {
    std::copy_n(list, count, keys_.data());
    for (Keys keys(keys_.data(), count); !keys.empty();) *list++ = keys.pop();
    return;
  }
  std::array<Pair, kShortList> unsorted;
  std::array<int32_t, kShortList> ranks;
  for (size_t k = 0; k < count; k += 4) {
    const auto four = simd::load<I32x4>(list + k);
    I32x4 rank{};
    for (size_t other = 0; other < count; ++other) rank -= static_cast<int32_t>(list[other]) < four;
    simd::store(&unsorted[k], four);
    simd::store(&ranks[k], rank);
  }
  for (size_t k = 0; k < count; ++k) list[ranks[k]] = unsorted[k];
}

}  // namespace gs
