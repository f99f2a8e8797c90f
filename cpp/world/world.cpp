// What a World does with its units between ticks.
#include "world/world.hpp"

namespace gs {

World::World(Grid& grid, double tickRate, const RouterSettings& settings) : grid_(grid) {
  timeline_.tickRate = tickRate;
  RouterState state;
  state.settings = settings;
  router_.adopt(std::move(state));
}

World::~World() { cover(units_, -1); }

void World::cover(const Units& units, int32_t change) {
  for (uint32_t place = 0; place < units.extras.size(); ++place) {
    if (!units.bodies[place].gone) grid_.cover(units.cellsOf(place, grid_.layout()), change);
  }
}

bool World::reserveFor(const UnitSpec& spec) {
  // An effect may be put on any unit.
  const bool needsExtras =
      givenAmong(valuesOf(spec.options)) != 0 ||
      (spec.armed && spec.weapon.hasOptions && isGiven(spec.weaponOptions.effectSeconds));
  return (!spec.armed || units_.reserveWeapon(spec.weapon)) && (!needsExtras || units_.reserveExtras()) &&
         (!isGiven(spec.options.width) ||
          grid_.reserveCover(Units::cellsOf(
              Units::footprintAt(spec.options, clampToGrid(grid_, spec.position)), grid_.layout()))) &&
         grid_.groundFor(spec.mover) != nullptr && (spec.speed == 0 || spec.flying || router_.map().create());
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
  if (!units_.reserve(places + 1) || (closesUp && !scratch_.reserve(places)) || !reserveFor(spec)) {
    return Status::kOutOfMemory;
  }
  if (closesUp) compact(timeline_.lastSensedId + 1);
  Body body;
  body.id = ++timeline_.lastId;
  body.health = spec.health;
  units_.append(body);
  ++count_;
  Motion& motion = units_.motions.back();
  motion.position = motion.previous = clampToGrid(grid_, spec.position);
  query_.noteChange(units_.places() - 1);
  setBody(units_.places() - 1, spec);
  return Status::kOk;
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
          .radius = body.isBuilding ? units_.extras[place].buildingRadius : body.radius,
          .speed = body.speed,
          .mass = body.givenMass,
          .acceleration = body.acceleration,
          .teamBit = body.teamBit,
          .mover = body.mover,
          .flying = body.flying,
          .armed = body.armed,
          .weapon = body.armed ? units_.weaponOf(place).spec : WeaponSpec{},
          .options = units_.extrasOf(place).options,
          .weaponOptions = body.armed ? units_.optionsOf(body.weapon) : WeaponOptions{}};
}

Vec2 World::velocityOf(uint32_t place) const {
  const Motion& motion = units_.motions[place];
  return (motion.position - motion.previous) * static_cast<float>(tickRate());
}

Status World::set(uint32_t place, const UnitSpec& spec) {
  if (!reserveFor(spec)) return Status::kOutOfMemory;
  setBody(place, spec);
  return Status::kOk;
}

void World::setBody(uint32_t place, const UnitSpec& spec) {
  Body& body = units_.bodies[place];
  Motion& motion = units_.motions[place];
  Order& order = units_.orders[place];
  const Body before = body;
  const CellBox cellsBefore = cellsOf(place);
  put(place, clampToGrid(grid_, spec.position));
  motion.face(spec.forward);
  body.health = spec.health;
  body.isBuilding = isGiven(spec.options.width);
  body.radius = body.isBuilding ? 0 : spec.radius;
  if (!units_.extras.empty()) {
    units_.extras[place].options = spec.options;
    units_.extras[place].buildingRadius = body.isBuilding ? spec.radius : 0;
  }
  // In this order, cells that stay covered see no edit.
  grid_.cover(cellsOf(place), 1);
  grid_.cover(cellsBefore, -1);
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
    units_.arm(place, spec.weapon, spec.weaponOptions, tickRate());
    if (spec.weapon.attacks())
      tracking.wait = std::min(tracking.wait, std::max(spec.weapon.cooldown * tickRate(), 1.0));
  } else {
    body.armed = body.turns = false;
    tracking.target = tracking.noticed = kNoUnit;
    body.wasArmed = tracking.wait != 0;
  }

  const bool isReshaped = body.flying != before.flying || body.radius != before.radius;
  if (isReshaped || body.teamBit != before.teamBit || body.isBuilding || before.isBuilding)
    query_.noteChange(place);
  const bool fitsOtherwise = body.flying != before.flying || body.mover != before.mover ||
                             Collider::sizeFor(body.radius) != Collider::sizeFor(before.radius);
  const bool reachesOtherwise =
      order.quarry != kNoUnit && (body.armed != before.armed || (body.armed && body.weapon != before.weapon));
  if (isReshaped || body.speed != before.speed || body.acceleration != before.acceleration)
    motion.coastTicks = 0;
  if (fitsOtherwise) order.entombed = false;
  if (fitsOtherwise || reachesOtherwise) startOver(order, motion);
  prepareMapFor(place);
}

void World::movePost(uint32_t place) {
  Command command = units_.orders[place].command;
  command.kind = OrderKind::kGuard;
  command.offset = {};
  startOrder(grid_, units_, command, units_.orders[place], units_.motions[place]);
}

void World::dropPost(uint32_t place) {
  if (!units_.extras.empty()) units_.extras[place].hasPost = false;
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
  if (order.command.leash < kEndless) dropPost(place);
  if (order.command.guards()) [[unlikely]]
    movePost(place);
  if (motion.activity == Activity::kArrived) order.command.keepsFormation = false;
  if (order.walks() && (motion.guidance != Guidance::kField || order.noRoute)) startOver(order, motion);
}

void World::remove(uint32_t place) {
  grid_.cover(cellsOf(place), -1);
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
  // Games mostly list their units in the order that they added them.
  const auto findAfter = [this](uint32_t place, uint32_t id) {
    const bool isNext =
        ++place < units_.places() && units_.bodies[place].id == id && !units_.bodies[place].gone;
    return isNext ? place : units_.find(id);
  };
  uint32_t place = kNoUnit;
  for (size_t i = 0; i < ids.size() && positions != nullptr && !units_.extras.empty(); ++i) {
    place = findAfter(place, ids[i]);
    if (place != kNoUnit && units_.bodies[place].isBuilding &&
        !grid_.reserveCover(Units::cellsOf(units_.boxOf(place, positions[i]), grid_.layout())))
      return Status::kOutOfMemory;
  }
  for (size_t i = 0; i < ids.size(); ++i) {
    place = findAfter(place, ids[i]);
    if (place == kNoUnit) continue;
    if (positions != nullptr && units_.bodies[place].isBuilding) [[unlikely]] {
      grid_.cover(Units::cellsOf(units_.boxOf(place, positions[i]), grid_.layout()), 1);
      grid_.cover(cellsOf(place), -1);
    }
    if (positions != nullptr) put(place, positions[i]);
    if (forwards != nullptr) units_.motions[place].face(forwards[i]);
  }
  return Status::kOk;
}

Status World::setUserData(std::span<const uint8_t> bytes) {
  if (!userData_.bytes.copyFrom(bytes)) return Status::kOutOfMemory;
  if (bytes.empty()) userData_.bytes.reset();
  userData_.checksum.reset();
  return Status::kOk;
}

}  // namespace gs
