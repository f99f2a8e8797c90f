#include "world/fight/blows.hpp"

#include "core/sort_keys.hpp"

namespace gs {

void Blows::start() {
  splashes_.clear();
  blows_.clear();
  complete_ = true;
  isIndexed_ = anyKilled_ = false;
}

bool Blows::indexUnits() { return std::exchange(isIndexed_, true) || index_.update(units_, 0, true); }

void Blows::addImpact(const Shot& shot, uint32_t victim, Vec2 point) {
  if (victim != kNoUnit) point = units_.boxOf(victim).nearestTo(point);
  strike(shot, victim, point, 1);
  if (isGiven(units_.optionsOf(shot.weapon).splashRadius)) complete_ &= splashes_.push({shot, victim, point});
}

void Blows::strike(const Shot& shot, uint32_t victim, Vec2 point, double share) {
  const Weapon& weapon = units_.weapons[shot.weapon];
  const WeaponOptions& options = units_.optionsOf(shot.weapon);
  const double factor = victim != kNoUnit ? factorAgainst(units_, options, victim) : 0;
  // Endless damage times nothing is nothing.
  add({.amount = factor * share > 0 ? givenOr(options.heal, weapon.spec.damage) * factor * share : 0,
       .shooterId = shot.shooterId,
       .victim = victim,
       .point = point,
       .weapon = shot.weapon,
       .heals = weapon.heals,
       .isReported = weapon.heals || isGiven(options.projectileSpeed) || isGiven(options.splashRadius)});
}

bool Blows::spreadSplashes() {
  if (splashes_.empty()) return true;
  if (!indexUnits()) return false;
  for (uint32_t number = 0; number < splashes_.size(); ++number) {
    const auto& [shot, victim, point] = splashes_[number];
    const Shape& circle = index_.circleOver(static_cast<float>(units_.optionsOf(shot.weapon).splashRadius));
    if (!index_.ask(number, {&circle, {point}, filterOf(shot.teamBit, units_.weapons[shot.weapon], victim)},
                    *this))
      return false;
  }
  return index_.finish(*this);
}

bool Blows::found(uint32_t number, Hit* first, uint32_t hitCount) {
  const auto& [shot, victim, point] = splashes_[number];
  const WeaponOptions& options = units_.optionsOf(shot.weapon);
  Shape circle;
  circle.reach = circle.warnReach = static_cast<float>(options.splashRadius);
  for (const Hit hit : std::span(first, hitCount)) {
    const uint32_t other = indexOf(hit);
    if (zoneOfBody(units_, circle, {point}, other) == Zone::kOutside || units_.bodies[other].health <= 0 ||
        !mayTarget(units_, shot, other))
      continue;
    const double gap = gapTo(units_, point, other);
    strike(shot, other, point,
           gap > 0 ? 1 - givenOr(options.falloff, 0) * std::min(gap / circle.reach, 1.0) : 1);
  }
  return complete_;
}

bool Blows::land(UndoLog<Body>& bodies, EventLog& log) {
  if (!spreadSplashes() || !complete_ || !order_.resize(blows_.size()) || !amounts_.resize(blows_.size()))
    return false;
  bool isInOrder = true;
  uint64_t last = 0;
  for (uint32_t number = 0; number < blows_.size(); ++number) {
    order_[number] = number;
    const uint64_t key = uint64_t{blows_[number].shooterId} << 32 | (blows_[number].victim + 1);
    isInOrder &= std::exchange(last, key) <= key;
  }
  if (!isInOrder) {
    if (!keys_.reserve(blows_.size())) return false;
    sortStably(order_.span(), keys_.data(), [this](uint32_t number) { return blows_[number].victim + 1; });
    sortStably(order_.span(), keys_.data(), [this](uint32_t number) { return blows_[number].shooterId; });
  }

  for (const uint32_t number : order_) {
    const Blow& blow = blows_[number];
    amounts_[number] = 0;
    if (blow.heals || blow.amount == 0) continue;
    Body& body = bodies.edit(blow.victim);
    amounts_[number] = std::min(blow.amount, body.health);
    body.hurt(blow.amount);
    anyKilled_ |= body.health <= 0;
  }
  for (const uint32_t number : order_) {
    const Blow& blow = blows_[number];
    if (!blow.isReported) continue;
    if (blow.heals && blow.amount > 0)
      amounts_[number] = units_.heal(bodies.edit(blow.victim), blow.victim, blow.amount);
    const bool misses = blow.victim == kNoUnit;
    log.add(EventType::kHit, blow.shooterId, misses ? 0 : units_.bodies[blow.victim].id,
            {misses ? kNotGiven : units_.extrasOf(blow.victim).options.tag, amounts_[number],
             misses ? blow.point : units_.motions[blow.victim].position, 0});
  }
  return true;
}

void Blows::findKillers(uint32_t* ids) const {
  std::fill_n(ids, units_.places(), 0);
  forEach([ids](const Blow& blow) {
    if (!blow.heals && blow.amount > 0 && ids[blow.victim] == 0) ids[blow.victim] = blow.shooterId;
  });
}

}  // namespace gs
