// The fields of a snapshot after its grid, each with the checks that make it safe to run a tick on.
#include "world/archive.hpp"
#include "world/world.hpp"

namespace gs {
namespace {

constexpr size_t kLeastWordsPerUnit = 16;

bool isSize(float value) { return value >= 0 && value <= kMaxCoordinate; }
bool isUnitOrNone(uint32_t place, uint32_t places) { return place < places || place == kNoUnit; }

void transferBody(Archive& archive, const Grid& grid, Body& body) {
  archive(body.id, body.teamBit, body.position, body.previous, body.forward, body.radius, body.speed,
          body.health);
  archive.flags({&body.flying, &body.armed, &body.gone});
  archive.require(std::popcount(body.teamBit) <= 1 && isOnGrid(grid, body.position) &&
                  isOnGrid(grid, body.previous) && isDirection(body.forward) && isSize(body.radius) &&
                  isSize(body.speed) && body.health >= 0);
}

void transferWeapon(Archive& archive, WeaponSpec& weapon) {
  ShapeSpec& shape = weapon.shape;
  archive.choice(shape.kind, ShapeKind::kRect);
  archive(shape.reach, shape.warnReach, shape.minRadius, shape.spread, weapon.damage, weapon.cooldown);
  archive.choice(weapon.priority, Priority::kFirst);
  archive.choice(weapon.layers, Layers::kFlying);
  archive(weapon.teams, weapon.maxTracked, weapon.releaseMargin, weapon.turnRate, weapon.sweep);
  archive.flags({&weapon.hasTeams, &weapon.lineOfSight, &weapon.area});
  archive.require(weapon.valid());
}

// Reads or writes a list's length. When reading, makes it a new slice at the end of `all`.
template <class T>
std::span<T> transferSlice(Archive& archive, Buffer<T>& all, Slice& slice) {
  const uint32_t count = archive.count(slice.count, 1);
  if (archive.reading()) {
    slice = {static_cast<uint32_t>(all.size()),
             archive.allocate(all.reserveMore(count + kPairPadding)) ? count : 0};
    for (uint32_t i = 0; i < slice.count; ++i) all.pushReserved({});
  }
  return {all.data() + slice.first, slice.count};
}

void transferTracking(Archive& archive, Units& units, uint32_t place, uint32_t places) {
  Tracking& tracking = units.trackings[place];
  archive(tracking.target, tracking.noticed, tracking.wait);
  archive.require(isUnitOrNone(tracking.target, places) && isUnitOrNone(tracking.noticed, places) &&
                  tracking.wait >= -1 && tracking.wait <= 2 * kMaxCoordinate * World::kFastestTickRate &&
                  (units.bodies[place].armed || !tracking.hasChoice()));
  uint32_t least = 0;
  for (Pair& pair : transferSlice(archive, units.pairs, tracking.pairs)) {
    archive(pair);
    archive.require(placeOf(pair) >= least && placeOf(pair) < places && placeOf(pair) != place);
    least = placeOf(pair) + 1;
  }
}

void transferOrder(Archive& archive, const Grid& grid, Units& units, Order& order, uint32_t places) {
  archive.choice(order.kind, OrderKind::kChase);
  archive.choice(order.activity, Activity::kArrived);
  archive.choice(order.route, RouteKind::kField);
  archive.choice(order.need, Need::kFirstRoute);
  archive.choice(order.field, uint8_t{Router::kMostFields - 1});
  archive.flags({&order.loops, &order.noRoute, &order.reportedBlocked, &order.reportedArrival,
                 &order.offRoute, &order.alone, &order.entombed, &order.closesIn});
  archive(order.quarry, order.goal, order.nextStop, order.heading, order.wayLeft, order.leastWayLeft,
          order.strain, order.linkPaid);
  for (Slice* slice : {&order.stops, &order.path}) {
    for (Waypoint& waypoint : transferSlice(archive, units.waypoints, *slice)) {
      archive(waypoint.point, waypoint.wayLeft);
      archive.flags({&waypoint.byLink});
      archive.require(isOnGrid(grid, waypoint.point) && waypoint.wayLeft >= 0);
    }
  }
  archive.require(
      isUnitOrNone(order.quarry, places) && (order.kind == OrderKind::kChase || order.quarry == kNoUnit) &&
      isOnGrid(grid, order.goal) &&
      (order.stops.count > 0 ? order.nextStop < order.stops.count : !order.loops && order.nextStop == 0) &&
      lengthSquared(order.heading) < 1.01F &&
      (order.heading == Vec2{} || lengthSquared(order.heading) > 0.99F) && order.wayLeft >= 0 &&
      order.leastWayLeft >= 0 && isSize(order.strain) && isSize(order.linkPaid));
}

// Whether following a field can never leave the grid or miss a link's exit.
bool staysOnGrid(const Grid& grid, const FlowField& flow) {
  uint32_t least = 0;
  for (const FlowField::Exit& exit : flow.exits) {
    if (!grid.contains(exit.from) || !grid.contains(exit.to) || packCell(exit.from) < least) return false;
    least = packCell(exit.from);
  }
  for (int32_t y = 0, index = 0; y < grid.height(); ++y) {
    for (int32_t x = 0; x < grid.width(); ++x, ++index) {
      const uint8_t direction = flow.direction[index];
      const float distance = flow.distance[index];
      if (direction > FlowField::kByLink || !(distance >= 0)) return false;
      if (direction == FlowField::kByLink && (flow.exits.empty() || packCell({x, y}) > least)) return false;
      if (direction == FlowField::kStay && distance != 0 && distance != kEndless) return false;
      if (!grid.contains(flow.next({x, y}))) return false;
    }
  }
  return true;
}

}  // namespace

void World::transfer(Archive& archive) {
  archive(tickRate_, tick_, lastId_, lastSensedId_);
  const uint32_t places = archive.count(units_.places(), kLeastWordsPerUnit);
  if (!archive.require(tickRate_ >= kSlowestTickRate && tickRate_ <= kFastestTickRate &&
                       tick_ < uint64_t{1} << 53 && lastSensedId_ <= lastId_ && lastId_ < UINT32_MAX &&
                       places <= Units::kMaxPlaces) ||
      !archive.allocate(units_.reserve(places))) {
    return;
  }
  for (uint32_t place = 0; place < places && archive.ok(); ++place) {
    if (archive.reading()) units_.append({});
    Body& body = units_.bodies[place];
    transferBody(archive, grid_, body);
    archive.require(body.id > (place > 0 ? units_.bodies[place - 1].id : 0) && body.id <= lastId_);
    WeaponSpec weapon = body.armed && !archive.reading() ? units_.weaponOf(place).spec : WeaponSpec{};
    if (body.armed) transferWeapon(archive, weapon);
    transferTracking(archive, units_, place, places);
    transferOrder(archive, grid_, units_, units_.orders[place], places);
    if (!archive.reading() || !archive.ok()) continue;
    if (std::exchange(body.armed, false) && archive.allocate(units_.reserveWeapon())) {
      units_.arm(place, weapon, tickRate_);
    }
    count_ += !body.gone;
    goneUnseen_ += body.gone && body.id > lastSensedId_;
  }
  if (archive.require(count_ <= kMaxTargets)) router_.transfer(archive);
}

void Router::transferField(Archive& archive, SharedField& field) {
  FlowField& flow = field.flow;
  bool built = field.built();
  archive(field.anchor, field.quarry);
  archive.flags({&field.stale, &built});
  const size_t cells = grid_.layout().cellCount();
  if (!archive.require(grid_.contains(field.anchor) && isUnitOrNone(field.quarry, units_.places()) &&
                       (built ? cells <= archive.wordsLeft() : field.stale)) ||
      !built) {
    return;
  }
  const uint32_t exits = archive.count(flow.exits.size(), 4);
  if (!archive.allocate(flow.exits.resize(exits) && flow.distance.resize(cells) &&
                        flow.direction.resize(cells)))
    return;
  flow.width = grid_.width();
  archive.bytes(flow.exits.data(), exits * sizeof(FlowField::Exit));
  archive.bytes(flow.distance.data(), cells * sizeof(float));
  archive.bytes(flow.direction.data(), cells);
  if (archive.reading() && archive.ok()) archive.require(staysOnGrid(grid_, flow));
}

void Router::transfer(Archive& archive) {
  bool edited = seenVersion_ != grid_.version();
  archive(settings.routeBudget, settings.rerouteBudget, settings.fieldBytes, lastServed_);
  archive.choice(fieldInTurn_, kMostFields - 1);
  archive.choice(restarts_, 32U);
  archive.flags({&edited, &job_.lineOfSight, &unitsTurn_});
  for (SharedField& field : fields_) {
    archive.choice(field.size, Footing::kLargestSize);
    if (field.size > 0) transferField(archive, field);
  }
  archive.choice(job_.kind, JobKind::kField);
  archive.choice(job_.size, Footing::kLargestSize);
  archive(job_.subject, job_.start, job_.anchor, job_.within, job_.spent);
  if (!archive.reading()) return;

  for (const Order& order : units_.orders)
    archive.require(order.route != RouteKind::kField || fields_[order.field].size > 0);
  archive.require(settings.routeBudget > 0 && job_.size > 0 && grid_.contains(job_.start) &&
                  grid_.contains(job_.anchor) && job_.within >= -1 && job_.within <= 4 * kMaxCoordinate);
  if (job_.kind == JobKind::kField)
    archive.require(job_.subject < kMostFields && fields_[job_.subject].size > 0);
  if (job_.kind == JobKind::kPath) archive.require(job_.subject < units_.places());
  seenVersion_ = grid_.version() - uint64_t{edited};
  // A search under way is stored as its question and its steps so far. One that an edit has undone is dropped
  // by the next tick.
  if (archive.ok() && !edited) archive.allocate(replayJob());
}

}  // namespace gs
