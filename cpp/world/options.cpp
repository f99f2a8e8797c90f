#include "world/options.hpp"

#include <cmath>

#include "combat/shape.hpp"

namespace gs {
namespace {

bool isUpTo(double value, double most) { return !isGiven(value) || (value >= 0 && value <= most); }
bool isWhole(double value, double most) { return isUpTo(value, most) && value == std::floor(value); }

}  // namespace

bool UnitOptions::valid() const {
  return isUpTo(maxHealth, INFINITY) && isWhole(tag, UINT32_MAX) && isWhole(category, kCategories - 1) &&
         isUpTo(visionRadius, kLargestVision) && isWhole(width, kLargestFootprint) &&
         isWhole(height, kLargestFootprint) && width * height > 0;
}

bool WeaponOptions::valid() const {
  for (const double factor : damageAgainst) {
    if (!isUpTo(factor, kMaxCoordinate)) return false;
  }
  return isWhole(retarget, 1) && isWhole(rangeFrom, 1) && isWhole(needsVision, 1) && isUpTo(heal, INFINITY) &&
         isUpTo(projectileSpeed, kMaxCoordinate) && projectileSpeed != 0 && isWhole(homing, 1) &&
         isWhole(lobbed, 1) && isUpTo(splashRadius, kMaxCoordinate) && isUpTo(falloff, 1) &&
         isUpTo(effectSeconds, kMaxCoordinate) && isUpTo(effectSpeed, kLargestBoost) &&
         isUpTo(damagePerSecond, INFINITY);
}

uint64_t givenAmong(std::span<const double> values) {
  uint64_t given = 0;
  for (size_t i = 0; i < values.size(); ++i) given |= uint64_t{isGiven(values[i])} << i;
  return given;
}

}  // namespace gs
