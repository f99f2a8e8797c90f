#include "world/fight/effects.hpp"

#include <bit>
#include <numeric>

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

// Effects are kept in this order, so that a repeat comes right after what it repeats.
uint64_t keyOf(const Effect& effect) {
  constexpr uint64_t kMixer = 0x9E3779B97F4A7C15;
  const uint64_t mixed = std::rotl(std::bit_cast<uint64_t>(effect.speed) * kMixer, 32) ^
                         std::bit_cast<uint64_t>(effect.damagePerSecond);
  return uint64_t{effect.unit} << 32 | (mixed ^ mixed >> 32) * kMixer >> 32;
}

// Adds an effect at the end, or renews the one that it repeats.
void put(Buffer<Effect>& effects, const Effect& effect) {
  for (size_t at = effects.size(); at-- > 0 && keyOf(effects[at]) == keyOf(effect);) {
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
    const double factor = factorAgainst(units, options, blow.victim);
    if (options.effectSeconds * tickRate > kNoTime) {
      complete &= all.push({blow.victim, blow.shooterId, givenOr(options.effectSpeed, 1),
                            givenOr(options.damagePerSecond, 0) * factor, options.effectSeconds * tickRate});
    }
  });
  Buffer<uint32_t> order;
  if (!complete || !order.resize(all.size() - lasting) || !keys.reserve(order.size()) ||
      !next.reserve(all.size()))
    return false;
  // Those that last are in order already, so only the new are sorted, and the two lists merged.
  std::iota(order.begin(), order.end(), lasting);
  for (const int shift : {0, 32})
    sortStably(order.span(), keys.data(),
               [&](uint32_t at) { return static_cast<uint32_t>(keyOf(all[at]) >> shift); });
  for (size_t old = 0, fresh = 0; old < lasting || fresh < order.size();) {
    const bool takesOld =
        fresh == order.size() || (old < lasting && keyOf(all[old]) <= keyOf(all[order[fresh]]));
    const Effect& effect = all[takesOld ? old++ : order[fresh++]];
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
