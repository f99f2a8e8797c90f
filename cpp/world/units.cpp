#include "world/units.hpp"

#include <algorithm>

namespace gs {

uint32_t Units::find(uint32_t id) const {
  const Body* body =
      std::partition_point(bodies.begin(), bodies.end(), [id](const Body& b) { return b.id < id; });
  return body != bodies.end() && body->id == id && !body->gone ? body - bodies.begin() : kNoUnit;
}

bool Units::reserve(uint32_t count) {
  // The last to grow tells whether all have.
  if (count <= std::min({motions.capacity(), trackings.capacity(), firstHealths.capacity()})) return true;
  const uint32_t room = count + count / 8 + 16;
  return bodies.reserve(room) && motions.reserve(room) && orders.reserve(room) && trackings.reserve(room) &&
         (extras.capacity() == 0 || extras.reserve(room)) && firstHealths.reserve(room);
}

void Units::append(const Body& body) {
  bodies.pushReserved(body);
  motions.pushReserved({});
  orders.pushReserved({});
  trackings.pushReserved({});
  firstHealths.pushReserved(body.health);
  if (extras.capacity() > 0) extras.pushReserved({});
}

bool Units::reserveExtras() {
  return extras.capacity() > 0 || (extras.reserve(bodies.capacity()) && extras.assign(places(), {}));
}

double Units::heal(Body& body, uint32_t place, double amount) const {
  const double before = body.health;
  if (before <= 0 || before >= maxHealthOf(place)) return 0;
  body.health = std::min(before + amount, maxHealthOf(place));
  return std::min(amount, maxHealthOf(place) - before);
}

Box Units::footprintAt(const UnitOptions& options, Vec2 position) {
  const Vec2 corner{static_cast<float>(std::floor(position.x - options.width / 2 + 0.5)),
                    static_cast<float>(std::floor(position.y - options.height / 2 + 0.5))};
  return {corner, corner + Vec2{static_cast<float>(options.width), static_cast<float>(options.height)}};
}

float Units::extentOfBuilding(uint32_t place) const {
  const Box box = boxOf(place);
  const Vec2 before = motions[place].position - box.min;
  const Vec2 after = box.max - motions[place].position;
  return length({std::max(before.x, after.x), std::max(before.y, after.y)}) * 1.001F;
}

CellBox Units::cellsOf(const Box& box, CellLayout layout) {
  const auto cellAt = [](Vec2 corner) {
    return Cell{static_cast<int32_t>(corner.x), static_cast<int32_t>(corner.y)};
  };
  return CellBox{cellAt(box.min), cellAt(box.max) - Cell{1, 1}}.clippedTo(layout.bounds());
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
    firstHealths[to] = firstHealths[place];
    if (!extras.empty()) extras[to] = extras[place];
  }
  for (Projectile& projectile : projectiles) {
    if (projectile.target != kNoUnit) projectile.target = moved[projectile.target];
  }
  size_t lasting = 0;
  for (Effect& effect : effects) {
    if ((effect.unit = moved[effect.unit]) != kNoUnit) effects[lasting++] = effect;
  }
  effects.resizeReserved(lasting);
  firstHealths.resizeReserved(kept);
  if (!extras.empty()) extras.resizeReserved(kept);
  bodies.resizeReserved(kept);
  motions.resizeReserved(kept);
  orders.resizeReserved(kept);
  trackings.resizeReserved(kept);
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
