// The settings that most units and weapons leave out. Each is a double, or kNotGiven, so that one loop
// checks, stores and reads them all. Snapshots know them by their order, so new ones go at the end.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace gs {

inline constexpr double kNotGiven = -1;
inline constexpr uint32_t kCategories = 32;
inline constexpr double kLargestFootprint = 1024;
inline constexpr double kLargestVision = 64;
inline constexpr double kLargestBoost = 10;

inline bool isGiven(double value) { return value != kNotGiven; }
inline double givenOr(double value, double otherwise) { return isGiven(value) ? value : otherwise; }

struct UnitOptions {
  bool valid() const;

  double maxHealth = kNotGiven;
  double tag = kNotGiven;
  double category = kNotGiven;
  double visionRadius = kNotGiven;
  double width = kNotGiven;  // Of its footprint, as is `height`.
  double height = kNotGiven;
};

enum class RangeFrom : uint8_t { kCentre, kBody };

struct WeaponOptions {
  constexpr WeaponOptions() { damageAgainst.fill(kNotGiven); }
  bool valid() const;

  std::array<double, kCategories> damageAgainst;
  double retarget = kNotGiven;
  double rangeFrom = kNotGiven;
  double needsVision = kNotGiven;
  double heal = kNotGiven;
  double projectileSpeed = kNotGiven;
  double homing = kNotGiven;
  double splashRadius = kNotGiven;
  double falloff = kNotGiven;
  double effectSeconds = kNotGiven;
  double effectSpeed = kNotGiven;
  double damagePerSecond = kNotGiven;
  double lobbed = kNotGiven;
};

template <class Options>
auto valuesOf(Options& options) {
  using Value = std::conditional_t<std::is_const_v<Options>, const double, double>;
  return std::span(reinterpret_cast<Value*>(&options), sizeof options / sizeof(double));
}

// A bit for each that is given.
uint64_t givenAmong(std::span<const double> values);

}  // namespace gs
