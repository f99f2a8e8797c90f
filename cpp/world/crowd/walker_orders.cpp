// What each kind of order has a Walker do next.
#include "world/crowd/walker.hpp"

namespace gs {

void Walker::need(Need level) {
  if (order_.need < level && !order_.searching) edit().need = level;
}

Walker::Decision Walker::stand(Activity activity) {
  motion_.activity = activity;
  if (activity == Activity::kHolding) motion_.stall = motion_.wandered = 0;
  if (activity == Activity::kBlocked) {
    if (!order_.reportedBlocked) substep_.reports[place_] = Report::kBlocked;
    if (!order_.reportedBlocked) edit().reportedBlocked = true;
    motion_.wayLeft = kEndless;
  }
  return std::nullopt;
}

Walker::Decision Walker::decide() {
  // A unit has one thing to report in a tick.
  if (substep_.reports[place_] != Report::kNone) return std::nullopt;
  Decision aim;
  switch (order_.command.kind) {
    case OrderKind::kNone:
      return std::nullopt;
    case OrderKind::kHold:
      return stand(substep_.units.trackings[place_].target != kNoUnit ? Activity::kHolding : Activity::kIdle);
    case OrderKind::kMove:
      aim = travel();
      break;
    case OrderKind::kAttackMove:
    case OrderKind::kReturn:
      aim = attackMove();
      break;
    case OrderKind::kGuard:
      aim = guard();
      break;
    case OrderKind::kChase:
      aim = chase();
      break;
  }
  if (aim) motion_.activity = Activity::kMoving;
  if (collider_.hasBars()) chooseLedges(aim);
  if (order_.reportedBlocked && (aim || motion_.activity == Activity::kHolding))
    edit().reportedBlocked = false;
  return aim;
}

Walker::Decision Walker::travel() {
  if (order_.sentAgain) {
    // Whether it could now get nearer is known once the router has seen the latest edits.
    if (order_.endsShort() && !substep_.router.isCaughtUp()) return std::nullopt;
    if (!order_.mayGetNearer && isStillThere()) return endLeg();
    Order& order = edit();
    startOrder(substep_.grid, substep_.units, order.command, order, motion_);
  }
  const float within = order_.command.within;
  if (within > 0 && length(order_.goal - collider_.shift() - at_) <= within) return endLeg();
  if (agent_ != nullptr && own_->contactCount > 0 && hasJoinedCrowd()) return endLeg();
  const Decision aim = collider_.flies() ? approach(order_.goal) : followRoute();
  return aim && agent_ != nullptr && substep_.gatherings.any() ? roundOff(aim) : aim;
}

Walker::Decision Walker::endLeg() {
  const Grid& grid = substep_.grid;
  if (!order_.isLastLeg()) {
    startLeg(grid, substep_.units, (order_.nextStop + 1) % order_.command.stops.count, edit(), motion_);
    return std::nullopt;
  }
  arrived_ = true;
  // A guard's order starts from here.
  motion_.position = here();
  if (order_.command.guards()) {
    Order& order = edit();
    const Vec2 post = order.command.point;
    const uint8_t shoves = order.shoves;
    order.command.kind = OrderKind::kGuard;
    motion_.activity = Activity::kArrived;
    startOrder(grid, substep_.units, order.command, order, motion_);
    order.shoves = shoves;
    order.command.point = post;
    order.command.offset = motion_.position - post;
    return std::nullopt;
  }
  substep_.reports[place_] = Report::kArrived;
  endOrder(grid, substep_.units, Activity::kArrived, edit(), motion_);
  return std::nullopt;
}

}  // namespace gs
