#include "world/units.hpp"

#include <algorithm>

namespace gs {

uint32_t Units::find(uint32_t id) const {
  const Body* body =
      std::partition_point(bodies.begin(), bodies.end(), [id](const Body& b) { return b.id < id; });
  return body != bodies.end() && body->id == id && !body->gone ? body - bodies.begin() : kNoUnit;
}

bool Units::reserve(uint32_t count) {
  if (count <= std::min({bodies.capacity(), motions.capacity(), orders.capacity(), trackings.capacity()}))
    return true;
  const uint32_t room = count + count / 8 + 16;
  return bodies.reserve(room) && motions.reserve(room) && orders.reserve(room) && trackings.reserve(room);
}

void Units::append(const Body& body) {
  bodies.pushReserved(body);
  motions.pushReserved({});
  orders.pushReserved({});
  trackings.pushReserved({});
}

void Units::compact(uint32_t keptBelow, uint32_t* moved) {
  uint32_t kept = 0;
  for (uint32_t place = 0; place < places(); ++place) {
    moved[place] = bodies[place].gone && bodies[place].id >= keptBelow ? kNoUnit : kept++;
  }
  for (uint32_t place = 0; place < places(); ++place) {
    const uint32_t to = moved[place];
    if (to == kNoUnit) continue;
    Tracking& tracking = trackings[place];
    for (uint32_t* unit : {&tracking.target, &tracking.noticed, &orders[place].quarry}) {
      if (*unit != kNoUnit) *unit = moved[*unit];
    }
    Pair* next = pairs.data() + tracking.pairs.first;
    for (const Pair pair : pairsOf(place)) {
      if (moved[placeOf(pair)] != kNoUnit) *next++ = pairOf(moved[placeOf(pair)], isWarned(pair));
    }
    tracking.pairs.count = next - (pairs.data() + tracking.pairs.first);
    bodies[to] = bodies[place];
    motions[to] = motions[place];
    orders[to] = orders[place];
    trackings[to] = tracking;
  }
  bodies.resizeReserved(kept);
  motions.resizeReserved(kept);
  orders.resizeReserved(kept);
  trackings.resizeReserved(kept);
}

bool Units::reserveWeapon() {
  if (weapons.size() < weapons.capacity() || weapons.size() < places() / 8 + 16)
    return weapons.reserveMore(1);
  // Drop those that nobody carries any more.
  Buffer<uint32_t> moved;
  if (!moved.assign(weapons.size(), kNoUnit)) return false;
  for (const Body& body : bodies) {
    if (body.armed) moved[body.weapon] = 0;
  }
  uint32_t kept = 0;
  for (uint32_t at = 0; at < weapons.size(); ++at) {
    if (moved[at] != kNoUnit) weapons[moved[at] = kept++] = weapons[at];
  }
  for (Body& body : bodies) body.weapon = body.armed ? moved[body.weapon] : 0;
  weapons.resizeReserved(kept);
  return weapons.reserveMore(kept / 4 + 1);
}

void Units::arm(uint32_t place, const WeaponSpec& spec, double tickRate) {
  constexpr size_t kMostCompared = 32;
  Body& body = bodies[place];
  // By bits, so that which weapons happen to be shared can never show in a hash.
  const auto isAlike = [&](size_t at) {
    return std::memcmp(&weapons[at].spec, &spec, offsetof(WeaponSpec, area) + 1) == 0;
  };
  if (body.armed && isAlike(body.weapon)) return;
  body.armed = true;
  body.turns = spec.turnRate > 0 || spec.sweep != 0;
  for (size_t back = 1; back <= std::min(weapons.size(), kMostCompared); ++back) {
    body.weapon = weapons.size() - back;
    if (isAlike(body.weapon)) return;
  }
  body.weapon = weapons.size();
  weapons.pushReserved(Weapon(spec, tickRate));
}

void Units::tidyWaypoints() {
  if (waypoints.size() <= mostWaypoints) return;
  const auto forSlices = [this](const auto& visit) {
    for (uint32_t place = 0; place < places(); ++place) {
      visit(orders[place].path);
      forCommandsOf(place, [&](Command& command) { visit(command.stops); });
    }
  };
  size_t used = 0;
  forSlices([&](const Slice& slice) { used += slice.count; });
  // Spare room in step with the work of this collection keeps its cost for each waypoint constant.
  mostWaypoints = 2 * used + places() + queued.size() + 64;
  Buffer<Waypoint> kept;
  if (!kept.reserve(mostWaypoints + mostWaypoints / 8)) return;
  forSlices([&](Slice& slice) {
    const uint32_t first = kept.size();
    for (const Waypoint& waypoint : waypointsIn(slice)) kept.pushReserved(waypoint);
    slice.first = first;
  });
  waypoints = std::move(kept);
}

void Units::tidyQueues() {
  if (queued.size() <= mostQueued) return;
  size_t used = 0;
  for (const Order& order : orders) used += order.queuedCount;
  mostQueued = 2 * used + places() / 4 + 64;
  Buffer<Command> kept;
  if (!kept.reserve(used)) return;
  for (Order& order : orders) {
    for (uint32_t* link = &order.command.next; *link != kNoCommand; link = &kept.back().next) {
      kept.pushReserved(queued[*link]);
      *link = order.lastQueued = kept.size() - 1;
    }
  }
  queued = std::move(kept);
}

float Units::wayLeft(uint32_t place) const {
  const Order& order = orders[place];
  const Motion& motion = motions[place];
  if (!order.walks()) return motion.activity == Activity::kArrived ? 0 : kEndless;
  const float toGoal =
      motion.wayLeft < kEndless || order.noRoute ? motion.wayLeft : length(order.goal - motion.position);
  const Slice stops = order.command.stops;
  return toGoal + (stops.count > 0 ? waypointsIn(stops)[order.nextStop].wayLeft : 0);
}

}  // namespace gs
