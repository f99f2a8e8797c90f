// What outlasts the attack that made it. Units are known by their places, and shooters by their ids.
#pragma once

#include "grid/cell.hpp"
#include "world/unit.hpp"

namespace gs {

inline constexpr uint32_t kMostProjectiles = 1'000'000;

// All that an attack needs to know of a shooter, who may be gone by the time that it lands.
struct Shot {
  uint32_t shooterId = 0;
  uint32_t teamBit = 0;
  uint32_t weapon = 0;
};

enum class Trajectory : uint8_t { kStraight, kHoming, kLobbed };

struct Projectile {
  Shot shot;
  uint32_t id = 0;
  uint32_t targetId = 0;
  uint32_t target = kNoUnit;
  Vec2 position;
  Vec2 previous;  // Where the last tick started.
  Vec2 aim;
  Vec2 origin;
  // These follow from its weapon, which is too far away in memory to read in every tick.
  double step = 0;  // Cells a tick.
  TargetFilter filter = {};
  Trajectory trajectory = Trajectory::kStraight;
  double owed = 0;  // For a homing or a lobbed one: the cells that rounding has cost it.
  // The rest is for a straight one.
  double flown = 0;     // The share of the way to its aim.
  double clearTo = -1;  // The share at which a wall will stop it. It follows from the rest, or is negative.
  CellBox shooterCells = kNoCells;
  CellBox targetCells = kNoCells;
};

struct Effect {
  uint32_t unit = 0;
  uint32_t shooterId = 0;
  double speed = 1;
  double damagePerSecond = 0;
  double ticksLeft = 0;
};

}  // namespace gs
