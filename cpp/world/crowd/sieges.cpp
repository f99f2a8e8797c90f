#include "world/crowd/sieges.hpp"

#include <bit>

#include "world/collider.hpp"

namespace gs {
namespace {

constexpr float kBearings = 64;
constexpr float kBearingsPerRadian = kBearings / 2 / std::numbers::pi_v<float>;

// From 0 to 64, within a twentieth of one.
float bearingOf(Vec2 offset) {
  const float x = std::abs(offset.x);
  const float y = std::abs(offset.y);
  const float slope = std::min(x, y) / std::max({x, y, 1e-30F});
  float bearing = slope * (kBearings / 8 + 2.78F * (1 - slope));
  if (y > x) bearing = kBearings / 4 - bearing;
  if (offset.x < 0) bearing = kBearings / 2 - bearing;
  return offset.y < 0 ? kBearings - bearing : bearing;
}

}  // namespace

bool Sieges::count(const Units& units, const Census& census) {
  rings_.clear();
  for (uint32_t place = 0; census.anyHolding && place < units.places(); ++place) {
    const uint32_t quarry = census.quarryOf(units, place);
    const uint32_t foe = quarry != kNoUnit ? quarry : units.trackings[place].target;
    if (foe == kNoUnit) continue;
    const Motion& motion = units.motions[place];
    const Body& body = units.bodies[place];
    if (motion.activity != Activity::kHolding || body.radius == 0 || body.gone) continue;
    const Vec2 offset = motion.position - units.motions[foe].position;
    const float distance = length(offset);
    const float gap = length(motion.position - units.boxOf(foe).nearestTo(motion.position));
    if (!isClose(gap, body.radius, units.bodies[foe].radius, foe == quarry)) continue;
    if (rings_.empty() && (!rings_.reserve(units.bodies.capacity()) || !rings_.assign(units.places(), 0)))
      return false;
    // The bearings at which the centre of another like it would not fit.
    const float halfWidth =
        std::min(1.8F * body.radius / std::max(distance, body.radius), 1.5F) * kBearingsPerRadian;
    const float bearing = bearingOf(offset);
    const Cell ends = cellOf({bearing - halfWidth + 1, bearing + halfWidth + 1});
    rings_[foe] |= std::rotl((uint64_t{1} << (ends.y - ends.x)) - 1, ends.x);
  }
  return true;
}

std::optional<float> Sieges::turnToRoom(uint32_t foe, Vec2 away) const {
  if (rings_.empty() || rings_[foe] == 0) return 0.0F;
  const uint64_t free = ~std::rotr(rings_[foe], cellOf({bearingOf(away) + 0.5F, 0}).x);
  if (free == 0) return std::nullopt;
  const int up = std::countr_zero(free);
  const int down = std::countl_zero(free) + 1;
  return static_cast<float>(up <= down ? up : -down) * (360 / kBearings);
}

}  // namespace gs
