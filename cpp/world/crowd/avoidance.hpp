// Phase: wanted velocity. Reads what each agent's order asks for and its neighbours, and writes the velocity
// that it wants. A walker turns aside from those in its way and limits its speed by the gap in front of it,
// so that pressure never builds (after Tordeux, Chraibi and Seyfried, "Collision-Free Speed Model", 2016).
#pragma once

#include "world/crowd/agents.hpp"

namespace gs {

void chooseVelocities(const Agents& agents, std::span<Steering> batch, float seconds);

// The velocity nearest to `wanted` that a body can have after this long. An acceleration of 0 is no limit.
inline Vec2 accelerated(Vec2 velocity, Vec2 wanted, float acceleration, float seconds) {
  const float most = acceleration * seconds;
  const Vec2 change = wanted - velocity;
  return acceleration == 0 || lengthSquared(change) <= most * most
             ? wanted
             : velocity + change * (most / length(change));
}

}  // namespace gs
