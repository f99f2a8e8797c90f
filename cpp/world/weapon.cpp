#include "world/weapon.hpp"

#include <algorithm>

#include "core/trig.hpp"

namespace gs {
namespace {

Vec2 stepOf(double degrees) {
  const auto [cos, sin] = rotationOf(degrees);
  return {static_cast<float>(cos), static_cast<float>(sin)};
}

bool isSize(double value) { return value >= 0 && value <= kMaxCoordinate; }

}  // namespace

bool WeaponSpec::valid() const {
  return shape.valid() && damage >= 0 && priority <= Priority::kFirst && layers <= Layers::kFlying &&
         (cooldown == kNeverAttacks || cooldown == 0 ||
          (cooldown >= kShortestCooldown && isSize(cooldown))) &&
         maxTracked >= 1 && maxTracked <= kMaxTargets && isSize(releaseMargin) && isSize(turnRate) &&
         isSize(std::abs(sweep));
}

Weapon::Weapon(const WeaponSpec& given, double tickRate) : shape(given.shape), spec(given) {
  if (spec.turnRate > 0) turnStep = stepOf(std::min(spec.turnRate / tickRate, 180.0));
  if (spec.sweep != 0) {
    const double degrees = spec.sweep / tickRate;
    sweepStep = stepOf(degrees - 360 * std::floor(degrees / 360 + 0.5));
  }
}

}  // namespace gs
