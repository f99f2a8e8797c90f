// What a World does with its units between ticks.
#include "world/world.hpp"

namespace gs {

World::World(Grid& grid, double tickRate, const RouterSettings& settings) : grid_(grid) {
  timeline_.tickRate = tickRate;
  RouterState state;
  state.settings = settings;
  router_.adopt(std::move(state));
}

bool World::createMapFor(const UnitSpec& spec) {
  return grid_.groundFor(spec.mover) != nullptr && (spec.speed == 0 || spec.flying || router_.map().create());
}

void World::prepareMapFor(uint32_t place) {
  const Body& body = units_.bodies[place];
  router_.map().expectMover(body.mover);
  if (body.walksOnGround()) router_.map().expectWalker(Collider::sizeFor(body.radius), body.mover);
  if (body.takesUpGround() && (body.speed == 0 || units_.orders[place].command.kind == OrderKind::kHold))
    router_.map().expectObstacles();
}

Status World::add(const UnitSpec& spec) {
  const uint32_t places = units_.places();
  const bool isFull = places == Units::kMaxPlaces;
  if (count_ == kMaxTargets || lastId() == UINT32_MAX - 1 || (isFull && goneUnseen_ == 0))
    return Status::kLimit;
  // Places are state, so when they close up must not depend on how much room the arrays happen to have.
  const bool closesUp = isFull || goneUnseen_ > places / 2 + 64;
  if (!units_.reserve(places + 1) || !units_.reserveWeapon() || (closesUp && !scratch_.reserve(places)) ||
      !createMapFor(spec)) {
    return Status::kOutOfMemory;
  }
  if (closesUp) compact(timeline_.lastSensedId + 1);
  Body body;
  body.id = ++timeline_.lastId;
  units_.append(body);
  ++count_;
  Motion& motion = units_.motions.back();
  motion.position = motion.previous = clampToGrid(grid_, spec.position);
  query_.noteChange(units_.places() - 1);
  return set(units_.places() - 1, spec);
}

void World::compact(uint32_t keptBelow) {
  units_.compact(keptBelow, scratch_.data());
  router_.renumber(scratch_.data());
  goneUnseen_ = 0;
  query_.forget();
}

UnitSpec World::specOf(uint32_t place) const {
  const Body& body = units_.bodies[place];
  return {.health = body.health,
          .position = units_.motions[place].position,
          .forward = units_.motions[place].forward,
          .radius = body.radius,
          .speed = body.speed,
          .mass = body.givenMass,
          .acceleration = body.acceleration,
          .teamBit = body.teamBit,
          .mover = body.mover,
          .flying = body.flying,
          .armed = body.armed,
          .weapon = body.armed ? units_.weaponOf(place).spec : WeaponSpec{}};
}

Vec2 World::velocityOf(uint32_t place) const {
  const Motion& motion = units_.motions[place];
  return (motion.position - motion.previous) * static_cast<float>(tickRate());
}

Status World::set(uint32_t place, const UnitSpec& spec) {
  if ((spec.armed && !units_.reserveWeapon()) || !createMapFor(spec)) return Status::kOutOfMemory;
  Body& body = units_.bodies[place];
  Motion& motion = units_.motions[place];
  Order& order = units_.orders[place];
  const Body before = body;
  put(place, clampToGrid(grid_, spec.position));
  motion.face(spec.forward);
  body.health = spec.health;
  body.radius = spec.radius;
  body.speed = spec.speed;
  body.givenMass = spec.mass;
  body.acceleration = spec.acceleration;
  body.teamBit = spec.teamBit;
  body.mover = spec.mover;
  body.flying = spec.flying;
  if (before.speed > 0 && body.speed == 0 && motion.position != motion.previous)
    body.stillFrom = timeline_.tickInASecond();

  Tracking& tracking = units_.trackings[place];
  if (spec.armed) {
    units_.arm(place, spec.weapon, tickRate());
    tracking.wait = std::min(tracking.wait, std::max(spec.weapon.cooldown * tickRate(), 1.0));
  } else {
    body.armed = body.turns = false;
    tracking = {tracking.pairs};
  }

  const bool isReshaped = body.flying != before.flying || body.radius != before.radius;
  if (isReshaped || body.teamBit != before.teamBit) query_.noteChange(place);
  const bool fitsOtherwise = body.flying != before.flying || body.mover != before.mover ||
                             Collider::sizeFor(body.radius) != Collider::sizeFor(before.radius);
  const bool reachesOtherwise =
      order.quarry != kNoUnit && (body.armed != before.armed || (body.armed && body.weapon != before.weapon));
  if (isReshaped || body.speed != before.speed || body.acceleration != before.acceleration)
    motion.coastTicks = 0;
  if (fitsOtherwise) order.entombed = false;
  if (fitsOtherwise || reachesOtherwise) startOver(order, motion);
  prepareMapFor(place);
  return Status::kOk;
}

[[gnu::always_inline]] inline void World::put(uint32_t place, Vec2 position) {
  Motion& motion = units_.motions[place];
  if (position == motion.position) return;
  query_.noteChange(place);
  motion.position = motion.previous = position;
  motion.velocity = {};
  motion.coastTicks = 0;
  motion.packed = false;
  units_.bodies[place].stillFrom = timeline_.tickInASecond();
  Order& order = units_.orders[place];
  order.entombed = false;
  if (motion.activity == Activity::kArrived) order.command.keepsFormation = false;
  if (order.walks() && (motion.guidance != Guidance::kField || order.noRoute)) startOver(order, motion);
}

void World::remove(uint32_t place) {
  units_.bodies[place].gone = true;
  units_.orders[place] = {};
  --count_;
  goneUnseen_ += units_.bodies[place].id > timeline_.lastSensedId;
  query_.noteChange(place);
}

Status World::setPoses(std::span<const uint32_t> ids, const Vec2* positions, const Vec2* forwards) {
  for (size_t i = 0; i < ids.size(); ++i) {
    if (ids[i] == 0 || ids[i] > lastId() || (positions != nullptr && !isOnGrid(grid_, positions[i])) ||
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
    if (forwards != nullptr) units_.motions[place].face(forwards[i]);
  }
  return Status::kOk;
}

}  // namespace gs
