#pragma once

#include <cstdint>

#include "combat/shape.hpp"

namespace gs {

enum class Priority : uint32_t { kNearest, kWeakest, kStrongest, kFirst };
enum class Layers : uint32_t { kAll, kGround, kFlying };

struct WeaponSpec {
  static constexpr double kNeverAttacks = -1;
  static constexpr double kShortestCooldown = 0.001;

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

  bool attacks() const { return cooldown >= 0; }
  bool valid() const;
};

struct Weapon {
  Weapon() = default;
  Weapon(const WeaponSpec& given, double tickRate);

  // Whether it notices targets that it would have to turn to reach.
  bool looksAround() const { return spec.turnRate > 0 && shape.kind != ShapeKind::kCircle; }

  Shape shape;
  WeaponSpec spec;
  // The cosine and sine of one tick's turn.
  Vec2 turnStep{1, 0};
  Vec2 sweepStep{1, 0};
};

}  // namespace gs
