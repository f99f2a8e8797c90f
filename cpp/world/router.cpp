#include "world/router.hpp"

#include <bit>

namespace gs {
namespace {

uint32_t bitOf(Need need) { return 1U << static_cast<uint32_t>(need); }

}  // namespace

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
      field.stale |= anchorOf(units_.bodies[field.quarry].position, field.size) != field.anchor;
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
  const bool edited = seenVersion_ != grid_.version();
  const Job cut = edited && isLong(job_) ? job_ : Job{};
  if (edited) noteEdit();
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
  if (!runJob() || !retry(cut) || !serve(Need::kFirstRoute) || !planFields(false) ||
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
    if (built) fieldInTurn_ = number;
    if (!planField(number)) return false;
  }
  return true;
}

bool Router::planField(uint32_t number) {
  // Flows that are kept for undo() count against the cap, so this one waits for the next tick.
  if (retiredBuilt_ > 0 && !hasRoomFor(retiredBuilt_)) {
    steps_ = 0;
    return true;
  }
  const SharedField& field = fields_[number];
  job_ = {
      .kind = JobKind::kField, .subject = number, .size = field.size, .start = {}, .anchor = field.anchor};
  if (field.quarry != kNoUnit) job_.anchor = anchorOf(units_.bodies[field.quarry].position, field.size);
  spend(kStepsToStart);
  return startJob() && runJob();
}

// A long search that an edit has cut short goes first, as the budget has grown for its sake.
bool Router::retry(const Job& cut) {
  if (cut.kind == JobKind::kField) return fields_[cut.subject].size == 0 || planField(cut.subject);
  return cut.kind == JobKind::kNone || units_.orders[cut.subject].need < Need::kUrgent ||
         !units_.bodies[cut.subject].moves() || plan(cut.subject);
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
