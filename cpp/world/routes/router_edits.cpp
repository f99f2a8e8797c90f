// Which routes a Router plans again after an edit: those that it touches.
#include "world/routes/router.hpp"

namespace gs {
namespace {

// The points at which a body may touch some cells, in the coordinates of its Collider.
struct Area {
  Area(const CellBox& cells, int32_t size)
      : min(centreOf(cells.min) - Vec2{1, 1} * static_cast<float>(size)),
        max(centreOf(cells.max) + Vec2{1, 1}) {}

  float distanceTo(Vec2 point) const {
    return length(Vec2{std::clamp(point.x, min.x, max.x), std::clamp(point.y, min.y, max.y)} - point);
  }
  bool meets(Vec2 from, Vec2 to) const {
    if ((std::max(from.x, to.x) < min.x) || (std::min(from.x, to.x) > max.x) ||
        (std::max(from.y, to.y) < min.y) || (std::min(from.y, to.y) > max.y)) {
      return false;
    }
    const Vec2 along = to - from;
    const Vec2 half = (max - min) * 0.5F;
    return std::abs(cross(along, min + half - from)) <=
           std::abs(along.x) * half.y + std::abs(along.y) * half.x;
  }

  Vec2 min;
  Vec2 max;
};

bool meetsAny(const FieldTiles& tiles, const MapChanges& changes, int32_t size) {
  const auto meets = [&](const CellBox& box) { return tiles.meets(box.grown(size - 1, 0)); };
  return std::ranges::any_of(changes.worse.all(), meets) || std::ranges::any_of(changes.better.all(), meets);
}

}  // namespace

bool Router::isTouched(uint32_t place, const MapChanges& changes) const {
  const Order& order = units_.orders[place];
  const bool mayDoBetter = order.noRoute || order.hindered || order.diverted;
  if (mayDoBetter && (!changes.better.empty() || (changes.sight && order.quarry != kNoUnit))) return true;
  const std::span<const Waypoint> path = units_.waypointsIn(order.path);
  if (path.empty()) return false;
  const Motion& motion = units_.motions[place];
  const int32_t size = Collider::sizeFor(units_.bodies[place].radius);
  const Vec2 start =
      motion.guidance == Guidance::kField ? order.pathStart : motion.position - Collider::shiftFor(size);
  for (const CellBox& box : changes.worse.all()) {
    const Area area(box, size);
    Vec2 from = start;
    for (const Waypoint& corner : path) {
      if (area.meets(corner.byLink ? corner.point : from, corner.point)) return true;
      from = corner.point;
    }
  }
  if (changes.better.empty()) return false;
  if (!map_.plain().links().empty()) return true;
  // A new way through a box is at least as long as two straight lines.
  Ground& ground = map_.plain(units_.bodies[place].mover);
  const float cheapest = ground.costSummary().cheapest;
  const float firstLeg = length(path[0].point - start) * ground.cost(cellOf(path[0].point));
  const float longest =
      std::max(path[0].wayLeft + firstLeg, motion.wayLeft < kEndless ? motion.wayLeft : 0) / cheapest;
  if (longest <= length(path.back().point - start) * 1.001F) return false;
  return std::ranges::any_of(changes.better.all(), [&](const CellBox& box) {
    const Area area(box, size);
    return area.distanceTo(start) + area.distanceTo(path.back().point) < longest;
  });
}

bool Router::catchUp() {
  if (std::exchange(caughtUp_, true)) return true;
  MapChanges changes;
  if (!map_.catchUp(obstacles_, changes)) return false;
  if (!changes.any()) return true;
  state_.regionsStale = true;
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Order& order = units_.orders[place];
    if (order.entombed && !changes.better.empty()) orders_.edit(place).entombed = false;
    if (order.endsShort() && !changes.better.empty() && units_.motions[place].activity == Activity::kArrived)
      orders_.edit(place).mayGetNearer = true;
    if (order.need == Need::kNone && isTouched(place, changes)) orders_.edit(place).need = Need::kStale;
  }
  for (uint32_t number = 0; number < kMostFields; ++number) {
    FieldPlan& plan = state_.plans[number];
    plan.stale |= state_.fields[number] && meetsAny(state_.fields[number]->tiles, changes, plan.bodySize());
    plan.stale |= number == state_.solving && meetsAny(state_.problem->tiles, changes, plan.bodySize());
  }
  return true;
}

}  // namespace gs
