// Phase: effects. Reads the effects that units are under and the tick's blows, and writes damage over time,
// the next tick's effects, and the factors on speed.
#pragma once

#include "world/fight/blows.hpp"

namespace gs {

// Comes before the blows land.
void dealDamageOverTime(const Units& units, double tickRate, Blows& blows);

// Lists the effects that last, with those of the blows that have landed. False when out of memory.
[[nodiscard]] bool renewEffects(const Units& units, double tickRate, const Blows& blows, Buffer<Effect>& next,
                                Buffer<uint64_t>& keys);

// Exchanges the units' effects for others, and has their speeds follow.
void swapEffects(Units& units, Buffer<Effect>& next);

}  // namespace gs
