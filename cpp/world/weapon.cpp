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
  return shape.valid() && damage >= 0 && priority <= Priority::kLast && layers <= Layers::kFlying &&
         (cooldown == kNeverAttacks || cooldown == 0 ||
          (cooldown >= kShortestCooldown && isSize(cooldown))) &&
         maxTracked >= 1 && (maxTracked <= kMaxTargets || maxTracked == kTracksAll) &&
         isSize(releaseMargin) && isSize(turnRate) && isSize(std::abs(sweep));
}

void grow(ShapeSpec& shape, float growth) {
  for (float* size : {&shape.reach, &shape.warnReach, &shape.minRadius}) {
    if (size != &shape.minRadius || *size > 0) *size = std::min(*size + growth, kMaxCoordinate);
  }
}

Weapon::Weapon(const WeaponSpec& given, const WeaponOptions& options, float growth, double tickRate)
    : spec(given), growth(growth) {
  ShapeSpec grown = spec.shape;
  grow(grown, growth);
  shape = Shape(grown);
  if (spec.hasOptions) {
    for (uint32_t category = 0; category < kCategories; ++category)
      ignoredCategories |= uint32_t{options.damageAgainst[category] == 0} << category;
    retargets = options.retarget > 0;
    fromBody = options.rangeFrom > 0;
    needsVision = options.needsVision > 0;
    heals = isGiven(options.heal);
  }
  if (spec.turnRate > 0) turnStep = stepOf(std::min(spec.turnRate / tickRate, 180.0));
  if (spec.sweep != 0) {
    const double degrees = spec.sweep / tickRate;
    sweepStep = stepOf(degrees - 360 * std::floor(degrees / 360 + 0.5));
  }
}

}  // namespace gs
