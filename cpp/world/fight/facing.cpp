#include "world/fight/facing.hpp"

#include "core/trig.hpp"

namespace gs {
namespace {

void turn(Units& units, const Census& census, uint32_t place, Vec2 course) {
  const Body& body = units.bodies[place];
  if (!body.moves() && (!body.turns || body.gone)) return;
  Motion& motion = units.motions[place];
  const Tracking& tracking = units.trackings[place];
  const Weapon* weapon = body.turns ? &units.weaponOf(place) : nullptr;
  const bool hasTurnRate = weapon != nullptr && weapon->spec.turnRate > 0;
  uint32_t foe = kNoUnit;
  if (hasTurnRate || motion.activity == Activity::kHolding) {
    foe = tracking.target != kNoUnit ? tracking.target : tracking.noticed;
    const uint32_t quarry = census.quarryOf(units, place);
    if (quarry != kNoUnit && (foe == kNoUnit || motion.activity == Activity::kHolding)) foe = quarry;
  }
  if (foe != kNoUnit && units.bodies[foe].gone) foe = kNoUnit;
  if (foe == kNoUnit && weapon != nullptr && weapon->spec.sweep != 0) {
    motion.forward = rotated(normalized(motion.forward), weapon->sweepStep);
    return;
  }
  Vec2 wanted = course;
  if (foe != kNoUnit) wanted = units.boxOf(foe).nearestTo(motion.position) - motion.position;
  if (wanted == Vec2{}) return;
  if (foe != kNoUnit) wanted = normalized(wanted);
  if (!hasTurnRate) {
    motion.forward = wanted;
    return;
  }
  const Vec2 step = weapon->turnStep;
  const Vec2 forward = normalized(motion.forward);
  // Sines tell small angles apart, where cosines all round to 1.
  const float side = cross(forward, wanted);
  const bool arrives = step.x == -1 || cross({dot(forward, wanted), std::abs(side)}, step) >= 0;
  motion.forward = arrives ? wanted : rotated(forward, {step.x, side < 0 ? -step.y : step.y});
}

}  // namespace

void turnUnits(Units& units, const Census& census, std::span<const Vec2> courses) {
  for (uint32_t place = 0; place < units.places(); ++place) turn(units, census, place, courses[place]);
}

Vec2 directionBetween(Vec2 from, Vec2 to, float share) {
  if (share == 1 || from == to) return normalized(to);
  from = normalized(from);
  to = normalized(to);
  // Over a small turn a straight line is within a hundredth of a degree of the arc.
  if (dot(from, to) > 0.985F) return normalized(from + (to - from) * share);
  const auto [cos, sin] =
      rotationOf(std::atan2(cross(from, to), dot(from, to)) * share * (180 / std::numbers::pi));
  return rotated(from, {static_cast<float>(cos), static_cast<float>(sin)});
}

}  // namespace gs
