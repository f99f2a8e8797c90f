// The crowds that are coming to rest, each around its goal.
#pragma once

#include "core/key_table.hpp"
#include "world/census.hpp"
#include "world/collider.hpp"
#include "world/tuning.hpp"
#include "world/units.hpp"

namespace gs {

// Names the cell that a unit is going to, or has arrived at. 0 if there is none.
inline uint32_t gatheringOf(const Order& order, const Motion& motion) {
  if (order.quarry != kNoUnit) return ~order.command.quarryId;
  return (order.command.travels() && !order.noRoute) || motion.isGathered() ? packCell(cellOf(order.goal)) + 1
                                                                            : 0;
}

// Whether one that stood here would half close the way for others like it.
inline bool isInDoorway(const Collider& collider, Vec2 at, float radius) {
  return !collider.flies() && collider.isOpen(cellOf(at)) && collider.roomAcross(cellOf(at)) < 4 * radius;
}

struct Gathering {
  // Of the round crowd that they make, with one more body.
  float radiusWith(float radius) const { return std::sqrt((area + radius * radius) / tuning::kPacking); }
  // The distance from the goal within which a walker is about to join it.
  float approachOf(float radius) const { return 2 * radiusWith(radius) + (2 + tuning::kLookahead) * radius; }
  // Where it is to have its centre, from the goal.
  Vec2 centre() const { return inward != Vec2{} ? normalized(inward) * shortfall : Vec2{}; }
  // The direction in which it is narrowest, with a length from 0 if it is round, to 1.
  Vec2 narrowSide() const;

  float area = 0;  // The sum of the squared radii of those that have arrived.
  Vec2 moment;     // The same sum, of their offsets from the goal.
  Vec2 stretch;    // The same, of x² - y² and of 2xy, which tell how it is out of round.
  // Of the walkers that a door or a wall keeps from it: the way that they are to come, and how far it must
  // draw back to leave them room.
  Vec2 inward;
  float shortfall = 0;
  bool isJoined = false;  // A walker is about to.
};

class Gatherings {
 public:
  // False when out of memory.
  [[nodiscard]] bool count(const Grid& grid, const Units& units, const Census& census);
  bool any() const { return any_; }
  bool has(uint32_t name, bool flying) { return any_ && table_.find(keyOf(name, flying)) != nullptr; }
  // An empty one if nobody has arrived there.
  Gathering of(uint32_t name, bool flying) {
    const Gathering* found = any_ ? table_.find(keyOf(name, flying)) : nullptr;
    return found != nullptr ? *found : Gathering{};
  }

 private:
  static uint64_t keyOf(uint32_t name, bool flying) { return uint64_t{name} << 1 | uint64_t{flying}; }

  KeyTable<Gathering> table_;
  bool any_ = false;
};

}  // namespace gs
