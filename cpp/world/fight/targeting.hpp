// The rules of who may hit whom, which sensing, shots, orders and `select` share.
#pragma once

#include "combat/zone.hpp"
#include "grid/grid.hpp"
#include "world/units.hpp"

namespace gs {

// Flags of the hits that a UnitIndex gives.
inline constexpr Hit kHitGround = 1U << kHitFlagsShift;
inline constexpr Hit kHitFlying = 2U << kHitFlagsShift;

inline Hit flagsOf(const Body& body) { return body.flying ? kHitFlying : kHitGround; }
inline Hit flagsSkippedBy(Layers layers) {
  return layers == Layers::kAll ? 0 : layers == Layers::kGround ? kHitFlying : kHitGround;
}
inline Shot shotOf(const Body& body) { return {body.id, body.teamBit, body.weapon}; }

// What an index can tell of whom a weapon targets.
inline TargetFilter filterOf(uint32_t teamBit, const Weapon& weapon, uint32_t place = kNoUnit) {
  const WeaponSpec& spec = weapon.spec;
  return {spec.hasTeams ? spec.teams : teamBit, spec.hasTeams || weapon.heals, place,
          flagsSkippedBy(spec.layers)};
}
// All of it, but for sight and vision.
bool mayTarget(const Units& units, const Shot& shot, uint32_t other);
inline uint32_t categoryOf(const Units& units, uint32_t place) {
  return static_cast<uint32_t>(givenOr(units.extrasOf(place).options.category, 0));
}
// What a weapon's damage or healing is multiplied by.
inline double factorAgainst(const Units& units, const WeaponOptions& options, uint32_t victim) {
  return givenOr(options.damageAgainst[categoryOf(units, victim)], 1);
}
// The target that a unit was told to prefer, or kNoUnit.
inline uint32_t preferredOf(const Units& units, uint32_t place) {
  const uint32_t id = units.extrasOf(place).preferredId;
  return id != 0 ? units.find(id) : kNoUnit;
}

// Of a unit's disc or rectangle, widened by a margin.
Zone zoneOfBody(const Units& units, const Shape& shape, const Pose& pose, uint32_t other, float margin = 0);
// The same for a unit's own weapon.
Zone zoneFor(const Units& units, uint32_t place, uint32_t other, float margin = 0);
// Whether its weapon's sizes count from its footprint, which its Shape cannot tell.
inline bool reachesFromWalls(const Units& units, uint32_t place) {
  return units.bodies[place].isBuilding && units.weaponOf(place).fromBody;
}
// From a point to a unit's body. It is negative inside a disc.
double gapTo(const Units& units, Vec2 point, uint32_t other);

// Between two points on the grid, each of which may be in a building with these cells.
bool sees(const Grid& grid, Vec2 from, Vec2 to, const CellBox& fromCells, const CellBox& toCells);
bool sees(const Grid& grid, const Units& units, uint32_t place, uint32_t other);

// The lowest comes first.
double scoreOf(const Units& units, Priority priority, Vec2 from, uint32_t other);

inline float distanceSquared(const Units& units, uint32_t a, uint32_t b) {
  return lengthSquared(units.motions[a].position - units.motions[b].position);
}

}  // namespace gs
