#include "world/fight/effects.hpp"

#include "core/sort_keys.hpp"

namespace gs {
namespace {

// Ticks. It covers the rounding of a time that is a whole number of them.
constexpr double kNoTime = 1e-6;

// Calls visit(effects) for those of each unit.
template <class Visit>
void forEachUnit(std::span<const Effect> effects, const Visit& visit) {
  for (size_t first = 0, end = 0; first < effects.size(); first = end) {
    while (end < effects.size() && effects[end].unit == effects[first].unit) ++end;
    visit(effects.subspan(first, end - first));
  }
}

// Adds an effect after those of its unit, which end the list, or renews the one that it repeats.
void put(Buffer<Effect>& effects, const Effect& effect) {
  for (size_t at = effects.size(); at-- > 0 && effects[at].unit == effect.unit;) {
    Effect& old = effects[at];
    if (old.speed != effect.speed || old.damagePerSecond != effect.damagePerSecond) continue;
    if (effect.ticksLeft > old.ticksLeft) old = effect;
    return;
  }
  effects.pushReserved(effect);
}

}  // namespace

void dealDamageOverTime(const Units& units, double tickRate, Blows& blows) {
  forEachUnit(units.effects.span(), [&](std::span<const Effect> effects) {
    Blow strongest{.victim = effects[0].unit};
    for (const Effect& effect : effects) {
      const double amount = effect.damagePerSecond * std::min(effect.ticksLeft, 1.0) / tickRate;
      if (amount < strongest.amount || (amount == strongest.amount && effect.shooterId > strongest.shooterId))
        continue;
      strongest.amount = amount;
      strongest.shooterId = effect.shooterId;
    }
    const Body& body = units.bodies[strongest.victim];
    if (strongest.amount > 0 && body.health > 0 && !body.gone) blows.add(strongest);
  });
}

bool renewEffects(const Units& units, double tickRate, const Blows& blows, Buffer<Effect>& next,
                  Buffer<uint64_t>& keys) {
  next.clear();
  if (units.weaponOptions.empty() && units.effects.empty()) return true;
  Buffer<Effect> all;
  bool complete = true;
  for (Effect effect : units.effects) {
    if (--effect.ticksLeft > kNoTime) complete &= all.push(effect);
  }
  const size_t lasting = all.size();
  blows.forEach([&](const Blow& blow) {
    if (blow.weapon == Blow::kNoWeapon || blow.victim == kNoUnit) return;
    const WeaponOptions& options = units.optionsOf(blow.weapon);
    const double factor = givenOr(options.damageAgainst[categoryOf(units, blow.victim)], 1);
    if (options.effectSeconds * tickRate > kNoTime) {
      complete &= all.push({blow.victim, blow.shooterId, givenOr(options.effectSpeed, 1),
                            givenOr(options.damagePerSecond, 0) * factor, options.effectSeconds * tickRate});
    }
  });
  if (!complete || !keys.resize(all.size()) || !next.reserve(all.size())) return false;
  for (size_t at = 0; at < all.size(); ++at) keys[at] = uint64_t{all[at].unit} << 32 | at;
  // Those that last are in order already, so only the new are sorted, and the two lists merged.
  sortKeys(keys.span().subspan(lasting));
  for (size_t old = 0, fresh = lasting; old < lasting || fresh < all.size();) {
    const bool takesOld = fresh == all.size() || (old < lasting && keys[old] < keys[fresh]);
    const Effect& effect = all[static_cast<uint32_t>(keys[takesOld ? old++ : fresh++])];
    const Body& body = units.bodies[effect.unit];
    if (body.health > 0 && !body.gone) put(next, effect);
  }
  return true;
}

void swapEffects(Units& units, Buffer<Effect>& next) {
  // A unit that coasts repeats a step of its old speed.
  const auto setFactor = [&units](uint32_t place, double factor) {
    if (std::exchange(units.extras[place].speedFactor, static_cast<float>(factor)) != 1 || factor != 1)
      units.motions[place].coastTicks = 0;
  };
  for (const Effect& effect : units.effects) setFactor(effect.unit, 1);
  std::swap(units.effects, next);
  forEachUnit(units.effects.span(), [&](std::span<const Effect> effects) {
    double slowest = 1;
    double fastest = 1;
    for (const Effect& effect : effects) {
      slowest = std::min(slowest, effect.speed);
      fastest = std::max(fastest, effect.speed);
    }
    setFactor(effects[0].unit, slowest * fastest);
  });
}

}  // namespace gs
