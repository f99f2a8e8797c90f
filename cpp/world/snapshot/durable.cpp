// The sections of a snapshot that every later release reads. docs/snapshots.md defines them.
#include "combat/target_index.hpp"
#include "world/orders.hpp"
#include "world/snapshot/contents.hpp"

namespace gs {
namespace {

constexpr size_t kWordsPerBody = 21;
// Cells a second: the fastest unit on the cheapest ground, and some to spare.
constexpr float kFastest = 4 * kMaxCoordinate / kMinCost;

// Reads or writes a list's length. When reading, makes it a new slice at the end of `all`.
template <class T>
std::span<T> transferSlice(Archive& archive, Buffer<T>& all, Slice& slice) {
  const uint32_t count = archive.count(slice.count, 1);
  if (archive.reading()) {
    slice = {static_cast<uint32_t>(all.size()),
             count > 0 && archive.allocate(all.reserveMore(count + kPairPadding)) ? count : 0};
    for (uint32_t i = 0; i < slice.count; ++i) all.pushReserved({});
  }
  return {all.data() + slice.first, slice.count};
}

void transferCommand(Archive& archive, const Grid& grid, Units& units, Command& command) {
  archive.choice(command.kind, OrderKind::kReturn);
  bool hasLeash = command.leash < kEndless;
  archive.flags({&command.loops, &command.partial, &command.keepsFormation, &hasLeash});
  if (hasLeash) archive(command.leash);
  archive.require(!hasLeash || isSize(command.leash));
  if (hasLeash && archive.reading() && !command.guards()) archive.allocate(units.reserveExtras());
  archive(command.quarryId, command.point, command.offset, command.within, command.pace, command.spread,
          command.group);
  transferWaypoints(archive, grid, units, command.stops);
  archive.require(isOnGrid(grid, command.point) && isSize(length(command.offset)) && isSize(command.within) &&
                  command.pace > 0 && isSize(command.spread) && (command.stops.count > 0 || !command.loops));
}

}  // namespace

void transferTimeline(Archive& archive, Timeline& timeline) {
  archive(timeline.tickRate, timeline.tick, timeline.lastId, timeline.lastSensedId);
  archive.require(timeline.tickRate >= Timeline::kSlowestTickRate &&
                  timeline.tickRate <= Timeline::kFastestTickRate && timeline.tick < uint64_t{1} << 53 &&
                  timeline.lastSensedId <= timeline.lastId && timeline.lastId < UINT32_MAX);
}

void transferSettings(Archive& archive, RouterSettings& settings) {
  archive(settings.routeBudget, settings.rerouteBudget, settings.fieldBytes);
  archive.require(settings.routeBudget > 0);
}

void transferLinks(Archive& archive, const Grid& grid, Buffer<Link>& links) {
  archive.list(links);
  archive.require(links.size() <= Links::kMaxCount);
  for (size_t i = 0; i < links.size() && archive.reading() && archive.ok(); ++i) {
    const Link& link = links[i];
    archive.require(grid.contains(link.from) && grid.contains(link.to) &&
                    (link.cost == 0 || isCost(link.cost)) &&
                    (i == 0 || Links::comesBefore(links[i - 1], link)));
  }
}

void transferLegend(Archive& archive, Buffer<uint32_t>& words) {
  archive.list(words);
  archive.require(Legend::isSound(words.span()));
}

bool isSound(const Grid& grid, const Timeline& timeline, const Units& units, uint32_t place) {
  const Body& body = units.bodies[place];
  const Motion& motion = units.motions[place];
  return body.id > (place > 0 ? units.bodies[place - 1].id : 0) && body.id <= timeline.lastId &&
         std::popcount(body.teamBit) <= 1 && isSize(body.radius) && isSize(body.speed) &&
         isSize(body.givenMass) && isSize(body.acceleration) && body.health >= 0 &&
         isOnGrid(grid, motion.position) && isOnGrid(grid, motion.previous) && isDirection(motion.forward) &&
         isDirection(motion.previousForward) && length(motion.velocity) <= kFastest;
}

void transferBodies(Archive& archive, const Grid& grid, const Timeline& timeline, Units& units) {
  const uint32_t places = archive.count(units.places(), kWordsPerBody);
  if (!archive.require(places <= Units::kMaxPlaces) || !archive.allocate(units.reserve(places))) return;
  for (uint32_t place = 0; place < places && archive.ok(); ++place) {
    if (archive.reading()) units.append({});
    Body& body = units.bodies[place];
    Motion& motion = units.motions[place];
    archive(body.id, body.teamBit, motion.position, motion.previous, motion.forward, motion.previousForward,
            motion.velocity, body.radius, body.speed, body.givenMass, body.acceleration, body.health,
            body.stillFrom);
    archive.flags({&body.flying, &body.armed, &body.gone});
    if (!archive.reading()) continue;
    archive.require(isSound(grid, timeline, units, place));
    units.firstHealths[place] = body.health;
  }
}

void transferMovers(Archive& archive, Units& units) {
  for (Body& body : units.bodies) {
    uint32_t mover = body.mover;
    archive.choice(mover, kMaxMovers);
    body.mover = mover;
  }
}

void transferOptions(Archive& archive, std::span<double> values) {
  uint64_t given = givenAmong(values);
  archive(given);
  archive.require(given >> values.size() == 0);
  for (; given != 0 && archive.ok(); given &= given - 1) archive(values[std::countr_zero(given)]);
}

bool transferWeaponSpec(Archive& archive, Units& units, WeaponSpec& weapon, WeaponOptions& options) {
  ShapeSpec& shape = weapon.shape;
  archive.choice(shape.kind, ShapeKind::kRect);
  archive(shape.reach, shape.warnReach, shape.minRadius, shape.spread, weapon.damage, weapon.cooldown);
  archive.choice(weapon.priority, Priority::kLast);
  archive.choice(weapon.layers, Layers::kFlying);
  archive(weapon.teams, weapon.maxTracked, weapon.releaseMargin, weapon.turnRate, weapon.sweep);
  archive.flags({&weapon.hasTeams, &weapon.lineOfSight, &weapon.area, &weapon.hasOptions});
  if (weapon.hasOptions) transferOptions(archive, valuesOf(options));
  return archive.reading() && archive.require(weapon.valid() && (!weapon.hasOptions || options.valid())) &&
         archive.allocate(units.reserveAnotherWeapon(weapon) &&
                          (!isGiven(options.effectSeconds) || units.reserveExtras()));
}

void transferWeapon(Archive& archive, const Timeline& timeline, Units& units, uint32_t place) {
  WeaponSpec weapon = archive.reading() ? WeaponSpec{} : units.weaponOf(place).spec;
  WeaponOptions options = archive.reading() ? WeaponOptions{} : units.optionsOf(units.bodies[place].weapon);
  if (!transferWeaponSpec(archive, units, weapon, options)) return;
  units.bodies[place].armed = false;
  units.arm(place, weapon, options, timeline.tickRate);
}

void transferTracking(Archive& archive, Units& units, uint32_t place, uint32_t places) {
  Tracking& tracking = units.trackings[place];
  archive(tracking.target, tracking.noticed, tracking.wait);
  archive.require(isUnitOrNone(tracking.target, places) && isUnitOrNone(tracking.noticed, places) &&
                  tracking.wait >= -1 && tracking.wait <= 2 * kMaxCoordinate * Timeline::kFastestTickRate &&
                  (units.bodies[place].armed || !tracking.hasChoice()));
  uint32_t least = 0;
  Slice slice{tracking.pairs.first, tracking.pairs.count};
  for (Pair& pair : transferSlice(archive, units.pairs, slice)) {
    archive(pair);
    archive.require(placeOf(pair) >= least && placeOf(pair) < places && placeOf(pair) != place);
    least = placeOf(pair) + 1;
  }
  if (!archive.reading()) return;
  tracking.pairs = {slice.first, slice.count};
  units.bodies[place].wasArmed = tracking.wait != 0;
}

void transferWeapons(Archive& archive, const Timeline& timeline, Units& units) {
  for (uint32_t place = 0; place < units.places() && archive.ok(); ++place) {
    if (units.bodies[place].armed) transferWeapon(archive, timeline, units, place);
    transferTracking(archive, units, place, units.places());
  }
}

void transferWaypoints(Archive& archive, const Grid& grid, Units& units, Slice& slice) {
  for (Waypoint& waypoint : transferSlice(archive, units.waypoints, slice)) {
    archive(waypoint.point, waypoint.wayLeft);
    archive.flags({&waypoint.byLink});
    archive.require(isOnGrid(grid, waypoint.point) && waypoint.wayLeft >= 0 && waypoint.wayLeft < kEndless);
  }
}

void resumeOrder(Archive& archive, const Grid& grid, Units& units, uint32_t place) {
  Order& order = units.orders[place];
  const Motion& motion = units.motions[place];
  const Command& command = order.command;
  archive.require(isOnGrid(grid, order.goal) && order.nextStop < std::max(command.stops.count, 1U) &&
                  motion.wayLeft >= 0 && isSize(motion.linkPaid) &&
                  isUnitOrNone(order.quarry, units.places()) && order.quarry != place &&
                  (order.quarry == kNoUnit ||
                   (command.kind == OrderKind::kChase && units.bodies[order.quarry].id == command.quarryId)));
  order.dropRoute(command.travels() && !order.sentAgain ? Need::kFirst : Need::kNone);
}

void transferOrders(Archive& archive, const Grid& grid, Units& units) {
  for (uint32_t place = 0; place < units.places() && archive.ok(); ++place) {
    Order& order = units.orders[place];
    Motion& motion = units.motions[place];
    archive.choice(motion.activity, Activity::kArrived);
    archive.flags({&order.sentAgain, &order.reportedBlocked, &order.reportedArrival});
    archive(order.quarry, order.goal, order.nextStop, motion.wayLeft, motion.linkPaid);
    archive.choice(order.queuedCount, uint16_t{kMostQueued});
    if (archive.reading() && archive.allocate(units.queued.reserveMore(order.queuedCount))) {
      for (uint32_t count = 0; count < order.queuedCount; ++count) {
        (count > 0 ? units.queued.back() : order.command).next = order.lastQueued = units.queued.size();
        units.queued.pushReserved({});
      }
    }
    units.forCommandsOf(place, [&](Command& command) { transferCommand(archive, grid, units, command); });
    if (archive.reading()) resumeOrder(archive, grid, units, place);
  }
}

}  // namespace gs
