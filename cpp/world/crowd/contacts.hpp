// Phase: contacts. Reads the agents' wanted velocities, and writes their units' motions. Overlaps are parted
// by a few passes of position constraints (Weiss, Litteneker, Jiang and Terzopoulos, "Position-Based
// Multi-Agent Dynamics", 2017). Then walls and fixed bodies have the last word.
#pragma once

#include "world/collider.hpp"
#include "world/crowd/agents.hpp"
#include "world/units.hpp"

namespace gs {

class Contacts {
 public:
  // These are called in this order. The first two are false when out of memory.
  [[nodiscard]] bool start(Agents& agents);
  [[nodiscard]] bool add(const Grid& grid, const Agents& agents, std::span<Steering> batch,
                         const Units& units, const Pace& pace);
  void solve();
  // Takes the solved steps, as far as walls allow. `courses` gets the heading of each walker, by place.
  void moveUnits(const Grid& grid, const Agents& agents, std::span<Steering> batch, Units& units,
                 Vec2* courses, const Pace& pace) const;

 private:
  // Four contacts of one agent.
  struct Block {
    std::array<uint32_t, 4> others;
    std::array<float, 4> distances;  // Between their centres, at the least.
    std::array<float, 4> shares;     // Of an overlap, which this agent is to give way by.
  };
  struct Row {
    uint32_t slot;
    uint32_t firstBlock;
    uint32_t blockCount;
    float leastPush;  // That moves it.
  };
  // Where the walls beside an agent's cell let its centre be.
  struct Pen {
    uint32_t slot;
    Vec2 min;
    Vec2 max;
  };

  [[nodiscard]] bool addPen(const Grid& grid, const Agent& agent, const Steering& own);
  void keepOffWalls();
  [[nodiscard]] bool addContacts(const Agents& agents, Steering& own, const Units& units);
  void relax();
  void settle();

  Buffer<Pen> pens_;
  Buffer<Row> rows_;
  Buffer<Block> blocks_;
  std::span<Vec2> positions_;  // Agents::ahead.
  Buffer<Vec2> before_;        // By row: where it was before the last pass.
};

// Repeats the step that an agent chose when it last steered.
void coast(const Grid& grid, const Body& body, Motion& motion, Vec2& course);

// Notes that a walker lost this part of its speed for as long as it takes to walk so many radii.
inline void noteDelay(Motion& motion, float loss, float radii) {
  motion.delay += (loss - motion.delay) * simd::min(radii / tuning::kDelayMemory, 1.0F);
}

// Notes that a walker, now at `at`, tried to go this far and got that much nearer, both in cells. Returns the
// gain that counts.
inline float noteProgress(Motion& motion, Vec2 at, float radius, float tried, float gained) {
  const float scale = 1 / simd::max(radius, 1e-6F);
  if (tried > 0) noteDelay(motion, simd::clamp(1 - gained / tried, 0.0F, 1.0F), tried * scale);
  motion.wandered = simd::min(motion.wandered + tried * scale, tuning::kWanderLimit);
  if (lengthSquared(at - motion.landmark) * scale * scale > tuning::kWanderRange * tuning::kWanderRange) {
    motion.landmark = at;
    motion.wandered = 0;
  }
  if (motion.wandered == tuning::kWanderLimit) gained = simd::min(gained, 0.0F);
  motion.stall = simd::clamp(motion.stall + (tried * tuning::kLeastProgress - gained) * scale, 0.0F,
                             2 * tuning::kPatience);
  return gained;
}

}  // namespace gs
