#include "world/world.hpp"

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include "bindings/grid_object.hpp"
#include "bindings/records.hpp"
#include "world/fight/facing.hpp"
#include "world/routes/trace.hpp"

namespace gs::bindings {
namespace {

// Answers that are not asked for every frame, which releaseWorldAnswer frees.
Buffer<uint32_t> words;
Buffer<Vec2> points;
Restored restored;

void releaseWorldAnswer() {
  words.reset();
  points.reset();
  restored.world.reset();
  restored.grid.reset();
}

World* createWorld(GridObject& grid, double tickRate, uint32_t route, uint32_t reroute, uint32_t fieldBytes) {
  return tryMake<World>(*grid.grid, tickRate, RouterSettings{route, reroute, fieldBytes}).release();
}

Address summary(World& world) {
  return answer(WorldSummary{world.tickRate(), static_cast<double>(world.tick()),
                             static_cast<double>(world.count()), static_cast<double>(world.lastId()),
                             static_cast<double>(world.units().projectiles.size())});
}

uint32_t idAt(const Units& units, uint32_t place) {
  return place == kNoUnit || units.bodies[place].gone ? 0 : units.bodies[place].id;
}

void writeDefaultUnit(Address record) { *pointerAt<UnitRecord>(record) = {}; }

// A unit's place, or -1. It is good until the next add or step.
int32_t find(World& world, uint32_t id) { return static_cast<int32_t>(world.units().find(id)); }

int32_t add(World& world, Address record) { return codeOf(world.add(pointerAt<UnitRecord>(record)->spec)); }

void get(World& world, uint32_t place, Address record) {
  const Units& units = world.units();
  *pointerAt<UnitRecord>(record) = {
      world.specOf(place),           idAt(units, units.trackings[place].target),
      units.motions[place].activity, units.wayLeft(place),
      world.velocityOf(place),       units.trackings[place].pairs.saturated != 0};
}

int32_t set(World& world, uint32_t place, Address record) {
  return codeOf(world.set(place, pointerAt<UnitRecord>(record)->spec));
}

int32_t command(World& world, Address address) {
  const StagedOrder& order = *pointerAt<StagedOrder>(address);
  const Address ids = address + sizeof order;
  return codeOf(world.command(spanAt<uint32_t>(ids, order.idCount), order.spec,
                              spanAt<Vec2>(ids + order.idCount * sizeof(uint32_t), order.stopCount)));
}

// Takes the same, of which it reads only the ids and the quarry.
int32_t setTarget(World& world, Address address) {
  const StagedOrder& order = *pointerAt<StagedOrder>(address);
  return codeOf(
      world.setTarget(spanAt<uint32_t>(address + sizeof order, order.idCount), order.spec.quarryId));
}

int32_t setUserData(World& world, Address bytes, uint32_t count) {
  return codeOf(world.setUserData(spanAt<uint8_t>(bytes, count)));
}

void readFog(World& world, uint32_t team, Address cells) {
  world.fog().read(team, pointerAt<uint8_t>(cells));
}

int32_t isVisible(World& world, uint32_t place, uint32_t team) {
  return world.fog().isVisible(place, 1U << team);
}

int32_t setPoses(World& world, uint32_t count, Address ids, Address xy, Address forward) {
  return codeOf(world.setPoses(spanAt<uint32_t>(ids, count), pointerAt<Vec2>(xy), pointerAt<Vec2>(forward)));
}

// The address of a TickAnswer, or 0 when out of memory.
Address step(World& world) {
  if (world.step() != Status::kOk) return 0;
  return answer(TickAnswer{world.events().data(), world.events().size(), world.eventDetails().data()});
}

// These give the address of a ListAnswer, or 0 when out of memory.
Address userData(World& world) { return answerList(world.userData()); }

Address route(World& world, uint32_t place) {
  const bool complete =
      world.grid().refreshGrounds() && traceRoute(world.units(), world.router(), world.grid(), place, points);
  return complete ? answerList(points.span()) : 0;
}

Address snapshot(World& world) { return world.save(words) == Status::kOk ? answerList(words.span()) : 0; }

// Its low word and its high one.
Address hash(World& world) {
  static uint64_t sum = 0;
  return world.hash(words, sum) == Status::kOk ? answerList(std::span(&sum, 1)) : 0;
}

// Runs a tick. The answer is the milliseconds of each Phase.
Address profile(World& world) {
  static Profile times;
  times = Profile(emscripten_get_now);
  return world.step(times) == Status::kOk ? answerList(std::span<const double>(times.times())) : 0;
}

// These take a Batch of one.
Address ask(World& world, Address address, const Selection* selection) {
  const Batch& batch = *pointerAt<Batch>(address);
  const Attackers& attacker = batch.attackers;
  const Shape shape(*batch.shapes);
  const Pose pose{*attacker.positions, shape.kind == ShapeKind::kCircle ? Vec2{1, 0} : *attacker.forwards};
  const Query query{
      &shape, pose, {*attacker.teams, attacker.keepTeams, world.units().find(*attacker.excluded)}};
  const Buffer<uint32_t>* found = selection != nullptr ? world.select(query, *selection) : world.query(query);
  return found != nullptr ? answerList(found->span()) : 0;
}

Address query(World& world, Address address) { return ask(world, address, nullptr); }

Address select(World& world, Address address, uint32_t layers, uint32_t priority, uint32_t limit,
               bool lineOfSight) {
  const Selection selection{static_cast<Layers>(layers), static_cast<Priority>(priority), limit, lineOfSight};
  return ask(world, address, &selection);
}

template <class T, class Row>
[[gnu::always_inline]] inline T* columnAt(Address address, uint32_t room, T Row::*field) {
  static constexpr Row kRow{};
  return pointerAt<T>(address + room * (addressOf(&(kRow.*field)) - addressOf(&kRow)));
}

// Fills the columns of UnitRow, of `room` entries each, and returns how many units there are.
uint32_t writeState(World& world, Address address, uint32_t room, float blend) {
  auto* const ids = columnAt(address, room, &UnitRow::id);
  auto* const targets = columnAt(address, room, &UnitRow::target);
  auto* const positions = columnAt(address, room, &UnitRow::xy);
  auto* const forwards = columnAt(address, room, &UnitRow::forward);
  auto* const velocities = columnAt(address, room, &UnitRow::velocity);
  auto* const radii = columnAt(address, room, &UnitRow::radius);
  auto* const healths = columnAt(address, room, &UnitRow::health);
  auto* const maxHealths = columnAt(address, room, &UnitRow::maxHealth);
  auto* const tags = columnAt(address, room, &UnitRow::tag);
  auto* const footprints = columnAt(address, room, &UnitRow::footprint);
  auto* const teams = columnAt(address, room, &UnitRow::team);
  auto* const activities = columnAt(address, room, &UnitRow::activity);
  auto* const flying = columnAt(address, room, &UnitRow::flying);
  const Units& units = world.units();
  uint32_t i = 0;
  for (uint32_t place = 0; place < units.places(); ++place) {
    const Body& body = units.bodies[place];
    if (body.gone) continue;
    ids[i] = body.id;
    targets[i] = idAt(units, units.trackings[place].target);
    const Motion& motion = units.motions[place];
    positions[i] = motion.position + (motion.previous - motion.position) * (1 - blend);
    forwards[i] = directionBetween(motion.previousForward, motion.forward, blend);
    velocities[i] = world.velocityOf(place);
    radii[i] = body.radius;
    healths[i] = static_cast<float>(body.health);
    maxHealths[i] = static_cast<float>(units.firstHealths[place]);
    if (!units.extras.empty()) {
      const Extras& extras = units.extras[place];
      maxHealths[i] = static_cast<float>(units.maxHealthOf(place));
      tags[i] = static_cast<uint32_t>(givenOr(extras.options.tag, 0));
      if (body.isBuilding) {
        radii[i] = extras.buildingRadius;
        footprints[i] = {static_cast<float>(extras.options.width), static_cast<float>(extras.options.height)};
      }
    }
    teams[i] = static_cast<int8_t>(std::bit_width(body.teamBit) - 1);
    activities[i] = motion.activity;
    flying[i++] = body.flying;
  }
  return i;
}

// The same for ProjectileRow.
uint32_t writeProjectiles(World& world, Address address, uint32_t room, float blend) {
  uint32_t i = 0;
  for (const Projectile& projectile : world.units().projectiles) {
    columnAt(address, room, &ProjectileRow::id)[i] = projectile.id;
    columnAt(address, room, &ProjectileRow::unit)[i] = projectile.shot.shooterId;
    columnAt(address, room, &ProjectileRow::target)[i] = projectile.targetId;
    columnAt(address, room, &ProjectileRow::xy)[i] =
        projectile.position + (projectile.previous - projectile.position) * (1 - blend);
    const Vec2 way = projectile.aim - projectile.position;
    const auto speed = static_cast<float>(world.units().optionsOf(projectile.shot.weapon).projectileSpeed);
    if (way != Vec2{}) columnAt(address, room, &ProjectileRow::velocity)[i] = normalized(way) * speed;
    columnAt(address, room, &ProjectileRow::team)[i++] =
        static_cast<int8_t>(std::bit_width(projectile.shot.teamBit) - 1);
  }
  return i;
}

int32_t load(World& world, Address address, uint32_t count) {
  return codeOf(world.load(spanAt<uint32_t>(address, count)));
}

// The address of a CellLayout, or 0 for a damaged snapshot.
Address snapshotLayout(Address address, uint32_t count) {
  const std::optional<CellLayout> layout = layoutOfSnapshot(spanAt<uint32_t>(address, count));
  return layout ? answer(*layout) : 0;
}

// On success, take the grid and then the world.
int32_t readWorld(Address address, uint32_t count) {
  return codeOf(readSnapshot(spanAt<uint32_t>(address, count), restored));
}
GridObject* takeRestoredGrid() { return GridObject::adopt(std::move(restored.grid)); }
World* takeRestoredWorld() { return restored.world.release(); }

}  // namespace

EMSCRIPTEN_BINDINGS(world) {
  emscripten::class_<World>("World")
      .function("summary", &summary)
      .function("find", &find)
      .function("add", &add)
      .function("get", &get)
      .function("set", &set)
      .function("damage", &World::damage)
      .function("heal", &World::heal)
      .function("setTarget", &setTarget)
      .function("setUserData", &setUserData)
      .function("userData", &userData)
      .function("readFog", &readFog)
      .function("isVisible", &isVisible)
      .function("writeProjectiles", &writeProjectiles)
      .function("remove", &World::remove)
      .function("command", &command)
      .function("setPoses", &setPoses)
      .function("step", &step)
      .function("route", &route)
      .function("snapshot", &snapshot)
      .function("hash", &hash)
      .function("load", &load)
      .function("profile", &profile)
      .function("query", &query)
      .function("select", &select)
      .function("writeState", &writeState);
  emscripten::function("createWorld", &createWorld, emscripten::allow_raw_pointers());
  emscripten::function("writeDefaultUnit", &writeDefaultUnit);
  emscripten::function("snapshotLayout", &snapshotLayout);
  emscripten::function("readWorld", &readWorld);
  emscripten::function("takeRestoredGrid", &takeRestoredGrid, emscripten::allow_raw_pointers());
  emscripten::function("takeRestoredWorld", &takeRestoredWorld, emscripten::allow_raw_pointers());
  emscripten::function("releaseWorldAnswer", &releaseWorldAnswer);
}

}  // namespace gs::bindings
