// How a Router plans the paths of single units.
#include "world/orders.hpp"
#include "world/routes/router.hpp"
#include "world/routes/steps.hpp"

namespace gs {

PathQuestion Router::questionOf(uint32_t place) const {
  const Order& order = units_.orders[place];
  PathQuestion question{units_.motions[place].position, order.goal, units_.bodies[place].radius,
                        units_.bodies[place].mover};
  if (order.quarry != kNoUnit) {
    const Standoff standoff = standoffOf(units_, place, order.quarry);
    question.goal = destinationOf(place);
    question.nearest = standoff.nearest;
    // With no range at all it would ask for the point itself.
    question.farthest = std::max(standoff.farthest, 1e-3F);
    question.needsSight = standoff.needsSight;
    question.building = units_.cellsOf(order.quarry, map_.plain().layout());
  } else {
    question.farthest = order.command.within;
    question.partial = order.command.partial || order.command.keepsFormation;
  }
  return question;
}

// Ends a unit's wait if its crowd's field has come to serve it.
bool Router::takesField(uint32_t place) {
  const Order& order = units_.orders[place];
  if (order.field == kNoField || order.guides) return false;
  const bool isCurrent = !state_.plans[order.field].stale && state_.solving != order.field;
  if (order.noRoute ? !isCurrent : order.need == Need::kStale && (order.path.count > 0 || order.diverted))
    return false;
  const Collider collider(map_.plain(units_.bodies[place].mover), units_.bodies[place].radius);
  const Vec2 at = units_.motions[place].position - collider.shift();
  const auto found = collider.isOpen(cellOf(at)) ? sample(place, collider, at) : std::nullopt;
  // Where its field ends, a unit is at its goal or goes on alone.
  if (!found || (found->heading == Vec2{} && !found->linkExit)) return false;
  Order& served = orders_.edit(place);
  served.need = Need::kNone;
  served.noRoute = false;
  return true;
}

// Takes those with one need in turn, going on from the last that was served in any tick.
uint32_t Router::nextWaiting(Need need) {
  Waiting& waiting = waiting_[static_cast<size_t>(need)];
  for (; waiting.served < waiting.places.size(); ++waiting.served) {
    const uint32_t place = waiting.places[(waiting.first + waiting.served) % waiting.places.size()];
    const Order& order = units_.orders[place];
    const bool awaitsField = order.field != kNoField && state_.plans[order.field].awaited;
    if (order.need == need && !awaitsField && !takesField(place)) return place;
  }
  return kNoUnit;
}

bool Router::planPaths(bool firstRoutes, int64_t& steps) {
  while (steps > 0) {
    // A search that holds up a first route is paid for as that is.
    const bool isFirst = state_.job.need == Need::kFirst;
    if (firstRoutes ? !isFirst && nextWaiting(Need::kFirst) == kNoUnit : isFirst) return true;
    if (state_.job.unit == kNoUnit) {
      // Lesser needs get a turn now and then, so that none starves.
      const uint32_t turn = state_.jobsStarted % 32;
      uint32_t place = firstRoutes && turn % 8 != 7 ? nextWaiting(Need::kFirst) : kNoUnit;
      if (place == kNoUnit && (firstRoutes ? turn == 31 : turn % 4 == 3)) place = nextWaiting(Need::kStale);
      for (const Need need : {Need::kLost, Need::kStale})
        place = place != kNoUnit ? place : nextWaiting(need);
      if (place == kNoUnit && firstRoutes) place = nextWaiting(Need::kFirst);
      if (place == kNoUnit) return true;
      const auto need = static_cast<size_t>(units_.orders[place].need);
      ++waiting_[need].served;
      state_.lastServedIds[need] = units_.bodies[place].id;
      if (!startJob(place, steps)) return false;
    }
    if (!runJob(steps)) return false;
  }
  return true;
}

bool Router::startJob(uint32_t place, int64_t& steps) {
  if (!catchUp() || (!planner_ && !(planner_ = tryMake<PathPlanner>(map_)))) return false;
  const PathQuestion question = questionOf(place);
  const Collider collider(map_.plain(question.mover), question.radius);
  Order& order = orders_.edit(place);
  ++state_.jobsStarted;
  --steps;
  // One that is in a wall asks again once it has stepped out.
  if (units_.bodies[place].flying || !order.walks() ||
      !collider.isOpen(cellOf(question.start - collider.shift()))) {
    order.need = Need::kNone;
    order.guides = false;
    return true;
  }
  if (std::exchange(state_.regionsStale, false))
    steps -= map_.plain().journal().tileCount() / steps::kJoinedTilesPerStep;
  state_.job = {place, std::exchange(order.need, Need::kNone), question};
  order.searching = true;
  order.goal = question.goal;
  planner_->start(question);
  return true;
}

// Leaves the job unfinished only when no steps are left.
bool Router::runJob(int64_t& steps) {
  if (state_.job.unit == kNoUnit) return true;
  const int64_t before = steps;
  if (!planner_->advance(steps)) return false;
  state_.job.spent += before - steps;
  if (!planner_->finished()) return true;
  if (!adoptPath(steps)) return false;
  state_.job = {};
  return true;
}

bool Router::adoptPath(int64_t& steps) {
  const RouterProgress::PathJob& job = state_.job;
  const PlannedPath& answer = planner_->answer();
  Buffer<Waypoint>& waypoints = units_.waypoints;
  if (!waypoints.reserveMore(answer.waypoints.size())) return false;
  Order& order = orders_.edit(job.unit);
  order.path = {static_cast<uint32_t>(waypoints.size()), static_cast<uint32_t>(answer.waypoints.size())};
  for (const Waypoint& waypoint : answer.waypoints) waypoints.pushReserved(waypoint);
  order.pathStart = job.question.start - Collider::shiftFor(Collider::sizeFor(job.question.radius));
  order.searching = order.guides = false;
  if (order.field != kNoField && job.need == Need::kStale) state_.plans[order.field].stale = true;
  // If the order has changed meanwhile, the path is a good start on the way there, and no more.
  if (order.need == Need::kFirst && !questionOf(job.unit).hasSameEnd(job.question)) return true;

  const Vec2 spotBefore = order.spot;
  const bool wasDiverted = order.diverted;
  order.noRoute = !answer.found;
  order.hindered = answer.found && answer.hindered;
  order.diverted = answer.found && answer.diverted && order.command.travels();
  order.spot = answer.found && (answer.diverted || job.question.farthest == 0) ? answer.end : order.goal;
  // Telling the others is a pass over all units, which is worth it if that keeps a crowd together or spares
  // each a longer search.
  const bool isDear = job.spent * steps::kUnitsPerStep > units_.places();
  const bool hasMoved = (order.diverted || wasDiverted) && cellOf(order.spot) != cellOf(spotBefore);
  const bool isNews = answer.found ? hasMoved || (order.diverted && job.need == Need::kStale)
                                   : isDear && job.spent > 4 * steps::kStartSearch;
  return !isNews || !(isDear || order.field != kNoField) || shareVerdict(steps);
}

// Gives what came of the job to all who have its question, and stand in its region.
bool Router::shareVerdict(int64_t& steps) {
  const RouterProgress::PathJob& job = state_.job;
  const Order verdict = units_.orders[job.unit];
  const int32_t size = Collider::sizeFor(job.question.radius);
  Walkable* layer = map_.plain(job.question.mover).walkable(size);
  const Regions* regions = layer != nullptr ? layer->regions(Diagonals::kNoCorners) : nullptr;
  if (regions == nullptr) return false;
  const auto regionOf = [&](Vec2 point) {
    const Cell cell = cellOf(point - Collider::shiftFor(size));
    return map_.plain().contains(cell) && layer->isOpen(cell) ? regions->regionOf(cell) : UINT32_MAX;
  };
  steps -= units_.places() / steps::kUnitsPerStep;
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Order& order = units_.orders[place];
    const bool waits = order.need != Need::kNone || (order.field != kNoField && order.field == verdict.field);
    if (!waits || place == job.unit || !order.walks() || units_.bodies[place].flying) continue;
    const PathQuestion theirs = questionOf(place);
    if (!theirs.hasSameEnd(job.question) || regionOf(theirs.start) != regionOf(job.question.start)) continue;
    Order& told = orders_.edit(place);
    if (verdict.noRoute || cellOf(told.spot) != cellOf(verdict.spot)) told.path = {};
    told.goal = verdict.goal;
    told.spot = verdict.spot;
    told.noRoute = verdict.noRoute;
    told.diverted = verdict.diverted;
    if (verdict.noRoute || (told.need == Need::kStale && told.path.count == 0 && told.field != kNoField)) {
      told.need = Need::kNone;
      told.guides = false;
    }
    if (!verdict.noRoute && told.field != kNoField && told.need == Need::kFirst)
      state_.plans[told.field].await();
  }
  return true;
}

}  // namespace gs
