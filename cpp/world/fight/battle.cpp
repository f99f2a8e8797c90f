#include "world/fight/battle.hpp"

#include <algorithm>

namespace gs {
namespace {

// Covers the rounding of a cooldown that is a whole number of ticks.
constexpr double kNoWait = 1e-6;

bool areSame(std::span<const Pair> a, std::span<const Pair> b) {
  using simd::I32x4;
  if (a.size() != b.size()) return false;
  I32x4 differences{};
  const auto compare = [&](size_t k) {
    const I32x4 inList = I32x4{0, 1, 2, 3} < static_cast<int32_t>(a.size() - k);
    return (simd::load<I32x4>(a.data() + k) != simd::load<I32x4>(b.data() + k)) & inList;
  };
  // Most lists fit in one block, so the loop's end is predicted.
  static_assert(kPairPadding == 16);
  for (size_t k = 0; k < a.size(); k += kPairPadding) {
    differences |= compare(k) | compare(k + 4) | compare(k + 8) | compare(k + 12);
  }
  return simd::bitmask(differences) == 0;
}

}  // namespace

void Battle::aim() {
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Body& body = units_.bodies[place];
    Tracking& tracking = sensing_.trackings[place];
    if (!body.armed && units_.trackings[place].pairs.count == 0 && tracking.wait == 0) continue;
    const std::span<const Pair> now = sensing_.pairsOf(place);
    const bool changed = !areSame(units_.pairsOf(place), now);
    if (changed) reportChanges(body.id, units_.pairsOf(place), now);
    if (body.armed && !body.gone && body.health > 0) {
      // While the same units are in the same zones, a choice stands.
      const bool hasChosen = now.empty()
                                 ? !tracking.hasChoice()
                                 : tracking.target != kNoUnit ||
                                       (tracking.noticed != kNoUnit && isWarned(now[0]) && now.size() == 1);
      if (changed || census_.anyDoomed || !hasChosen || body.turns ||
          census_.quarryOf(units_, place) != kNoUnit || units_.extrasOf(place).preferredId != 0 ||
          isDueToChoose(place))
        pickTarget(place, now);
    } else {
      tracking.target = tracking.noticed = kNoUnit;
    }
    // What is left over from one wait shortens the next, so the rate holds at any tick rate.
    tracking.wait = tracking.wait > kNoWait ? tracking.wait - 1 : 0;
    if (tracking.wait <= kNoWait && tracking.target != kNoUnit && units_.weaponOf(place).spec.attacks()) {
      scratch_[readyCount_++] = place;
    }
  }
}

bool Battle::isDueToChoose(uint32_t place) const {
  return !units_.weaponOptions.empty() && sensing_.trackings[place].wait - 1 <= kNoWait &&
         units_.weaponOf(place).retargets;
}

void Battle::reportChanges(uint32_t id, std::span<const Pair> before, std::span<const Pair> now) {
  constexpr Pair kPastTheEnd = ~0U;
  for (size_t b = 0, n = 0; b < before.size() || n < now.size();) {
    const Pair was = b < before.size() ? before[b] : kPastTheEnd;
    const Pair is = n < now.size() ? now[n] : kPastTheEnd;
    if (was != is) {
      const bool left = placeOf(was) < placeOf(is);
      const EventType type = left ? EventType::kExit : isWarned(is) ? EventType::kWarn : EventType::kEnter;
      log_.add(type, id, units_.bodies[placeOf(left ? was : is)].id);
    }
    b += placeOf(was) <= placeOf(is);
    n += placeOf(is) <= placeOf(was);
  }
}

void Battle::pickTarget(uint32_t place, std::span<const Pair> pairs) {
  const Body& body = units_.bodies[place];
  const Weapon& weapon = units_.weaponOf(place);
  Tracking& tracking = sensing_.trackings[place];
  const bool looksAround = body.turns && weapon.looksAround();
  if (!looksAround) tracking.noticed = kNoUnit;
  const auto isValid = [&](uint32_t other) {
    return other != kNoUnit && std::count(pairs.begin(), pairs.end(), pairOf(other, false)) > 0 &&
           units_.bodies[other].health > 0;
  };
  for (const uint32_t choice : {preferredOf(units_, place), census_.quarryOf(units_, place),
                                isDueToChoose(place) ? kNoUnit : tracking.target}) {
    if (!isValid(choice)) continue;
    tracking.target = choice;
    return;
  }

  tracking.target = kNoUnit;
  double best = 0;
  float nearest = kEndless;
  for (const Pair pair : pairs) {
    const Body& other = units_.bodies[placeOf(pair)];
    if (other.health <= 0) continue;
    const float distance = distanceSquared(units_, place, placeOf(pair));
    if (isWarned(pair)) {
      if (distance < nearest && !looksAround) tracking.noticed = placeOf(pair);
      nearest = std::min(nearest, distance);
      continue;
    }
    const Priority priority = weapon.spec.priority;
    const double score =
        priority == Priority::kNearest ? distance : scoreOf(units_, priority, {}, placeOf(pair));
    if (tracking.target != kNoUnit && score >= best) continue;
    tracking.target = placeOf(pair);
    best = score;
  }
}

bool Battle::attack(double tickRate, Flights& flights, Blows& blows) {
  bool complete = true;
  for (const uint32_t place : std::span(scratch_, readyCount_)) {
    Tracking& tracking = sensing_.trackings[place];
    const Shot shot = shotOf(units_.bodies[place]);
    const WeaponSpec& weapon = units_.weaponOf(place).spec;
    const bool launches = weapon.hasOptions && isGiven(units_.optionsOf(shot.weapon).projectileSpeed);
    const Pair target = pairOf(tracking.target, false);
    const std::span<const Pair> targets = weapon.area ? sensing_.pairsOf(place) : std::span(&target, 1);
    uint32_t times = 0;
    double wait = tracking.wait;
    for (; wait <= kNoWait; ++times) wait += weapon.cooldown > 0 ? weapon.cooldown * tickRate : 1;
    if (launches && uint64_t{times} * targets.size() > flights.room()) continue;
    tracking.wait = wait;
    for (const Pair pair : targets) {
      const Body& theirs = units_.bodies[placeOf(pair)];
      for (uint32_t time = 0; time < times && !isWarned(pair); ++time) {
        log_.add(EventType::kAttack, shot.shooterId, theirs.id);
        if (theirs.health <= 0) continue;
        if (launches) {
          complete &= flights.launch(place, placeOf(pair), tickRate);
        } else if (weapon.hasOptions) {
          blows.addImpact(shot, placeOf(pair), units_.motions[place].position);
        } else if (weapon.damage > 0) {
          blows.add({weapon.damage, shot.shooterId, placeOf(pair)});
        }
      }
    }
  }
  return complete;
}

uint32_t Battle::bury(const Blows& blows) {
  blows.findKillers(scratch_);
  uint32_t* const isGone = scratch_;
  uint32_t deaths = 0;
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Body& body = units_.bodies[place];
    if (body.health <= 0 && !body.gone) {
      bodies_.edit(place).gone = true;
      log_.add(EventType::kDeath, body.id, 0,
               {units_.extrasOf(place).options.tag, 0, units_.motions[place].position, scratch_[place]});
      ++deaths;
    }
    isGone[place] = body.gone;
  }
  for (uint32_t place = 0; deaths > 0 && place < units_.places(); ++place) {
    Tracking& tracking = sensing_.trackings[place];
    const std::span<Pair> pairs = sensing_.pairsOf(place);
    uint32_t anyGone = isGone[place];
    for (const Pair pair : pairs) anyGone |= isGone[placeOf(pair)];
    if (anyGone == 0) continue;
    tracking.pairs.count = 0;
    for (const Pair pair : pairs) {
      if ((isGone[place] | isGone[placeOf(pair)]) == 0) {
        pairs[tracking.pairs.count++] = pair;
        continue;
      }
      log_.add(EventType::kExit, units_.bodies[place].id, units_.bodies[placeOf(pair)].id);
      if (tracking.target == placeOf(pair)) tracking.target = kNoUnit;
      if (tracking.noticed == placeOf(pair)) tracking.noticed = kNoUnit;
    }
  }
  return deaths;
}

}  // namespace gs
