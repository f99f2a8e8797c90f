#pragma once

#include <span>

#include "combat/zone_box.hpp"
#include "core/buffer.hpp"
#include "world/order.hpp"
#include "world/shots.hpp"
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
  // Gives every unit its Extras, if they have none yet. There must be a unit, or room for one.
  [[nodiscard]] bool reserveExtras();
  const Extras& extrasOf(uint32_t place) const {
    static constexpr Extras kNone;
    return extras.empty() ? kNone : extras[place];
  }
  double maxHealthOf(uint32_t place) const {
    return givenOr(extrasOf(place).options.maxHealth, firstHealths[place]);
  }
  // The health that it gained.
  double heal(Body& body, uint32_t place, double amount) const;

  // A building's rectangle, were it at a position. That of any other unit is the position alone.
  Box boxOf(uint32_t place, Vec2 position) const {
    return bodies[place].isBuilding ? footprintAt(extras[place].options, position) : Box{position, position};
  }
  Box boxOf(uint32_t place) const { return boxOf(place, motions[place].position); }
  // No point of its body is farther from its position.
  float extentOf(uint32_t place) const {
    return bodies[place].isBuilding ? extentOfBuilding(place) : bodies[place].radius;
  }
  float extentOfBuilding(uint32_t place) const;
  static Box footprintAt(const UnitOptions& options, Vec2 position);
  // The cells of a box that are on the grid.
  static CellBox cellsOf(const Box& box, CellLayout layout);
  CellBox cellsOf(uint32_t place, CellLayout layout) const {
    return bodies[place].isBuilding ? cellsOf(boxOf(place), layout) : kNoCells;
  }

  // Closes up the places of units that are gone, but for those with ids below `keptBelow`, and writes each
  // old place's new one, or kNoUnit, to `moved`.
  void compact(uint32_t keptBelow, uint32_t* moved);

  // Room for arm() or share() to add a weapon. The first also drops those that are no longer used.
  [[nodiscard]] bool reserveWeapon(const WeaponSpec& spec);
  [[nodiscard]] bool reserveAnotherWeapon(const WeaponSpec& spec);
  void arm(uint32_t place, const WeaponSpec& spec, const WeaponOptions& options, double tickRate);
  // The number of such a weapon, which is `first` if that is one.
  uint32_t share(const WeaponSpec& spec, const WeaponOptions& options, float growth, double tickRate,
                 uint32_t first = ~0U);
  const WeaponOptions& optionsOf(uint32_t weapon) const {
    static constexpr WeaponOptions kNone;
    return weapons[weapon].spec.hasOptions ? weaponOptions[weapon] : kNone;
  }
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

  bool hasLostQuarry(uint32_t place) const {
    return orders[place].quarry == kNoUnit || bodies[orders[place].quarry].gone;
  }

  // The cost of the rest of a unit's order, as far as that is known. Endless if it has none.
  float wayLeft(uint32_t place) const;

  Buffer<Body> bodies;
  Buffer<Motion> motions;
  Buffer<Order> orders;
  Buffer<Tracking> trackings;
  Buffer<double> firstHealths;  // As they were added.
  Buffer<Extras> extras;        // One for each, or none.
  Buffer<Weapon> weapons;       // Shared among units where they are alike, which keeps them in the cache.
  Buffer<WeaponOptions> weaponOptions;  // One for each weapon, as far as the last that has any.
  Buffer<Projectile> projectiles;       // Oldest first.
  uint32_t lastProjectileId = 0;
  Buffer<Effect> effects;  // In order of unit.
  Buffer<Pair> pairs;
  Buffer<Waypoint> waypoints;  // Paths and stops, among those that are no longer used.
  size_t mostWaypoints = 0;    // Before they are tidied again.
  Buffer<Command> queued;
  size_t mostQueued = 0;
};

}  // namespace gs
