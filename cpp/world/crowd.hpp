// How bodies make way for each other. Overlaps are pushed apart as in position-based dynamics (Müller and
// others, 2007). A walker also slows behind one that goes its way, which keeps queues from crushing, and
// swerves around the rest, to the same side for all, which sorts opposing streams into lanes.
#pragma once

#include "world/census.hpp"
#include "world/neighbours.hpp"

namespace gs {

// What its neighbours ask of one unit in this tick.
struct Contact {
  Vec2 push;
  float pace = 1;    // The part of its speed that it may use.
  float swerve = 0;  // The tangent of the angle to turn aside by.
  bool touched = false;
  bool atGoal = false;  // It is as near as the others there let it get.
};

// A walker that has tried for this many cells without getting nearer is stuck.
inline constexpr float kStuckStrain = 2;

// Fills in a Contact for each unit that moves. False when out of memory.
[[nodiscard]] bool feelContacts(const Units& units, Neighbours& neighbours, Census& census,
                                Contact* contacts);

}  // namespace gs
