#pragma once

#include <span>

#include "core/buffer.hpp"
#include "world/order.hpp"
#include "world/weapon.hpp"

namespace gs {

// Every unit, in order of id, in one array for each concern. Ids only rise, so none is ever used twice and a
// loop over places meets the units in the order that events are promised in.
struct Units {
  static constexpr uint32_t kMaxPlaces = kHitIndexMask;

  uint32_t places() const { return bodies.size(); }
  // kNoUnit once the unit is gone.
  uint32_t find(uint32_t id) const;

  [[nodiscard]] bool reserve(uint32_t count);
  void append(const Body& body);

  // Closes up the places of units that are gone, but for those with ids below `keptBelow`, and writes each
  // old place's new one, or kNoUnit, to `moved`.
  void compact(uint32_t keptBelow, uint32_t* moved);

  // Room for arm() to add a weapon.
  [[nodiscard]] bool reserveWeapon();
  void arm(uint32_t place, const WeaponSpec& spec, double tickRate);
  const Weapon& weaponOf(uint32_t place) const { return weapons[bodies[place].weapon]; }

  // Drops unused waypoints once there are many, which moves the rest. With no room for that, they stay.
  void tidyWaypoints();
  // The same for the commands that have left their queues.
  void tidyQueues();

  std::span<const Pair> pairsOf(uint32_t place) const {
    return {pairs.data() + trackings[place].pairs.first, trackings[place].pairs.count};
  }
  std::span<const Waypoint> waypointsIn(Slice slice) const {
    return {waypoints.data() + slice.first, slice.count};
  }

  // Calls visit(command) for a unit's order and then for each that is queued.
  template <class Visit>
  void forCommandsOf(uint32_t place, const Visit& visit) {
    for (Command* command = &orders[place].command; command != nullptr;
         command = command->next == kNoCommand ? nullptr : &queued[command->next]) {
      visit(*command);
    }
  }

  // The cost of the rest of a unit's order, as far as that is known. Endless if it has none.
  float wayLeft(uint32_t place) const;

  Buffer<Body> bodies;
  Buffer<Motion> motions;
  Buffer<Order> orders;
  Buffer<Tracking> trackings;
  Buffer<Weapon> weapons;  // Shared among units where they are alike, which keeps them in the cache.
  Buffer<Pair> pairs;
  Buffer<Waypoint> waypoints;  // Paths and stops, among those that are no longer used.
  size_t mostWaypoints = 0;    // Before they are tidied again.
  Buffer<Command> queued;
  size_t mostQueued = 0;
};

}  // namespace gs
