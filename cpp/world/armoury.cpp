// How Units share their weapons.
#include "world/units.hpp"

namespace gs {

bool Units::reserveAnotherWeapon(const WeaponSpec& spec) {
  return weapons.reserveMore(1) &&
         (!spec.hasOptions || weaponOptions.reserveMore(weapons.size() + 1 - weaponOptions.size()));
}

bool Units::reserveWeapon(const WeaponSpec& spec) {
  if (weapons.size() < weapons.capacity() || weapons.size() < (places() + projectiles.size()) / 8 + 16)
    return reserveAnotherWeapon(spec);
  Buffer<uint32_t> moved;
  if (!moved.assign(weapons.size(), kNoUnit)) return false;
  for (const Body& body : bodies) {
    if (body.armed) moved[body.weapon] = 0;
  }
  for (const Projectile& projectile : projectiles) moved[projectile.shot.weapon] = 0;
  uint32_t kept = 0;
  uint32_t withOptions = 0;
  for (uint32_t at = 0; at < weapons.size(); ++at) {
    if (moved[at] == kNoUnit) continue;
    weapons[moved[at] = kept++] = weapons[at];
    if (weapons[at].spec.hasOptions) weaponOptions[(withOptions = kept) - 1] = weaponOptions[at];
  }
  for (Body& body : bodies) body.weapon = body.armed ? moved[body.weapon] : 0;
  for (Projectile& projectile : projectiles) projectile.shot.weapon = moved[projectile.shot.weapon];
  weapons.resizeReserved(kept);
  weaponOptions.resizeReserved(withOptions);
  return weapons.reserveMore(kept / 4 + 1) && reserveAnotherWeapon(spec);
}

uint32_t Units::share(const WeaponSpec& spec, const WeaponOptions& options, float growth, double tickRate,
                      uint32_t first) {
  constexpr size_t kMostCompared = 32;
  // By bits, so that which weapons happen to be shared can never show in a hash.
  const auto isAlike = [&](size_t at) {
    return std::memcmp(&weapons[at].spec, &spec, offsetof(WeaponSpec, hasOptions) + 1) == 0 &&
           (!spec.hasOptions ||
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
            (weapons[at].growth == growth && std::memcmp(&weaponOptions[at], &options, sizeof options) == 0));
  };
  if (first < weapons.size() && isAlike(first)) return first;
  for (size_t back = 1; back <= std::min(weapons.size(), kMostCompared); ++back) {
    if (isAlike(weapons.size() - back)) return weapons.size() - back;
  }
  weapons.pushReserved(Weapon(spec, options, growth, tickRate));
  if (spec.hasOptions) {
    weaponOptions.resizeReserved(weapons.size());
    weaponOptions.back() = options;
  }
  return weapons.size() - 1;
}

void Units::arm(uint32_t place, const WeaponSpec& spec, const WeaponOptions& options, double tickRate) {
  Body& body = bodies[place];
  const float growth = spec.hasOptions && options.rangeFrom > 0 ? body.radius : 0;
  body.weapon = share(spec, options, growth, tickRate, body.armed ? body.weapon : ~0U);
  body.armed = true;
  body.turns = spec.turnRate > 0 || spec.sweep != 0;
}

}  // namespace gs
