#include "world/router.hpp"

#include <bit>

#include "world/crowd.hpp"
#include "world/footing.hpp"

namespace gs {
namespace {

// What setting up a search, and tracing and smoothing each corner of its path, cost in steps.
constexpr uint32_t kStepsToStart = 32;
constexpr uint32_t kStepsPerCorner = 16;

uint32_t bitOf(Need need) { return 1U << static_cast<uint32_t>(need); }

Cell anchorOf(const Grid& grid, Vec2 goal, int32_t size) {
  return grid.layout().bounds().nearestTo(cellOf(goal - Footing::shiftFor(size)));
}

}  // namespace

Standoff standoffOf(const Units& units, uint32_t chaser) {
  const Body& body = units.bodies[chaser];
  const float theirRadius = units.bodies[units.orders[chaser].quarry].radius;
  constexpr float kTouch = 0.05F;
  if (!body.armed) return {body.radius + theirRadius + kTouch, body.radius + theirRadius + 4 * kTouch};
  const Shape& shape = units.weaponOf(chaser).shape;
  const float margin = std::min((shape.reach - std::max(shape.minRadius, body.radius)) / 4, 0.5F);
  return {shape.reach - std::max(margin, shape.reach / 64) + theirRadius, shape.reach + theirRadius};
}

uint32_t Router::rerouteSteps() const {
  return settings.rerouteBudget > 0 ? settings.rerouteBudget : 2048 + 2 * units_.places();
}

// A short search that an edit cuts began late in its tick, which a larger budget would not change.
bool Router::isLong(const Job& job) const {
  return job.kind != JobKind::kNone &&
         job.spent + kStepsToStart >= std::min(rerouteSteps(), settings.routeBudget) / 2;
}

void Router::noteEdit() {
  seenVersion_ = grid_.version();
  if (isLong(job_)) restarts_ = std::min(restarts_ + 1, 32U);
  abandonJob();
  for (SharedField& field : fields_) field.stale = field.size > 0;
  for (Order& order : units_.orders) {
    order.entombed = false;
    if (order.kind != OrderKind::kNone) order.leastWayLeft = kEndless;
    if (order.noRoute || order.route == RouteKind::kPath) order.ask(Need::kStale);
  }
}

void Router::abandonJob() {
  if (job_.kind == JobKind::kPath) {
    Order& order = units_.orders[job_.subject];
    if (order.need == Need::kUnderWay)
      order.need = order.route == RouteKind::kNone && !order.noRoute ? Need::kFirstRoute : Need::kUrgent;
  }
  job_ = {};
}

// Lets go of what nobody waits for or follows any more, and returns the set of needs.
uint32_t Router::survey() {
  uint32_t needs = 0;
  uint64_t followed = 0;
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Order& order = units_.orders[place];
    if (order.need != Need::kNone && units_.bodies[place].moves()) needs |= bitOf(order.need);
    followed |= uint64_t{order.route == RouteKind::kField} << order.field;
  }
  for (uint32_t number = 0; number < kMostFields; ++number) {
    SharedField& field = fields_[number];
    if (field.size == 0) continue;
    if ((followed >> number & 1) == 0) {
      retireFlow(number);
      field.plan() = {};
      if (job_.kind == JobKind::kField && job_.subject == number) job_ = {};
    } else if (!field.built()) {
      needs |= bitOf(Need::kFirstRoute);
    } else if (field.quarry != kNoUnit) {
      field.stale |= anchorOf(grid_, units_.bodies[field.quarry].position, field.size) != field.anchor;
    }
  }
  if (job_.kind == JobKind::kPath && units_.orders[job_.subject].need != Need::kUnderWay) job_ = {};
  return needs;
}

bool Router::idle() const {
  return seenVersion_ == grid_.version() && job_.kind == JobKind::kNone &&
         std::ranges::none_of(fields_, [](const SharedField& field) { return field.size > 0; });
}

bool Router::work(uint64_t tick) {
  before_ = {seenVersion_, restarts_, lastServed_, fieldInTurn_, unitsTurn_, job_};
  for (uint32_t number = 0; number < kMostFields; ++number) fieldsBefore_[number].plan() = fields_[number];
  if (seenVersion_ != grid_.version()) noteEdit();
  const uint32_t needs = survey();
  if (std::exchange(searchIsAhead_, false) && !replayJob()) return false;
  const bool firstPath = job_.kind == JobKind::kPath &&
                         units_.orders[job_.subject].route == RouteKind::kNone &&
                         !units_.orders[job_.subject].noRoute;
  uint64_t steps = rerouteSteps();
  if (firstPath || (needs & bitOf(Need::kFirstRoute)) != 0) steps = settings.routeBudget;
  // Edits that come faster than a search can finish would otherwise starve it for good.
  steps_ = std::min<uint64_t>(steps << (std::max(restarts_, 2U) - 2), UINT32_MAX);

  // Those that jump the queue start from a different unit in each tick, and the urgent only in every other.
  const uint32_t draw = static_cast<uint32_t>(tick) * 0x9E3779B9U;
  const auto first = static_cast<uint32_t>(uint64_t{draw} * units_.places() >> 32);
  const auto serve = [&](Need need) { return (needs & bitOf(need)) == 0 || planUnits(need, first); };
  if (!runJob() || !serve(Need::kFirstRoute) || !planFields(false) ||
      (tick % 2 == 0 && !serve(Need::kUrgent))) {
    return false;
  }
  // The rest of the round under way, and a whole one of each kind.
  const bool anyStalePath = (needs & (bitOf(Need::kStale) | bitOf(Need::kUrgent))) != 0;
  for (int round = 0; round < 3; ++round) {
    if (unitsTurn_ ? anyStalePath && !replanUnits() : !planFields(true)) return false;
    if (steps_ == 0) return true;
    unitsTurn_ = !unitsTurn_;
    lastServed_ = fieldInTurn_ = 0;
  }
  unitsTurn_ = false;
  restarts_ = 0;
  return true;
}

// Leaves the field with no flow, but keeps the one that the tick began with.
void Router::retireFlow(uint32_t number) {
  if ((retired_ >> number & 1) != 0) return;
  retired_ |= uint64_t{1} << number;
  retiredBuilt_ += fields_[number].built();
  std::swap(fields_[number].flow, fieldsBefore_[number].flow);
}

void Router::commit() {
  for (; retired_ != 0; retired_ &= retired_ - 1) fieldsBefore_[std::countr_zero(retired_)].flow = {};
  if (job_.kind != JobKind::kField) nextField_ = {};
  retiredBuilt_ = 0;
  before_.reset();
}

void Router::undo() {
  if (!before_) return;
  seenVersion_ = before_->seenVersion;
  restarts_ = before_->restarts;
  lastServed_ = before_->lastServed;
  fieldInTurn_ = before_->fieldInTurn;
  unitsTurn_ = before_->unitsTurn;
  job_ = before_->job;
  for (uint32_t number = 0; number < kMostFields; ++number) {
    fields_[number].plan() = fieldsBefore_[number];
    if ((retired_ >> number & 1) != 0) std::swap(fields_[number].flow, fieldsBefore_[number].flow);
  }
  searchIsAhead_ = true;
  commit();
}

// Besides those in use, and the one being built.
bool Router::hasRoomFor(uint32_t moreFields) const {
  constexpr uint64_t kBytesPerCell = sizeof(float) + 1;
  uint32_t fields = moreFields + 1;
  for (const SharedField& field : fields_) fields += field.size > 0;
  return kBytesPerCell * grid_.layout().cellCount() * fields <= settings.fieldBytes;
}

bool Router::planFields(bool built) {
  for (uint32_t number = built ? fieldInTurn_ : 0; number < kMostFields && steps_ > 0; ++number) {
    const SharedField& field = fields_[number];
    if (!field.stale || field.built() != built) continue;
    // Flows that are kept for undo() count against the cap until the tick ends.
    if (retiredBuilt_ > 0 && !hasRoomFor(retiredBuilt_)) break;
    // It keeps its turn until it is done, however often an edit makes it start again.
    if (built) fieldInTurn_ = number;
    job_ = {
        .kind = JobKind::kField, .subject = number, .size = field.size, .start = {}, .anchor = field.anchor};
    if (field.quarry != kNoUnit)
      job_.anchor = anchorOf(grid_, units_.bodies[field.quarry].position, field.size);
    spend(kStepsToStart);
    if (!startJob() || !runJob()) return false;
  }
  return true;
}

bool Router::planUnits(Need need, uint32_t first) {
  const uint32_t places = units_.places();
  for (uint32_t turn = 0, place = first; turn < places && steps_ > 0; ++turn, ++place) {
    if (place == places) place = 0;
    if (units_.orders[place].need == need && units_.bodies[place].moves() && !plan(place)) return false;
  }
  return true;
}

bool Router::replanUnits() {
  const auto served = [this](const Body& body) { return body.id <= lastServed_; };
  uint32_t place =
      std::partition_point(units_.bodies.begin(), units_.bodies.end(), served) - units_.bodies.begin();
  for (; place < units_.places() && steps_ > 0; ++place) {
    const Need need = units_.orders[place].need;
    if ((need != Need::kStale && need != Need::kUrgent) || !units_.bodies[place].moves()) continue;
    lastServed_ = units_.bodies[place].id;
    if (!plan(place)) return false;
  }
  return true;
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
  const Cell anchor = anchorOf(grid_, order.goal, size);
  if (joinField(place, size, anchor)) return true;

  const Walkable* walkable = grid_.walkable(size);
  if (walkable == nullptr) return false;
  const Cell start = anchorOf(grid_, body.position, size);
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
  // A stuck unit has to beat its best so far, or each new route would pass for progress.
  order.strain = before.strain;
  if (before.strain > kStuckStrain && order.kind != OrderKind::kChase)
    order.leastWayLeft = before.leastWayLeft;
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

  for (uint32_t i = all.size() - 1; i > first; --i) {
    const Cell cell = cellOf(all[i].point);
    const float cost = all[i].byLink ? footing.costOfLink(cellOf(all[i - 1].point), cell).value_or(0)
                                     : length(all[i].point - all[i - 1].point) * footing.costAt(cell);
    all[i - 1].wayLeft = all[i].wayLeft + cost;
  }
  order.route = RouteKind::kPath;
  order.path = {first, static_cast<uint32_t>(all.size() - first)};
  return true;
}

void Router::renumber(const uint32_t* moved) {
  if (job_.kind == JobKind::kPath) {
    job_.subject = moved[job_.subject];
    if (job_.subject == kNoUnit) job_ = {};
  }
  for (SharedField& field : fields_) {
    if (field.quarry != kNoUnit) field.quarry = moved[field.quarry];
  }
}

}  // namespace gs
