#pragma once

#include <cstdint>

#include "combat/shape.hpp"
#include "combat/targets.hpp"
#include "world/options.hpp"

namespace gs {

enum class Priority : uint32_t { kNearest, kWeakest, kStrongest, kFirst, kLast };
enum class Layers : uint32_t { kAll, kGround, kFlying };

struct WeaponSpec {
  static constexpr double kNeverAttacks = -1;
  static constexpr double kShortestCooldown = 0.001;
  static constexpr uint32_t kTracksAll = UINT32_MAX;

  double damage = 0;
  double cooldown = kNeverAttacks;  // Seconds. 0 is once a tick.
  ShapeSpec shape;
  Priority priority = Priority::kNearest;
  Layers layers = Layers::kAll;
  uint32_t teams = 0;
  uint32_t maxTracked = 64;
  float releaseMargin = 0;
  float turnRate = 0;  // Degrees a second, as is `sweep`. 0 is none.
  float sweep = 0;
  bool hasTeams = false;
  bool lineOfSight = false;
  bool area = false;
  bool hasOptions = false;  // Whether WeaponOptions go with it.

  bool attacks() const { return cooldown >= 0; }
  bool valid() const;
};

struct Weapon {
  Weapon() = default;
  // `options` is read only if the spec has any.
  Weapon(const WeaponSpec& given, const WeaponOptions& options, float growth, double tickRate);

  // Whether it notices targets that it would have to turn to reach.
  bool looksAround() const { return spec.turnRate > 0 && shape.kind != ShapeKind::kCircle; }

  Shape shape;
  WeaponSpec spec;
  // The cosine and sine of one tick's turn.
  Vec2 turnStep{1, 0};
  Vec2 sweepStep{1, 0};
  float growth = 0;  // The radius of the body that `shape` counts from.
  // What hot loops need of its options.
  uint32_t ignoredCategories = 0;
  bool retargets = false;
  bool fromBody = false;
  bool needsVision = false;
  bool heals = false;
};

// With its sizes counted from this far out. It is good for zoneOf, and needs making anew for an index.
void grow(ShapeSpec& shape, float growth);

}  // namespace gs
