// The changes of state that every kind of order shares, whether a user or a tick brings them about.
#pragma once

#include "world/fight/targeting.hpp"

namespace gs {

// Makes this the unit's order. Its queue becomes the one that follows the command.
void startOrder(const Grid& grid, const Units& units, Command command, Order& order, Motion& motion);
// Goes on to the next order in the queue or, with none, to this activity.
void endOrder(const Grid& grid, const Units& units, Activity activity, Order& order, Motion& motion);
// Heads for the order's stop with this number.
void startLeg(const Grid& grid, const Units& units, uint32_t stop, Order& order, Motion& motion);
// Has it plan its route anew.
void startOver(Order& order, Motion& motion);

// Whether an order never ends by itself, and so gives way to one that is queued.
inline bool yieldsToQueue(const Command& command) {
  return command.kind == OrderKind::kHold || command.kind == OrderKind::kNone || command.loops ||
         command.guards();
}

// The distances at which a unit can attack another, from its centre to the other's, or to a building's
// outline.
struct Standoff {
  float nearest;
  float wanted;  // A little inside its range, so that it stays in range.
  float farthest;
  bool needsSight;
};
Standoff standoffOf(const Units& units, uint32_t place, uint32_t foe);
bool isInRange(const Grid& grid, const Units& units, uint32_t place, uint32_t foe);

}  // namespace gs
