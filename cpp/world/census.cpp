#include "world/census.hpp"

#include "core/simd.hpp"
#include "world/tuning.hpp"

namespace gs {

bool takeCensus(const Grid& grid, const Units& units, uint64_t tick, float seconds, Census& census,
                Buffer<Obstacle>* obstacles) {
  constexpr float kLongestCounted = tuning::kLongestStep * tuning::kMostSubsteps;
  Census sum;
  uint32_t discs = 0;
  uint32_t walkers = 0;
  double steps = 0;
  for (uint32_t place = 0; place < units.places(); ++place) {
    const Body& body = units.bodies[place];
    const Motion& motion = units.motions[place];
    const Command& command = units.orders[place].command;
    sum.anyFighting |= body.armed || (body.wasArmed && units.trackings[place].wait != 0);
    sum.anyMotion = sum.anyMotion || body.moves() || body.turns || !motion.isStill();
    if (body.gone) continue;
    const bool chases = command.kind == OrderKind::kChase;
    sum.anyChases |= chases || command.next != kNoCommand;
    // One that cannot move goes on to its next order all the same.
    sum.anyMotion |= chases && !body.moves() && units.hasLostQuarry(place);
    sum.anyDoomed |= body.health <= 0;
    sum.anyGathered |= motion.isGathered();
    if (body.radius > 0) {
      ++discs;
      sum.smallestRadius = std::min(sum.smallestRadius, body.radius);
      sum.largestRadius = std::max(sum.largestRadius, body.radius);
    }
    if (obstacles != nullptr && body.takesUpGround() &&
        (command.kind == OrderKind::kHold || (body.speed == 0 && tick >= body.stillFrom)) &&
        !obstacles->push({body.id, motion.position, body.radius})) {
      return false;
    }
    if (!body.moves()) continue;

    const float cost = costUnder(grid, body, motion.position);
    sum.anyMayBeInWall |= cost == kBlocked || body.radius > 0.5F;
    sum.anyTravels |= command.travels();
    sum.anyHolding |= motion.activity == Activity::kHolding;
    sum.anyMayMeet |= body.radius > 0;
    if (body.radius == 0 || !(chases || command.travels())) continue;
    ++walkers;
    steps += std::min(topSpeedOf(units, place) * seconds / (std::abs(cost) * body.radius), kLongestCounted);
  }
  sum.anyFighting |=
      sum.anyDoomed || !units.pairs.empty() || !units.projectiles.empty() || !units.effects.empty();
  sum.anyMayMeet &= discs > 1;
  sum.meanStep = walkers > 0 ? static_cast<float>(steps / walkers) : 0;
  census = sum;
  return true;
}

}  // namespace gs
