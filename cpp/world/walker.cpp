// How a Walker moves. Where it heads is in steering.cpp.
#include "world/walker.hpp"

namespace gs {
namespace {

// Short enough that a stride cannot pass a cell by.
constexpr float kLongestStride = 0.5F;
constexpr int kMostStrides = 2048;

}  // namespace

News Walker::walk(float seconds) {
  const Vec2 start = body_.position - footing_.shift();
  at_ = start;
  order_.heading = {};
  if (!footing_.isOpen(cellOf(at_)) && !stepOutOfWall()) {
    if (order_.kind != OrderKind::kNone) stand(Activity::kBlocked);
    return news_;
  }
  allowance_ = body_.speed * seconds;
  if (order_.kind != OrderKind::kNone) travel();
  if (at_ == start || contact_.push != Vec2{}) yieldToPush();
  if (at_ != start) body_.position = at_ + footing_.shift();
  return news_;
}

bool Walker::stepOutOfWall() {
  const std::optional<Vec2> spot = order_.entombed ? std::nullopt : footing_.nearestOpen(at_);
  order_.entombed = !spot;
  if (!spot) return false;
  jumpTo(*spot);
  if (order_.route != RouteKind::kField && order_.kind != OrderKind::kNone) {
    order_.need = std::max(order_.need, Need::kUrgent);
  }
  return true;
}

// A jump is not drawn as a slide.
void Walker::jumpTo(Vec2 point) {
  at_ = point;
  body_.previous = point + footing_.shift();
}

void Walker::travel() {
  const float wayLeftBefore = order_.wayLeft;
  const float allowed = allowance_;
  float tried = 0;
  for (int strides = 0; strides < kMostStrides; ++strides) {
    const Aim aim = steer();
    if (!aim || allowance_ <= 0) break;
    if (contact_.behindFighters && order_.strain > kQueueStrain) {
      // Moving up by a rank earns it another try. Any less, and a mob would never come to rest.
      if (order_.offRoute) order_.leastWayLeft = std::max(gap_ - body_.radius, 0.0F);
      stand(Activity::kWaiting);
      break;
    }
    Vec2 to{aim->x, aim->y};
    const float distance = length(to - at_);
    if (distance < 1e-6F) continue;
    const float cost = footing_.costAt(cellOf(at_));
    const float affordable = allowance_ * contact_.pace / cost;
    const float stride = std::min(distance, std::min(affordable, kLongestStride));
    const Vec2 heading = (to - at_) * (1 / distance);
    const bool reaches = stride == distance;
    if (!reaches && contact_.detour != Vec2{}) [[unlikely]] {
      to = at_ + contact_.detour * stride;
    } else if (!reaches) {
      const Vec2 turned = heading + Vec2{-heading.y, heading.x} * contact_.swerve;
      to = at_ + turned * (stride / std::sqrt(1 + contact_.swerve * contact_.swerve));
    }
    order_.heading = heading;
    at_ = footing_.slide(at_, to);
    order_.wayLeft = std::max(order_.wayLeft - stride * cost, 0.0F);
    tried += stride;
    allowance_ -= stride * cost / contact_.pace;
    if (reaches ? at_ == to : stride < affordable) continue;
    // One more look tells whether this stride was the last.
    if (order_.wayLeft > kLongestStride * cost) break;
    allowance_ = 0;
  }
  if (order_.route == RouteKind::kField && !order_.offRoute && router_.hasRenewed(order_.field)) {
    const float change = order_.wayLeft - wayLeftBefore;
    if (order_.activity != Activity::kMoving) order_.leastWayLeft = kEndless;
    if (!(std::abs(change) <= allowed + footing_.costAt(cellOf(at_)))) order_.allowFor(change);
  }
  if (order_.activity == Activity::kMoving) {
    noteProgress(tried);
  } else if (order_.activity != Activity::kWaiting) {
    body_.forward = tried > 0 && !body_.turns ? order_.heading : body_.forward;
    order_.heading = {};
  }
}

void Walker::noteProgress(float tried) {
  constexpr float kProgress = 0.25F;
  const float left = order_.offRoute ? gap_ : order_.wayLeft;
  const float cost = order_.offRoute ? 1 : footing_.costAt(cellOf(at_));
  if ((order_.offRoute && !contact_.touched) || left < order_.leastWayLeft - kProgress * cost) {
    // The first measure along a new route is no progress yet.
    if (order_.leastWayLeft < kEndless) order_.strain = std::min(order_.strain / 2, kStuckStrain * 1.5F);
    order_.leastWayLeft = left;
    return;
  }
  const float before = order_.strain;
  order_.strain += tried;
  if (order_.strain < kStuckStrain) return;
  const bool stuckAgain = std::floor(order_.strain / kStuckStrain) > std::floor(before / kStuckStrain);
  // From here it tries the two sides of an obstacle by turns.
  if (order_.strain > 31 * kStuckStrain) order_.strain = kQueueStrain + 1;
  // A crowd may have pushed it behind a wall.
  if (stuckAgain && order_.route == RouteKind::kPath && order_.path.count > 0 &&
      !footing_.isClear(at_, units_.waypointsIn(order_.path)[0].point)) {
    order_.ask(Need::kUrgent);
  }
}

void Walker::yieldToPush() {
  Vec2 push = contact_.push;
  // A standing unit keeps some of its drift while that agrees with the push, which loosens a crowd far
  // sooner.
  const Vec2 drift = before_[place_].position - before_[place_].previous;
  if (order_.activity != Activity::kMoving && dot(drift, push) > 0) push += drift * 0.85F;
  const float strongest = std::min(body_.radius, kLongestStride);
  if (lengthSquared(push) > strongest * strongest) push = push * (strongest / length(push));
  const Vec2 pushed = footing_.slide(at_, at_ + push);
  // A standing unit ignores a nudge, so that a crowd comes to a full stop.
  const float nudge = order_.activity == Activity::kMoving ? 0 : std::min(body_.radius, 1.0F) * 0.006F;
  if (lengthSquared(pushed - at_) > nudge * nudge) at_ = pushed;
}

[[gnu::cold]] bool traceRoute(const Units& units, const Router& router, const Grid& grid, uint32_t place,
                              Buffer<Vec2>& points) {
  const Order& order = units.orders[place];
  const Body& body = units.bodies[place];
  const Vec2 shift = Footing::shiftFor(Footing::sizeFor(body.radius));
  points.clear();
  if (order.kind == OrderKind::kNone || order.activity == Activity::kBlocked) return true;
  bool ok = true;
  for (const Waypoint& waypoint : units.waypointsIn(order.path)) ok &= points.push(waypoint.point + shift);

  const SharedField& field = router.field(order.field);
  const bool hasField = order.route == RouteKind::kField && field.built();
  Cell cell = grid.layout().bounds().nearestTo(cellOf(body.position - shift));
  for (int32_t left = grid.layout().cellCount(); hasField && left > 0; --left) {
    const Cell next = field.flow.next(cell);
    if (next == cell) break;
    const Cell onward = field.flow.next(next) - next;
    if (onward != next - cell && onward != Cell{}) ok &= points.push(centreOf(next) + shift);
    cell = next;
  }

  if (order.kind == OrderKind::kChase) {
    return order.quarry == kNoUnit || (points.push(units.bodies[order.quarry].position) && ok);
  }
  if (order.route != RouteKind::kPath && !hasField && !body.flying) return true;
  if (order.route != RouteKind::kPath) ok &= points.push(order.goal);
  for (uint32_t stop = order.nextStop + 1; stop < order.stops.count; ++stop) {
    ok &= points.push(units.waypointsIn(order.stops)[stop].point);
  }
  return ok;
}

}  // namespace gs
