#include "world/fight/sensing.hpp"

#include <bit>

#include "world/fight/short_sort.hpp"

namespace gs {
namespace {

using simd::I32x4;

// Lists this short are sorted by counting, which has no branch to mispredict.
constexpr size_t kShortList = 64;
constexpr int kMostSides = 3;
// A search for the nearest costs about as much as this many hits, and building its tree this many for each
// unit.
constexpr size_t kManyHits = 128;
constexpr size_t kWasteWorthATree = 16;

// No target is farther from its position, whichever way it faces.
float rangeOf(const Units& units, uint32_t place) {
  return std::min(
      rangeOf(units.weaponOf(place).shape) + (reachesFromWalls(units, place) ? units.extentOf(place) : 0),
      2 * kMaxCoordinate);
}

// The index of a side's foes needs no test of teams.
TargetFilter filterFor(const Units& units, uint32_t place, uint32_t side) {
  const Weapon& weapon = units.weaponOf(place);
  if (side != 0) return {.skippedFlags = flagsSkippedBy(weapon.spec.layers)};
  return filterOf(units.bodies[place].teamBit, weapon, place);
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

bool Sensing::sense(UnitIndex& index) {
  pairs.clear();
  const size_t room = units_.bodies.capacity();
  if (!trackings.reserve(room) || !armed_.reserve(room) || !askers_.reserve(room) ||
      !index.readPoses(units_)) {
    return false;
  }
  trackings.resizeReserved(units_.places());
  uint32_t* const armed = armed_.data();
  uint32_t count = 0;
  uint32_t sides = 0;
  bool anyOthers = false;
  uint32_t place = 0;
  for (const Body& body : units_.bodies) {
    trackings[place] = units_.trackings[place];
    trackings[place].pairs = {};
    ++place;
    if (!body.armed || body.gone) continue;
    const uint32_t side = sideOf(body);
    armed[count++] = (place - 1) << 8 | std::countr_zero(side);
    sides |= side;
    anyOthers |= side == 0;
  }
  armed_.resizeReserved(count);
  // With few sides, an index of each side's foes spares its weapons all the tests against their friends.
  if (std::popcount(sides) > kMostSides) return senseFor(index, 0, 0);
  for (uint32_t left = sides; left != 0; left &= left - 1) {
    if (!senseFor(index, left & -left, ~0U)) return false;
  }
  return !anyOthers || senseFor(index, 0, ~0U);
}

// The team that a unit's weapon skips, if that is how it picks its foes.
uint32_t Sensing::sideOf(const Body& body) const {
  return filterOf(0, units_.weapons[body.weapon]).keepTeams ? 0 : body.teamBit;
}

// For the units whose side, under a mask, is this one.
bool Sensing::senseFor(UnitIndex& index, uint32_t side, uint32_t mask) {
  if (!index.update(units_, side)) return false;
  hasBuildings_ = index.hasBuildings();
  // Listing them first has no branch to mispredict where the sides are mixed.
  uint32_t* const askers = askers_.data();
  uint32_t count = 0;
  for (const uint32_t armed : armed_) {
    askers[count] = armed >> 8;
    count += (static_cast<uint32_t>(uint64_t{1} << (armed & 63)) & mask) == side;
  }
  wastedHits_ = 0;
  bool asksForNearest = false;
  for (const uint32_t place : std::span(askers, count)) {
    const Weapon& weapon = units_.weaponOf(place);
    const Shape* shape = &weapon.shape;
    if (weapon.looksAround() || reachesFromWalls(units_, place))
      shape = &index.circleOver(rangeOf(units_, place));
    if (!asksForNearest && wastedHits_ > kWasteWorthATree * index.targets().count) [[unlikely]] {
      if (!nearest_.build(index.targets())) return false;
      asksForNearest = true;
    }
    const bool wantsFew = asksForNearest && weapon.spec.maxTracked < index.targets().count / kWasteWorthATree;
    if (!(wantsFew ? senseNearest(place, side)
                   : index.ask(place, {shape, index.poseOf(place), filterFor(units_, place, side)}, *this)))
      return false;
  }
  return index.finish(*this);
}

// Finds all that could be among the pairs that a weapon keeps, and leaves the choice to found().
bool Sensing::senseNearest(uint32_t place, uint32_t side) {
  const Weapon& weapon = units_.weaponOf(place);
  nearestHits_.clear();
  const auto add = [&](uint32_t other, Zone zone) {
    return nearestHits_.reserveMore(UnitIndex::kHitPadding + 1) && nearestHits_.push(hitOf(other, zone));
  };
  const std::array<uint32_t, 2> favourites = favouritesOf(place);
  for (const uint32_t other : favourites) {
    const Zone zone =
        other != kNoUnit && isEligible(place, other) ? zoneFor(units_, place, other) : Zone::kOutside;
    if (zone != Zone::kOutside && !add(other, zone)) return false;
  }
  bool looksOn = weapon.looksAround();
  nearest_.start(units_.motions[place].position, rangeOf(units_, place), filterFor(units_, place, side));
  // One more than fit tells that it is saturated.
  for (uint32_t kept = 0; kept <= weapon.spec.maxTracked || looksOn;) {
    const std::optional<Hit> hit = nearest_.next();
    if (!hit) break;
    const uint32_t other = indexOf(*hit);
    if (weapon.spec.hasOptions && !isEligible(place, other)) continue;
    const Zone zone = zoneFor(units_, place, other);
    const bool isNoticed = looksOn && couldTurnTo(place, other);
    const bool isTracked = zone != Zone::kOutside && canSee(place, other);
    const bool isListed = zone != Zone::kOutside && (other == favourites[0] || other == favourites[1]);
    if ((isTracked || isNoticed) && !isListed && !add(other, zone)) return false;
    kept += isTracked;
    looksOn &= !isNoticed;
  }
  return found(place, nearestHits_.data(), nearestHits_.size());
}

// The target that it was told to prefer, and its quarry if that is another.
std::array<uint32_t, 2> Sensing::favouritesOf(uint32_t place) const {
  const uint32_t preferred = preferredOf(units_, place);
  const uint32_t quarry = units_.orders[place].quarry;
  return {preferred, quarry != preferred ? quarry : kNoUnit};
}

bool Sensing::isEligible(uint32_t place, uint32_t other) const {
  const Body& body = units_.bodies[place];
  return mayTarget(units_, shotOf(body), other) &&
         (!units_.weaponOf(place).needsVision || fog_.isVisible(other, body.teamBit));
}

bool Sensing::couldTurnTo(uint32_t place, uint32_t other) const {
  const Shape& shape = units_.weaponOf(place).shape;
  const Vec2 theirs = units_.motions[other].position;
  const Vec2 from = reachesFromWalls(units_, place) ? units_.boxOf(place).nearestTo(theirs)
                                                    : units_.motions[place].position;
  return length(from - units_.boxOf(other).nearestTo(from)) - units_.bodies[other].radius <=
             shape.warnReach &&
         length(from - theirs) + units_.extentOf(other) >= shape.minRadius && canSee(place, other);
}

// Keeps the hits that pass the tests which the index does not make.
size_t Sensing::sift(uint32_t place, std::span<Hit> hits) const {
  const Weapon& weapon = units_.weaponOf(place);
  const bool isChoosy = weapon.ignoredCategories != 0 || weapon.heals || weapon.needsVision;
  const bool isInexact = reachesFromWalls(units_, place);
  if (!isChoosy && !isInexact && !hasBuildings_) return hits.size();
  size_t kept = 0;
  for (Hit hit : hits) {
    const uint32_t other = indexOf(hit);
    if (isChoosy && !isEligible(place, other)) continue;
    if (!weapon.looksAround() && (isInexact || units_.bodies[other].isBuilding)) {
      const Zone zone = zoneFor(units_, place, other);
      if (zone == Zone::kOutside) continue;
      hit = hitOf(other, zone);
    }
    hits[kept++] = hit;
  }
  return kept;
}

bool Sensing::found(uint32_t place, Hit* first, uint32_t hitCount) {
  std::span<Hit> hits(first, hitCount);
  const Weapon& weapon = units_.weaponOf(place);
  const WeaponSpec& spec = weapon.spec;
  if (hits.size() > kManyHits && hits.size() / 8 > spec.maxTracked) wastedHits_ += hits.size();
  if (spec.hasOptions || hasBuildings_) hits = hits.first(sift(place, hits));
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
  static_assert(kPairPadding == 16 && UnitIndex::kHitPadding >= kPairPadding);
  for (size_t k = 0; k < count; k += kPairPadding) {
    convert(k);
    convert(k + 4);
    convert(k + 8);
    convert(k + 12);
  }
  if (spec.releaseMargin > 0) count = addLingering(place, list, count);
  bool isSaturated = false;
  if (count > spec.maxTracked) {
    count = keepNearest(place, list, count);
    isSaturated = count > spec.maxTracked;
    count -= isSaturated;
  } else if (spec.lineOfSight) {
    count =
        std::remove_if(list, list + count, [&](Pair pair) { return !canSee(place, placeOf(pair)); }) - list;
  }
  if (count > 1) sort(list, count);
  trackings[place].pairs = {static_cast<uint32_t>(pairs.size()), static_cast<uint32_t>(count), isSaturated};
  pairs.resizeReserved(pairs.size() + count);
  return true;
}

bool Sensing::canSee(uint32_t place, uint32_t other) const {
  return !units_.weaponOf(place).spec.lineOfSight || sees(grid_, units_, place, other);
}

// Of all the units around a weapon that turns: notes the nearest that it could reach by turning, and keeps
// those that are in its shape now.
size_t Sensing::lookAround(uint32_t place, std::span<Hit> hits) {
  std::pair nearest{kEndless, kNoUnit};
  size_t kept = 0;
  for (const Hit hit : hits) {
    const Zone zone = zoneFor(units_, place, indexOf(hit));
    if (zone != Zone::kOutside) hits[kept++] = hitOf(indexOf(hit), zone);
    const std::pair candidate{distanceSquared(units_, place, indexOf(hit)), indexOf(hit)};
    if (candidate < nearest && couldTurnTo(place, indexOf(hit))) nearest = candidate;
  }
  trackings[place].noticed = nearest.second;
  return kept;
}

// A pair keeps its state until the target is more than the release margin beyond that state's zone.
size_t Sensing::addLingering(uint32_t place, Pair* list, size_t count) {
  sort(list, count);
  Pair* const end = list + count;
  Pair* now = list;
  for (const Pair before : units_.pairsOf(place)) {
    while (now != end && placeOf(*now) < placeOf(before)) ++now;
    const bool isHit = now != end && placeOf(*now) == placeOf(before);
    if (isHit && *now <= before) continue;
    if (!isEligible(place, placeOf(before))) continue;
    const Zone zone = zoneFor(units_, place, placeOf(before), units_.weaponOf(place).spec.releaseMargin);
    if (zone != Zone::kOutside) *(isHit ? now : list + count++) = before | uint32_t{zone == Zone::kWarn};
  }
  return count;
}

// Keeps one more than fit, last, if it sees that many. Sight is tested only that far.
size_t Sensing::keepNearest(uint32_t place, Pair* list, size_t count) {
  const auto [preferred, quarry] = favouritesOf(place);
  for (size_t k = 0; k < count; ++k) {
    const uint32_t other = placeOf(list[k]);
    const uint32_t rank = other == preferred ? 0
                          : other == quarry
                              ? 1
                              : std::bit_cast<uint32_t>(distanceSquared(units_, place, other)) + 2;
    keys_.data()[k] = uint64_t{rank} << 32 | list[k];
  }
  size_t kept = 0;
  for (Keys keys(keys_.data(), count); !keys.empty() && kept <= units_.weaponOf(place).spec.maxTracked;) {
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
