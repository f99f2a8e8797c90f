// How a World takes orders.
#include "core/sort_keys.hpp"
#include "world/world.hpp"

namespace gs {

// Whether a command is the one that a unit is carrying out, or that it has arrived by.
bool World::repeats(const Order& order, const Command& command, std::span<const Vec2> stops) const {
  const Command& current = order.command;
  const auto isSame = [this](const Waypoint& stop, Vec2 point) {
    return stop.point == clampToGrid(grid_, point);
  };
  return current.quarryId == command.quarryId && current.loops == command.loops &&
         current.within == command.within && current.partial == command.partial &&
         current.keepsFormation == command.keepsFormation && current.group == command.group &&
         current.point == command.point &&
         std::ranges::equal(units_.waypointsIn(current.stops), stops, isSame);
}

// A goal that has moved only a little leaves a walker its route until the next is ready, so a game may move
// it in every tick.
bool World::redirect(uint32_t place, const Command& command) {
  Order& order = units_.orders[place];
  const Vec2 goal = clampToGrid(grid_, command.point + command.offset);
  if (!command.travels() || !order.command.travels() || command.stops.count > 0 || order.noRoute ||
      order.sentAgain ||
      length(goal - order.goal) > std::max(1.5F, length(goal - units_.motions[place].position) / 4)) {
    return false;
  }
  order.command = command;
  order.goal = order.spot = goal;
  order.nextStop = 0;
  order.need = Need::kFirst;
  order.diverted = false;
  return true;
}

// There is room for its stops, and for it in the queue.
void World::give(uint32_t place, Command command, std::span<const Vec2> stops, bool queues) {
  Order& order = units_.orders[place];
  Motion& motion = units_.motions[place];
  const bool waitsItsTurn = queues && !yieldsToQueue(order.command);
  if (!waitsItsTurn) {
    order.command.next = kNoCommand;
    order.queuedCount = 0;
  }
  // A game may repeat its order every frame, which must not restart a search or stir up a crowd at rest.
  if (command.guards() && order.command.guards()) {
    order.command.leash = command.leash;
    return;
  }
  if (!waitsItsTurn && command.kind != OrderKind::kNone && repeats(order, command, stops)) {
    order.command.pace = command.pace;
    order.command.leash = command.leash;
    if (order.command.kind == command.kind) return;
    if (command.travels() && motion.activity == Activity::kArrived) {
      order.command.kind = command.kind;
      order.sentAgain = true;
      motion.coastTicks = 0;
      return;
    }
  }

  Buffer<Waypoint>& waypoints = units_.waypoints;
  command.stops = {static_cast<uint32_t>(waypoints.size()), static_cast<uint32_t>(stops.size())};
  for (const Vec2 stop : stops) waypoints.pushReserved({clampToGrid(grid_, stop)});
  for (size_t back = 1; back < stops.size(); ++back) {
    Waypoint* later = waypoints.end() - back;
    later[-1].wayLeft = later->wayLeft + length(later->point - later[-1].point);
  }
  if (waitsItsTurn) {
    (order.queuedCount++ > 0 ? units_.queued[order.lastQueued] : order.command).next = units_.queued.size();
    order.lastQueued = units_.queued.size();
    units_.queued.pushReserved(command);
  } else if (!redirect(place, command)) {
    startOrder(grid_, units_, command, order, motion);
    dropPost(place);
  }
}

Status World::command(std::span<const uint32_t> ids, const OrderSpec& spec, std::span<const Vec2> stops) {
  const std::span<const Vec2> stopsEach = stops.size() > 1 ? stops : std::span<const Vec2>{};
  if (uint64_t{stopsEach.size()} * ids.size() > kMaxHits) return Status::kLimit;
  units_.tidyWaypoints();
  units_.tidyQueues();
  Buffer<uint64_t>& places = keys_;
  places.clear();
  if (!places.reserve(ids.size())) return Status::kOutOfMemory;
  for (const uint32_t id : ids) {
    const uint32_t place = id != spec.quarryId ? units_.find(id) : kNoUnit;
    if (place == kNoUnit) continue;
    if (spec.queues && units_.orders[place].queuedCount == kMostQueued) return Status::kLimit;
    places.pushReserved(place);
  }
  sortKeys(places.span());
  places.resizeReserved(std::unique(places.begin(), places.end()) - places.begin());
  if (!units_.waypoints.reserveMore(stopsEach.size() * places.size()) ||
      !units_.queued.reserveMore(spec.queues ? places.size() : 0) ||
      (spec.kind == OrderKind::kAttackMove && spec.leash < kEndless && !units_.reserveExtras()))
    return Status::kOutOfMemory;

  Command command{.kind = spec.kind,
                  .loops = spec.loops && !stopsEach.empty(),
                  .partial = spec.partial || spec.kind == OrderKind::kGuard,
                  .keepsFormation = spec.formation == Formation::kKeep,
                  .point = stops.size() == 1 ? clampToGrid(grid_, stops[0]) : Vec2{},
                  .offset = {},
                  .stops = {},
                  .within = spec.within,
                  .leash = spec.leash,
                  .quarryId = spec.quarryId};
  if (spec.kind == OrderKind::kChase && units_.find(spec.quarryId) == kNoUnit) {
    if (spec.queues) return Status::kOk;
    command = {};
  }
  double area = 0;
  double sumX = 0;
  double sumY = 0;
  for (const uint64_t place : places) {
    const Body& body = units_.bodies[place];
    area += double{body.radius} * body.radius;
    sumX += units_.motions[place].position.x;
    sumY += units_.motions[place].position.y;
    if (!command.keepsFormation) continue;
    if (body.speed > 0) command.pace = std::min(command.pace, body.speed);
    command.group = static_cast<uint32_t>(checksumOf({&body.id, 1}, command.group));
  }
  if (!stopsEach.empty())
    command.spread = static_cast<float>(std::min(std::sqrt(area / tuning::kPacking), double{kMaxSide}));
  const auto count = static_cast<double>(places.size());
  for (const uint64_t place : places) {
    const Vec2 position = units_.motions[place].position;
    if (command.keepsFormation)
      command.offset = {static_cast<float>(position.x - sumX / count),
                        static_cast<float>(position.y - sumY / count)};
    give(place, command, stopsEach, spec.queues);
    if (command.kind == OrderKind::kHold && units_.bodies[place].takesUpGround())
      router_.map().expectObstacles();
  }
  return Status::kOk;
}

Status World::setTarget(std::span<const uint32_t> ids, uint32_t targetId) {
  if (targetId != 0 && !units_.reserveExtras()) return Status::kOutOfMemory;
  for (const uint32_t id : ids) {
    const uint32_t place = id != targetId ? units_.find(id) : kNoUnit;
    if (place == kNoUnit || units_.extrasOf(place).preferredId == targetId) continue;
    // It chooses anew, and does not keep to the one that it no longer prefers.
    uint32_t& target = units_.trackings[place].target;
    const uint32_t before = std::exchange(units_.extras[place].preferredId, targetId);
    if (target != kNoUnit && units_.bodies[target].id == before) target = kNoUnit;
  }
  return Status::kOk;
}

}  // namespace gs
