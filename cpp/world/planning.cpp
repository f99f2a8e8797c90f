// How a Router finds one route. Whose turn it is, router.cpp decides.
#include "world/crowd.hpp"
#include "world/footing.hpp"
#include "world/router.hpp"

namespace gs {

Standoff standoffOf(const Units& units, uint32_t chaser) {
  const Body& body = units.bodies[chaser];
  const float theirRadius = units.bodies[units.orders[chaser].quarry].radius;
  constexpr float kTouch = 0.05F;
  if (!body.armed) return {body.radius + theirRadius + kTouch, body.radius + theirRadius + 4 * kTouch};
  const Shape& shape = units.weaponOf(chaser).shape;
  const float margin = std::min((shape.reach - std::max(shape.minRadius, body.radius)) / 4, 0.5F);
  return {shape.reach - std::max(margin, shape.reach / 64) + theirRadius, shape.reach + theirRadius};
}

Cell Router::anchorOf(Vec2 goal, int32_t size) const {
  return grid_.layout().bounds().nearestTo(cellOf(goal - Footing::shiftFor(size)));
}

bool Router::plan(uint32_t place) {
  Order& order = units_.orders[place];
  const Body& body = units_.bodies[place];
  const bool chases = order.kind == OrderKind::kChase;
  if (body.flying || order.kind == OrderKind::kNone || (chases && order.quarry == kNoUnit)) {
    order.need = Need::kNone;
    return true;
  }
  if (chases) order.goal = units_.bodies[order.quarry].position;
  const int32_t size = Footing::sizeFor(body.radius);
  const Cell anchor = anchorOf(order.goal, size);
  if (joinField(place, size, anchor)) return true;

  const Walkable* walkable = grid_.walkable(size);
  if (walkable == nullptr) return false;
  const Cell start = anchorOf(body.position, size);
  // It is about to step out of a wall, and asks again from there.
  if (!walkable->isOpen(start) && !order.entombed) return true;

  spend(kStepsToStart);
  job_ = {.kind = JobKind::kPath, .subject = place, .size = size, .start = start, .anchor = anchor};
  order.need = Need::kUnderWay;
  if (chases) {
    // Cells are measured between centres, so aim well inside the range, and at its rim only if that fails.
    const Standoff standoff = standoffOf(units_, place);
    job_.anchor = cellOf(order.goal);
    job_.lineOfSight = body.armed && units_.weaponOf(place).spec.lineOfSight;
    job_.within = std::max(standoff.wanted - 0.75F - Footing::shiftFor(size).x, 0.0F);
    // A cell sees every point of the one beside it.
    if (order.closesIn) job_.within = std::min(job_.within, 1.0F);
    if (!startJob()) return false;
    if (!search_.finished() || search_.path().status == PathStatus::kFound) return runJob();
    job_.within = standoff.farthest + 0.5F;
  }
  return startJob() && runJob();
}

bool Router::joinField(uint32_t place, int32_t size, Cell anchor) {
  Order& order = units_.orders[place];
  if (order.alone) return false;
  const uint32_t quarry = order.kind == OrderKind::kChase ? order.quarry : kNoUnit;
  SharedField* chosen = nullptr;
  SharedField* unused = nullptr;
  for (SharedField& field : fields_) {
    if (field.size == size && field.quarry == quarry && (quarry != kNoUnit || field.anchor == anchor))
      chosen = &field;
    if (field.size == 0 && unused == nullptr) unused = &field;
  }
  if (chosen == nullptr) {
    // A field costs as much as the whole map, so a larger map takes a larger group to be worth one.
    const uint32_t leastGroup = std::max(4, grid_.layout().cellCount() >> 15);
    if (unused == nullptr || !hasRoomFor(1) || census_.of(units_, place).travellers < leastGroup)
      return false;
    chosen = unused;
    chosen->plan() = {.size = size, .anchor = anchor, .quarry = quarry, .stale = true};
  }
  order.dropRoute(Need::kNone);
  order.route = RouteKind::kField;
  order.field = chosen - fields_.data();
  return true;
}

bool Router::startJob() {
  const Walkable* walkable = grid_.walkable(job_.size);
  if (walkable == nullptr) return false;
  // A large body that cannot stand right on its goal stands anywhere that covers it.
  const int32_t slack = job_.within >= 0 || walkable->isOpen(job_.anchor) ? 0 : job_.size / 2;
  const CellBox box = CellBox::of(job_.anchor).grown(slack, slack).clippedTo(grid_.layout().bounds());
  goals_.clear();
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    for (int32_t x = box.min.x; x <= box.max.x; ++x) {
      if (!goals_.push({x, y})) return false;
    }
  }
  const Mover mover{Diagonals::kNoCorners, job_.size};
  if (job_.kind == JobKind::kField)
    return builder_.start(grid_, goals_.span(), mover, nextField_) == Status::kOk;
  return search_.start(grid_, {.start = job_.start,
                               .goals = goals_.span(),
                               .mover = mover,
                               .within = job_.within,
                               .lineOfSight = job_.lineOfSight,
                               .anyAngle = true}) == Status::kOk;
}

bool Router::advanceJob(uint32_t& steps) {
  return (job_.kind == JobKind::kField ? builder_.advance(steps) : search_.advance(steps)) == Status::kOk;
}

// Brings the search to where the job says that it is.
bool Router::replayJob() {
  uint32_t steps = job_.spent;
  return job_.kind == JobKind::kNone || (startJob() && advanceJob(steps));
}

// Leaves the job unfinished only when no steps are left.
bool Router::runJob() {
  if (job_.kind == JobKind::kNone) return true;
  const uint32_t before = steps_;
  if (!advanceJob(steps_)) return false;
  job_.spent += before - steps_;
  if (!(job_.kind == JobKind::kField ? builder_.finished() : search_.finished())) return true;

  if (job_.kind == JobKind::kField) {
    SharedField& field = fields_[job_.subject];
    if (job_.subject == fieldInTurn_ && fieldInTurn_ + 1 < kMostFields) ++fieldInTurn_;
    retireFlow(job_.subject);
    std::swap(field.flow, nextField_);
    field.anchor = job_.anchor;
    field.stale = false;
  } else if (!adoptPath(job_.subject)) {
    return false;
  }
  if (isLong(job_)) restarts_ = 0;
  job_ = {};
  return true;
}

bool Router::adoptPath(uint32_t place) {
  const Path& path = search_.path();
  const uint32_t count = path.cells.size();
  const Walkable* walkable = grid_.walkable(job_.size);
  if (walkable == nullptr || !units_.waypoints.reserveMore(count + 1)) return false;
  Order& order = units_.orders[place];
  const Order before = order;
  order.dropRoute(Need::kNone);
  order.noRoute = path.status != PathStatus::kFound;
  if (order.noRoute) return true;
  order.strain = before.strain;
  spend(count * kStepsPerCorner);

  const Body& body = units_.bodies[place];
  const Footing footing(grid_, walkable, body.radius);
  Buffer<Waypoint>& all = units_.waypoints;
  uint32_t first = all.size();
  for (const Cell cell : path.cells) all.pushReserved({centreOf(cell)});
  for (const uint32_t link : path.links) all[first + link + 1].byLink = true;

  // The search joins cells' centres, but the walk is from one point to another.
  const Vec2 at = body.position - footing.shift();
  if (order.kind != OrderKind::kChase) {
    const Vec2 end = footing.spotNear(path.cells.back(), order.goal - footing.shift());
    if (count > 1 && !all.back().byLink && footing.isClear(all[all.size() - 2].point, end)) all.pop();
    all.pushReserved({end});
  }
  if (first + 1 < all.size() && !all[first + 1].byLink && footing.isClear(at, all[first + 1].point)) ++first;

  if (first + 1 < all.size() && all[first + 1].byLink) order.linkPaid = before.linkPaid;

  for (uint32_t i = all.size() - 1; i > first; --i) {
    const Cell cell = cellOf(all[i].point);
    const float cost = all[i].byLink ? footing.costOfLink(cellOf(all[i - 1].point), cell).value_or(0)
                                     : length(all[i].point - all[i - 1].point) * footing.costAt(cell);
    all[i - 1].wayLeft = all[i].wayLeft + cost;
  }
  order.route = RouteKind::kPath;
  order.path = {first, static_cast<uint32_t>(all.size() - first)};

  // It has to beat its best so far, or each new route would pass for progress. One that is stuck asks for new
  // routes itself, and their small differences do not excuse it.
  if (order.kind == OrderKind::kChase || before.path.count == 0) return true;
  const auto wayLeftFrom = [&](uint32_t next) { return all[next].wayLeft + length(all[next].point - at); };
  const float change = wayLeftFrom(first) - wayLeftFrom(before.path.first);
  order.leastWayLeft = before.leastWayLeft;
  if (order.strain < kStuckStrain || std::abs(change) > 5 * footing.costAt(job_.start))
    order.allowFor(change);
  return true;
}

}  // namespace gs
