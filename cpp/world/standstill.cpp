// What a Crowd tells a walker that others hold up: to go around them, to wait, or that it has arrived.
#include <bit>

#include "world/crowd.hpp"
#include "world/footing.hpp"

namespace gs {
namespace {

// How much of a disc its crowd's bodies cover.
constexpr float kPacking = 0.7F;
// Where neither way round has served, a gap that is a little too narrow may.
constexpr float kSqueezeStrain = 24 * kStuckStrain;

// Where a fighter is trying to get to.
Vec2 aimOf(const Units& units, uint32_t place) {
  const Order& order = units.orders[place];
  const uint32_t foe = order.kind == OrderKind::kChase ? order.quarry : units.trackings[place].noticed;
  return foe != kNoUnit ? units.bodies[foe].position : order.goal;
}

float reachOf(const Units& units, uint32_t place) {
  return units.bodies[place].armed ? units.weaponOf(place).shape.reach : 0;
}

}  // namespace

// Swerves cancel out in the notch between two firm bodies, so a walker that is stuck follows their outline.
// It changes sides after 4 cells, then 8 more, and so on.
void Crowd::feelWayRound(uint32_t place, std::span<const Hit> hits, Contact& contact) const {
  const Body& body = units_.bodies[place];
  const Order& order = units_.orders[place];
  const bool fights = order.kind == OrderKind::kChase || order.kind == OrderKind::kAttackMove;
  const Vec2 aim = aimOf(units_, place);
  const float toAim = lengthSquared(aim - body.position);
  const float side = std::bit_width(static_cast<uint32_t>(order.strain + kStuckStrain)) % 2 != 0 ? 1 : -1;
  Vec2 way = order.heading;
  // Turning from one body may turn it toward another that came earlier in the list.
  for (int pass = 0; pass < 2; ++pass) {
    for (const Hit hit : hits) {
      const Body& other = units_.bodies[indexOf(hit)];
      const Order& theirs = units_.orders[indexOf(hit)];
      const Vec2 offset = other.position - body.position;
      const float distance = length(offset);
      if (other.flying != body.flying || distance == 0 ||
          distance > body.radius * (1 + kLookahead / 2) + other.radius)
        continue;
      const bool holds = other.moves() && theirs.activity == Activity::kHolding;
      // Nobody waits for one that has farther to go, or two could wait for each other.
      const bool queues = other.moves() && theirs.activity == Activity::kWaiting &&
                          theirs.strain > kQueueStrain &&
                          lengthSquared(aimOf(units_, indexOf(hit)) - other.position) < toAim;
      // There may be room in front of those that reach farther.
      contact.behindFighters |= fights && (holds || queues) && lengthSquared(aim - other.position) < toAim &&
                                reachOf(units_, indexOf(hit)) <= reachOf(units_, place) + 2 * body.radius;
      // Those that hold give a little, which may make room, so it presses on them before it waits.
      const bool isFirm = !other.moves() || (holds && (!fights || order.strain < 3 * kStuckStrain));
      if (!isFirm || order.strain > kSqueezeStrain || dot(way, offset) <= 0.01F * distance) continue;
      way = contact.detour = Vec2{-offset.y, offset.x} * (side / distance);
    }
  }
}

// Whether a standing neighbour covers the unit's goal, or is the rim of a crowd that has gathered there.
bool Crowd::barsGoal(uint32_t place, uint32_t otherPlace) {
  const Body& body = units_.bodies[place];
  const Body& other = units_.bodies[otherPlace];
  const Order& order = units_.orders[place];
  const Order& theirs = units_.orders[otherPlace];
  if (order.kind == OrderKind::kChase || order.kind == OrderKind::kNone) return false;
  const float distance = length(order.goal - body.position);
  if (!other.moves()) return length(order.goal - other.position) < body.radius + other.radius;
  if (theirs.activity != Activity::kArrived || cellOf(theirs.goal) != cellOf(order.goal)) return false;
  const float crowdRadius = std::sqrt(census_.of(units_, place).arrivedArea / kPacking);
  // Walls may keep the crowd from being round, so the longer it has pressed, the farther off it settles.
  return distance <= (crowdRadius + body.radius) * (1 + order.strain * order.strain / 8) ||
         order.strain > 4 * kStuckStrain;
}

}  // namespace gs
