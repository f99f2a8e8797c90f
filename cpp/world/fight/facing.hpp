// Phase: facing. Reads where units have walked and whom they fight, and writes the way that each faces.
#pragma once

#include "world/census.hpp"

namespace gs {

// Turns each unit for one tick: toward what it fights, else by its sweep, else along its course, which may be
// zero.
void turnUnits(Units& units, const Census& census, std::span<const Vec2> courses);

// The direction that lies this share of the way from one to another, by the shorter turn.
Vec2 directionBetween(Vec2 from, Vec2 to, float share);

}  // namespace gs
