#include "world/world.hpp"

#include <emscripten/bind.h>

#include "bindings/grid_object.hpp"
#include "bindings/transfer.hpp"
#include "world/snapshot.hpp"

namespace gs::bindings {
namespace {

// Where a call leaves an array for TypeScript to copy.
struct Answer {
  const void* data;
  uint32_t count;
} answer;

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

template <class T>
Address answerWith(std::span<T> items) {
  answer = {items.data(), items.size()};
  return addressOf(&answer);
}

World* createWorld(GridObject& grid, double tickRate, uint32_t route, uint32_t reroute, uint32_t fieldBytes) {
  return tryMake<World>(*grid.grid, tickRate, RouterSettings{route, reroute, fieldBytes}).release();
}

// Tick rate, tick, count and last id.
Address summary(World& world) {
  static std::array<double, 4> numbers;
  numbers = {world.tickRate(), static_cast<double>(world.tick()), static_cast<double>(world.count()),
             static_cast<double>(world.lastId())};
  return addressOf(numbers.data());
}

uint32_t idAt(const Units& units, uint32_t place) {
  return place == kNoUnit || units.bodies[place].gone ? 0 : units.bodies[place].id;
}

// Laid out for web/lib/world/unit.ts.
struct UnitRecord {
  UnitSpec spec;
  uint32_t target;
  uint32_t activity;
  float wayLeft;
};
static_assert(offsetof(UnitRecord, spec.weapon.shape) == 56 && offsetof(UnitRecord, target) == 112);

// A unit's place, or -1. It is good until the next add or step.
int32_t find(World& world, uint32_t id) { return static_cast<int32_t>(world.units().find(id)); }

int32_t add(World& world, Address record) { return codeOf(world.add(pointerAt<UnitRecord>(record)->spec)); }

void get(World& world, uint32_t place, Address record) {
  const Units& units = world.units();
  *pointerAt<UnitRecord>(record) = {world.specOf(place), idAt(units, units.trackings[place].target),
                                    static_cast<uint32_t>(units.orders[place].activity),
                                    units.wayLeft(place)};
}

int32_t set(World& world, uint32_t place, Address record) {
  return codeOf(world.set(place, pointerAt<UnitRecord>(record)->spec));
}

int32_t command(World& world, Address ids, uint32_t idCount, uint32_t kind, Address stops, uint32_t stopCount,
                bool loops, int32_t quarry) {
  return codeOf(world.command(
      spanAt<uint32_t>(ids, idCount),
      {static_cast<OrderKind>(kind), spanAt<Vec2>(stops, stopCount), loops, static_cast<uint32_t>(quarry)}));
}

int32_t setPoses(World& world, uint32_t count, Address ids, Address xy, Address forward) {
  return codeOf(world.setPoses(spanAt<uint32_t>(ids, count), pointerAt<Vec2>(xy), pointerAt<Vec2>(forward)));
}

// These give the address of an Answer, or 0 when out of memory.
Address step(World& world) { return world.step() == Status::kOk ? answerWith(world.events()) : 0; }

Address route(World& world, uint32_t place) {
  return traceRoute(world.units(), world.router(), world.grid(), place, points) ? answerWith(points.span())
                                                                                : 0;
}

Address snapshot(World& world) {
  return writeSnapshot(world, words) == Status::kOk ? answerWith(words.span()) : 0;
}

// Takes a batch of one, as web/lib/combat/attackers.ts lays it out.
Address query(World& world, Address batch) {
  const Attackers& attacker = *pointerAt<Attackers>(batch);
  const Shape shape(**pointerAt<ShapeSpec*>(batch + sizeof(Attackers)));
  const Pose pose{*attacker.positions, shape.kind == ShapeKind::kCircle ? Vec2{1, 0} : *attacker.forwards};
  const Buffer<uint32_t>* found = world.query(
      {&shape, pose, {*attacker.teams, attacker.keepTeams, world.units().find(*attacker.excluded)}});
  return found != nullptr ? answerWith(found->span()) : 0;
}

// Fills columns of `room` entries each, in the order of web/lib/world/state.ts, and returns how many units
// there are.
uint32_t writeState(World& world, Address address, uint32_t room, float blend) {
  auto* const ids = pointerAt<uint32_t>(address);
  auto* const targets = ids + room;
  auto* const positions = reinterpret_cast<Vec2*>(targets + room);
  auto* const forwards = positions + room;
  auto* const radii = reinterpret_cast<float*>(forwards + room);
  auto* const healths = radii + room;
  auto* const teams = reinterpret_cast<int8_t*>(healths + room);
  auto* const activities = teams + room;
  auto* const flying = activities + room;
  const Units& units = world.units();
  uint32_t i = 0;
  for (uint32_t place = 0; place < units.places(); ++place) {
    const Body& body = units.bodies[place];
    if (body.gone) continue;
    ids[i] = body.id;
    targets[i] = idAt(units, units.trackings[place].target);
    positions[i] = body.position + (body.previous - body.position) * (1 - blend);
    forwards[i] = normalized(body.forward);
    radii[i] = body.radius;
    healths[i] = static_cast<float>(body.health);
    teams[i] = static_cast<int8_t>(std::bit_width(body.teamBit) - 1);
    activities[i] = static_cast<int8_t>(units.orders[place].activity);
    flying[i++] = static_cast<int8_t>(body.flying);
  }
  return i;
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
      .function("remove", &World::remove)
      .function("command", &command)
      .function("setPoses", &setPoses)
      .function("step", &step)
      .function("route", &route)
      .function("snapshot", &snapshot)
      .function("query", &query)
      .function("writeState", &writeState);
  emscripten::function("createWorld", &createWorld, emscripten::allow_raw_pointers());
  emscripten::function("readWorld", &readWorld);
  emscripten::function("takeRestoredGrid", &takeRestoredGrid, emscripten::allow_raw_pointers());
  emscripten::function("takeRestoredWorld", &takeRestoredWorld, emscripten::allow_raw_pointers());
  emscripten::function("releaseWorldAnswer", &releaseWorldAnswer);
}

}  // namespace gs::bindings
