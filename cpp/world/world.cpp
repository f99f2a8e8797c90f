// What a World does between ticks.
#include "world/world.hpp"

namespace gs {

World::World(Grid& grid, double tickRate, const RouterSettings& settings) : grid_(grid), tickRate_(tickRate) {
  router_.settings = settings;
}

Status World::add(const UnitSpec& spec) {
  const uint32_t places = units_.places();
  const bool isFull = places == Units::kMaxPlaces;
  if (count_ == kMaxTargets || lastId_ == UINT32_MAX - 1 || (isFull && goneUnseen_ == 0))
    return Status::kLimit;
  // Places are state, so when they close up must not depend on how much room the arrays happen to have.
  const bool closesUp = isFull || goneUnseen_ > places / 2 + 64;
  if (!units_.reserve(places + 1) || !units_.reserveWeapon() || (closesUp && !scratch_.reserve(places))) {
    return Status::kOutOfMemory;
  }
  if (closesUp) compact(lastSensedId_ + 1);
  Body body;
  body.id = ++lastId_;
  units_.append(body);
  ++count_;
  return set(units_.places() - 1, spec);
}

void World::compact(uint32_t keptBelow) {
  units_.compact(keptBelow, scratch_.data());
  router_.renumber(scratch_.data());
  goneUnseen_ = 0;
  indexIsCurrent_ = false;
}

UnitSpec World::specOf(uint32_t place) const {
  const Body& body = units_.bodies[place];
  return {body.health, body.position, body.forward,
          body.radius, body.speed,    body.teamBit,
          body.flying, body.armed,    body.armed ? units_.weaponOf(place).spec : WeaponSpec{}};
}

Status World::set(uint32_t place, const UnitSpec& spec) {
  if (spec.armed && !units_.reserveWeapon()) return Status::kOutOfMemory;
  Body& body = units_.bodies[place];
  if (spec.flying != body.flying || Footing::sizeFor(spec.radius) != Footing::sizeFor(body.radius)) {
    units_.orders[place].startOver();
  }
  put(place, clampToGrid(grid_, spec.position));
  body.health = spec.health;
  body.forward = spec.forward;
  body.radius = spec.radius;
  body.speed = spec.speed;
  body.teamBit = spec.teamBit;
  body.flying = spec.flying;

  Tracking& tracking = units_.trackings[place];
  if (spec.armed) {
    units_.arm(place, spec.weapon, tickRate_);
    tracking.wait = std::min(tracking.wait, std::max(spec.weapon.cooldown * tickRate_, 1.0));
  } else {
    body.armed = body.turns = false;
    tracking = {tracking.pairs};
  }
  return Status::kOk;
}

[[gnu::always_inline]] inline void World::put(uint32_t place, Vec2 position) {
  Body& body = units_.bodies[place];
  indexIsCurrent_ = false;
  if (position == body.position) return;
  body.position = body.previous = position;
  Order& order = units_.orders[place];
  order.entombed = false;
  if (order.kind != OrderKind::kNone && order.route != RouteKind::kField) order.startOver();
}

void World::remove(uint32_t place) {
  units_.bodies[place].gone = true;
  units_.orders[place] = {};
  --count_;
  goneUnseen_ += units_.bodies[place].id > lastSensedId_;
  indexIsCurrent_ = false;
}

bool World::isUnderWay(const Order& order, const Command& command) const {
  if (command.kind == OrderKind::kNone || command.kind != order.kind) return false;
  if (command.kind == OrderKind::kChase) return command.quarry == order.quarry;
  const Waypoint only{order.goal};
  const std::span<const Waypoint> stops =
      order.stops.count > 0 ? units_.waypointsIn(order.stops) : std::span(&only, 1);
  const auto isSame = [this](const Waypoint& stop, Vec2 point) {
    return stop.point == clampToGrid(grid_, point);
  };
  return (stops.size() == 1 || order.loops == command.loops) &&
         std::equal(stops.begin(), stops.end(), command.stops.begin(), command.stops.end(), isSame);
}

Status World::command(std::span<const uint32_t> ids, const Command& command) {
  const size_t stopsEach = command.stops.size() > 1 ? command.stops.size() : 0;
  if (uint64_t{stopsEach} * ids.size() > kMaxHits) return Status::kLimit;
  units_.tidyWaypoints();
  Buffer<Waypoint>& waypoints = units_.waypoints;
  if (!waypoints.reserveMore(stopsEach * ids.size())) return Status::kOutOfMemory;
  for (const uint32_t id : ids) {
    const uint32_t place = units_.find(id);
    if (place == kNoUnit || place == command.quarry) continue;
    Order& current = units_.orders[place];
    Order order;
    order.kind = command.kind;
    order.quarry = command.quarry;
    if (!command.stops.empty()) order.goal = clampToGrid(grid_, command.stops[0]);
    // A game may repeat its order every frame, which must not restart a search or stir up a crowd at rest.
    if (isUnderWay(current, command)) continue;
    if (command.stops.size() == 1 && current.activity == Activity::kArrived && current.goal == order.goal) {
      // Its next walk tells whether it still counts as there, as one that had pressed on for a while would.
      current.kind = order.kind;
      current.strain = 1.5F * kStuckStrain;
      continue;
    }
    if (order.kind == OrderKind::kChase) order.goal = units_.bodies[order.quarry].position;
    if (order.kind != OrderKind::kNone) order.activity = Activity::kWaiting;
    order.loops = command.loops && stopsEach > 0;
    order.stops = {static_cast<uint32_t>(waypoints.size()), static_cast<uint32_t>(stopsEach)};
    for (size_t stop = 0; stop < stopsEach; ++stop)
      waypoints.pushReserved({clampToGrid(grid_, command.stops[stop])});
    for (size_t back = 1; back < stopsEach; ++back) {
      Waypoint* later = waypoints.end() - back;
      later[-1].wayLeft = later->wayLeft + length(later->point - later[-1].point);
    }
    order.startOver();
    current = order;
  }
  return Status::kOk;
}

Status World::setPoses(std::span<const uint32_t> ids, const Vec2* positions, const Vec2* forwards) {
  for (size_t i = 0; i < ids.size(); ++i) {
    if (ids[i] == 0 || ids[i] > lastId_ || (positions != nullptr && !isOnGrid(grid_, positions[i])) ||
        (forwards != nullptr && !isDirection(forwards[i]))) {
      return Status::kBadData;
    }
  }
  uint32_t place = kNoUnit;
  for (size_t i = 0; i < ids.size(); ++i) {
    // Games mostly list their units in the order that they added them.
    const bool isNext =
        ++place < units_.places() && units_.bodies[place].id == ids[i] && !units_.bodies[place].gone;
    if (!isNext) place = units_.find(ids[i]);
    if (place == kNoUnit) continue;
    if (positions != nullptr) put(place, positions[i]);
    if (forwards != nullptr) units_.bodies[place].forward = forwards[i];
  }
  return Status::kOk;
}

const Buffer<uint32_t>* World::query(const Query& query) {
  struct Keeper final : Neighbours::Listener {
    Keeper(const Units& all, Buffer<uint32_t>& into) : units(all), ids(into) {}
    bool found(uint32_t /*asker*/, std::span<Hit> hits) override {
      if (!ids.assign(1, 0) || !ids.reserveMore(hits.size())) return false;
      for (const bool warned : {false, true}) {
        ids[0] = ids.size() - 1;
        for (const Hit hit : hits) {
          if (isWarning(hit) == warned) ids.pushReserved(units.bodies[indexOf(hit)].id);
        }
      }
      return true;
    }
    const Units& units;
    Buffer<uint32_t>& ids;
  } keeper(units_, scratch_);
  indexIsCurrent_ = (indexIsCurrent_ || neighbours_.update(units_, {})) &&
                    neighbours_.ask(0, query, keeper) && neighbours_.finish(keeper);
  return indexIsCurrent_ ? &scratch_ : nullptr;
}

}  // namespace gs
