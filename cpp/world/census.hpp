// Phase: census. Reads the units once, and writes what tells the later phases whether they have any work.
#pragma once

#include "world/collider.hpp"
#include "world/routes/route_map.hpp"
#include "world/units.hpp"

namespace gs {

// On ground of cost 1. It is 0 for one that an effect has stunned.
inline float speedOf(const Units& units, uint32_t place) {
  const float speed = units.bodies[place].speed;
  return std::min(
      units.effects.empty() ? speed : std::min(speed * units.extras[place].speedFactor, kMaxCoordinate),
      units.orders[place].command.pace);
}

// The same for the crowd's sums, which divide by it.
inline float topSpeedOf(const Units& units, uint32_t place) {
  return std::max(speedOf(units, place), units.bodies[place].speed * 1e-12F);
}

// What divides that speed, or kBlocked in a wall.
inline float costUnder(const Grid& grid, const Body& body, Vec2 position) {
  return body.flying ? 1 : grid.groundOf(body.mover).scatteredCost(cellOf(position));
}

struct Census {
  // Spares most ticks a look at the orders.
  uint32_t quarryOf(const Units& units, uint32_t place) const {
    return anyChases ? units.orders[place].quarry : kNoUnit;
  }

  bool anyMotion = false;  // A unit may move or turn, or did in the last tick.
  bool anyFighting = false;
  bool anyDoomed = false;  // A unit has no health left.
  bool anyMayBeInWall = false;
  bool anyChases = false;  // Or may come to in this tick.
  bool anyTravels = false;
  bool anyHolding = false;
  bool anyGathered = false;

  // Of the units that have a radius.
  bool anyMayMeet = false;
  float smallestRadius = kEndless;
  float largestRadius = 0;
  float meanStep = 0;  // In radii, that those with an order could walk in this tick.
};

// Also lists the obstacles, in order of id. False when out of memory.
[[nodiscard]] bool takeCensus(const Grid& grid, const Units& units, uint64_t tick, float seconds,
                              Census& census, Buffer<Obstacle>* obstacles);

}  // namespace gs
