#include "world/routes/trace.hpp"

namespace gs {
namespace {

// The corners that are left of the guide's path that passes nearest to a point.
std::span<const Waypoint> restOfGuide(const Units& units, uint8_t field, Vec2 point) {
  std::span<const Waypoint> rest;
  float nearest = kEndless;
  for (const Order& order : units.orders) {
    if (order.field != field) continue;
    const std::span<const Waypoint> path = units.waypointsIn(order.path);
    for (size_t corner = 0; corner < path.size(); ++corner) {
      const Vec2 to = path[corner].point;
      const Vec2 from = path[corner].byLink ? to : corner > 0 ? path[corner - 1].point : order.pathStart;
      const float share =
          from == to ? 0 : std::clamp(dot(point - from, to - from) / lengthSquared(to - from), 0.0F, 1.0F);
      const float distance = length(from + (to - from) * share - point);
      if (distance > nearest) continue;
      nearest = distance;
      rest = path.subspan(corner);
    }
  }
  return rest;
}

// Walks the unit's field to its end, and notes a corner wherever the walk has strayed from a straight line.
bool traceField(const Units& units, const Router& router, const Collider& collider, uint32_t place,
                Buffer<Vec2>& points) {
  constexpr float kLeastBend = 0.35F;  // Cells.
  const uint8_t number = units.orders[place].field;
  const CrowdField& field = *router.state().fields[number];
  Vec2 at = units.motions[place].position - collider.shift();
  Vec2 corner = at;
  std::optional<Vec2> line;
  bool complete = true;
  const auto turn = [&] {
    complete &= points.push(at + collider.shift());
    corner = at;
    line.reset();
  };
  for (size_t left = 4 * field.wayLeft.size(); left > 0; --left) {
    const std::optional<CrowdField::Sample> sample = field.sample(collider, at);
    if (!sample || (sample->heading == Vec2{} && !sample->linkExit)) break;
    if (sample->linkExit) {
      turn();
      at = centreOf(*sample->linkExit);
      turn();
      continue;
    }
    const Vec2 next = collider.slide(at, at + sample->heading * kLongestStride);
    if (next == at) break;
    if (line && std::abs(cross(*line, next - corner)) > kLeastBend + length(next - corner) / 16) turn();
    at = next;
    if (!line && length(at - corner) >= 1) line = normalized(at - corner);
  }
  if (field.tiles.contains(cellOf(at))) return complete;
  turn();
  const std::span<const Waypoint> rest = restOfGuide(units, number, at);
  for (size_t next = 0; next + 1 < rest.size(); ++next)
    complete &= points.push(rest[next].point + collider.shift());
  return complete;
}

}  // namespace

bool traceRoute(const Units& units, const Router& router, const Grid& grid, uint32_t place,
                Buffer<Vec2>& points) {
  const Order& order = units.orders[place];
  const Body& body = units.bodies[place];
  const Motion& motion = units.motions[place];
  points.clear();
  if (!order.walks() || motion.activity == Activity::kBlocked || order.noRoute) return true;
  Collider collider(grid, body);
  collider.takeLedges(kStraightSteps);
  const Vec2 at = motion.position - collider.shift();
  const bool hasField = collider.isOpen(cellOf(at)) && router.sample(place, collider, at);
  bool complete = !hasField || traceField(units, router, collider, place, points);
  for (const Waypoint& waypoint : units.waypointsIn(hasField ? Slice{} : order.path))
    complete &= points.push(waypoint.point + collider.shift());

  if (order.command.kind == OrderKind::kChase)
    return order.quarry == kNoUnit || (points.push(units.motions[order.quarry].position) && complete);
  if (hasField || body.flying) complete &= points.push(order.spot);
  if (points.empty()) return complete;
  const std::span<const Waypoint> stops = units.waypointsIn(order.command.stops);
  for (size_t stop = order.nextStop + 1; stop < stops.size(); ++stop)
    complete &= points.push(stops[stop].point);
  return complete;
}

}  // namespace gs
