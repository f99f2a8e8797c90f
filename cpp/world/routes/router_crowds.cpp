// How a Router sorts walkers into crowds, and keeps their fields fresh.
#include "world/orders.hpp"
#include "world/routes/router.hpp"
#include "world/routes/steps.hpp"
#include "world/tuning.hpp"

namespace gs {

// 0 for a unit that no field can serve.
[[gnu::always_inline]] inline uint64_t Router::crowdKeyOf(uint32_t place) const {
  const Order& order = units_.orders[place];
  const Body& body = units_.bodies[place];
  if (!order.walks() || !body.moves() || body.flying) return 0;
  const int32_t size = Collider::sizeFor(body.radius);
  const uint64_t kind =
      size | uint32_t{body.radius > 0} << 7 | uint64_t{body.mover} << FieldPlan::kMoverShift;
  if (order.command.kind != OrderKind::kChase) {
    const Cell goal = map_.plain().layout().bounds().nearestTo(cellOf(order.spot - Collider::shiftFor(size)));
    return uint64_t{packCell(goal)} << 9 | kind;
  }
  // A field leads right up to the quarry.
  if (order.quarry == kNoUnit || standoffOf(units_, place, order.quarry).nearest > 0) return 0;
  return uint64_t{order.command.quarryId} << 9 | 1 << 8 | kind;
}

void Router::join(uint32_t place, uint8_t field) {
  orders_.edit(place).field = field;
  members_.pushReserved(place << 8 | field);
}

// Lists who waits for a route and who is in which crowd, and lets go of the fields that nobody follows.
bool Router::survey() {
  const uint32_t places = units_.places();
  members_.clear();
  newcomers_.clear();
  walkers_.clear();
  Buffer<uint32_t>& strays = walkers_;
  if (!members_.reserve(units_.bodies.capacity())) return false;
  for (Waiting& waiting : waiting_) {
    waiting.places.clear();
    waiting.first = waiting.served = 0;
  }
  bool complete = true;
  std::array<uint32_t, kMostFields> sizes{};
  for (uint32_t place = 0; place < places; ++place) {
    const Order& order = units_.orders[place];
    if (order.field != kNoField) {
      const bool belongs = crowdKeyOf(place) == state_.plans[order.field].key;
      sizes[order.field] += belongs;
      if (belongs) members_.pushReserved(place << 8 | order.field);
      if (!belongs) complete &= strays.push(place);
    }
    if (order.need == Need::kNone || !units_.bodies[place].moves()) continue;
    const auto need = static_cast<size_t>(order.need);
    complete &= waiting_[need].places.push(place);
    waiting_[need].first += units_.bodies[place].id <= state_.lastServedIds[need];
    if (order.need == Need::kFirst && order.field == kNoField && crowdKeyOf(place) != 0)
      complete &= newcomers_.push(place);
  }

  // A crowd whose goal has moved a little keeps its field until the next is ready.
  for (const uint32_t place : strays) {
    const uint8_t number = units_.orders[place].field;
    const uint64_t key = crowdKeyOf(place);
    FieldPlan& plan = state_.plans[number];
    if (sizes[number] == 0 && key != 0) plan = {.key = key, .stale = true, .awaited = true};
    if (key == plan.key) {
      ++sizes[number];
      members_.pushReserved(place << 8 | number);
      continue;
    }
    orders_.edit(place).field = kNoField;
    if (key != 0) complete &= newcomers_.push(place);
  }
  if (!complete || (!newcomers_.empty() && !formCrowds(sizes))) return false;
  for (uint32_t number = 0; number < kMostFields; ++number) {
    if (sizes[number] == 0 && state_.plans[number].key != 0) endCrowd(number);
  }
  return true;
}

void Router::endCrowd(uint8_t number) {
  state_.plans[number] = {};
  replaceField(number, nullptr);
  if (state_.solving == number) endSolve();
}

void Router::endSolve() {
  state_.solving = kNoField;
  state_.solveSpent = 0;
  replaceProblem(nullptr);
}

// Each newcomer joins the crowd with its goal, or starts one if enough others have that goal.
bool Router::formCrowds(std::array<uint32_t, kMostFields>& sizes) {
  if (!tallies_.restart()) return false;
  for (uint32_t number = 0; number < kMostFields; ++number) {
    if (state_.plans[number].key == 0) continue;
    Tally* const tally = tallies_.add(state_.plans[number].key);
    if (tally == nullptr) return false;
    tally->field = number;
  }
  bool anyLeft = false;
  for (const uint32_t place : newcomers_) {
    Tally* const added = tallies_.add(crowdKeyOf(place));
    if (added == nullptr) return false;
    Tally& tally = *added;
    anyLeft |= tally.field == kNoField;
    if (tally.field == kNoField) continue;
    join(place, tally.field);
    ++sizes[tally.field];
    if (!takesField(place) && ++tally.walkers == tuning::kLeastCrowd) state_.plans[tally.field].await();
  }
  if (!anyLeft || state_.settings.fieldBytes == 0) return true;

  walkers_.clear();
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const Order& order = units_.orders[place];
    const bool travels =
        order.field == kNoField && (order.need != Need::kNone || order.hasRoute() || order.searching);
    Tally* tally = travels ? tallies_.find(crowdKeyOf(place)) : nullptr;
    if (tally == nullptr || tally->field != kNoField) continue;
    ++tally->walkers;
    if (!walkers_.push(place)) return false;
  }
  uint32_t unused = 0;
  for (const uint32_t place : walkers_) {
    const uint64_t key = crowdKeyOf(place);
    Tally& tally = *tallies_.find(key);
    while (unused < kMostFields && sizes[unused] > 0) ++unused;
    if (tally.field == kNoField && tally.walkers >= tuning::kLeastCrowd && unused < kMostFields) {
      endCrowd(tally.field = unused);
      state_.plans[unused] = {.key = key, .stale = true, .awaited = true};
    }
    if (tally.field == kNoField) continue;
    join(place, tally.field);
    ++sizes[tally.field];
  }
  return true;
}

// Chooses the crowd's tiles and guides.
bool Router::layOut(uint8_t number, int64_t& steps) {
  walkers_.clear();
  kin_.clear();
  others_.clear();
  if (!walkers_.reserve(members_.capacity()) || !others_.reserve(members_.capacity())) return false;
  for (const uint32_t member : members_) {
    const uint32_t place = member >> 8;
    if (static_cast<uint8_t>(member) != number) {
      const bool isKin = state_.plans[number].isKinOf(state_.plans[static_cast<uint8_t>(member)]);
      if (isKin && !kin_.push(place)) return false;
      if (!isKin) others_.pushReserved(place);
    } else if (!units_.orders[place].noRoute && !units_.orders[place].entombed) {
      walkers_.pushReserved(place);
    }
  }
  // The cap is on all of the fields, and the one that is being solved.
  int64_t room = state_.settings.fieldBytes;
  for (const std::unique_ptr<CrowdField>& field : state_.fields) room -= field ? field->bytes() : 0;
  room = (room + (state_.fields[number] ? state_.fields[number]->bytes() : 0)) / 2;
  if (!layout_.chooseTiles(walkers_.span(), room) || !layout_.chooseGuides(walkers_.span())) return false;
  steps -= layout_.takeSteps() + static_cast<int64_t>(members_.size()) / steps::kWordsPerStep;
  return true;
}

// Whether solving the crowd's field again, as it has just been laid out, would tell its walkers nothing new.
bool Router::isUpToDate(uint8_t number) const {
  const CrowdField* field = state_.fields[number].get();
  if (state_.plans[number].stale || field == nullptr || field->avoidsJams) return false;
  const Vec2 goal = destinationOf(walkers_[0]) - Collider::shiftFor(state_.plans[number].bodySize());
  const auto isCovered = [&](uint32_t tile) { return field->tiles.firstIndexOf(unpackCell(tile)) != 0; };
  const auto isContent = [&](uint32_t place) {
    const Motion& motion = units_.motions[place];
    return motion.delay < tuning::kLeastDelay && motion.guidance != Guidance::kPath;
  };
  const auto isNear = [&](uint32_t place) {
    return units_.bodies[place].radius > 0 && field->tiles.contains(cellOf(units_.motions[place].position));
  };
  return cellOf(goal) == cellOf(field->goal) && std::ranges::all_of(layout_.tiles(), isCovered) &&
         std::ranges::all_of(walkers_, isContent) && std::ranges::all_of(kin_, isContent) &&
         std::ranges::none_of(others_, isNear);
}

// When the field that is about to be solved for the crowd, as it has just been laid out, will need renewing.
uint64_t Router::nextRenewal(uint8_t number) const {
  float delay = 0;
  float speed = 0;
  for (const uint32_t place : walkers_) {
    speed = std::max(speed, units_.bodies[place].speed);
    if (units_.orders[place].quarry != kNoUnit || speed > tuning::kCalmSpeed) return tick_ + renewalTicks_;
    delay += units_.motions[place].delay;
  }
  const bool flows = delay < tuning::kCalmDelay * static_cast<float>(walkers_.size());
  const bool isLarge = layout_.tiles().size() > tuning::kLargeFieldTiles;
  const uint64_t alone = renewalTicks_ * (flows || isLarge ? tuning::kCalmRenewals : 1);
  // Kin take turns, so that an army of many movers costs little more than an army of one.
  const uint64_t kin = std::ranges::count_if(
      state_.plans, [&](const FieldPlan& plan) { return plan.isKinOf(state_.plans[number]); });
  const auto longest = static_cast<uint64_t>(std::min(tickRate_ * tuning::kLongestTurn / speed, 1e6));
  return tick_ + std::max(alone, std::min(alone * kin, longest));
}

// Lays the crowd out and, unless its field can stay as it is, asks for the guides that the next one lacks.
bool Router::askForGuides(uint8_t number, int64_t& steps) {
  FieldPlan& plan = state_.plans[number];
  if (!layOut(number, steps)) return false;
  if (layout_.tiles().empty() || isUpToDate(number)) {
    if (plan.stale) replaceField(number, nullptr);
    plan = {.key = plan.key, .dueTick = tick_ + renewalTicks_};
    return true;
  }
  plan.guided = true;
  for (const uint32_t place : layout_.guides()) {
    const Order& order = units_.orders[place];
    if (order.path.count > 0 && order.need == Need::kNone) continue;
    Order& guide = orders_.edit(place);
    guide.guides = true;
    if (!guide.searching) guide.need = std::max(guide.need, Need::kStale);
  }
  return true;
}

// Goes as far toward starting a solve as the steps allow.
bool Router::startField(uint8_t number, int64_t& steps) {
  FieldPlan& plan = state_.plans[number];
  bool isLaidOut = !plan.guided;
  if (!plan.guided && !askForGuides(number, steps)) return false;
  if (!plan.guided) return true;
  for (const uint32_t member : members_) {
    const uint32_t place = member >> 8;
    // The search under way comes first. Each guide then gets one of its own.
    for (int jobs = 0; jobs < 2 && static_cast<uint8_t>(member) == number && units_.orders[place].guides;
         ++jobs) {
      if (steps <= 0) return true;
      if ((state_.job.unit == kNoUnit && !startJob(place, steps)) || !runJob(steps)) return false;
      if (state_.job.unit != kNoUnit) return true;
      isLaidOut = false;
    }
  }
  if (!isLaidOut && !layOut(number, steps)) return false;
  plan = {
      .key = plan.key, .dueTick = nextRenewal(number), .awaited = plan.awaited && !layout_.tiles().empty()};
  if (layout_.tiles().empty()) {
    replaceField(number, nullptr);
    return true;
  }

  // The other walkers' paths are of no more use, and edits would have them planned again.
  for (const uint32_t place : walkers_) {
    const Order& order = units_.orders[place];
    if (order.path.count > 0 && units_.motions[place].guidance == Guidance::kField &&
        std::ranges::find(layout_.guides(), place) == layout_.guides().end()) {
      orders_.edit(place).path = {};
    }
  }
  const uint32_t quarry = units_.orders[walkers_[0]].quarry;
  replaceProblem(layout_.build(
      {walkers_.span(), kin_.span(), others_.span(), state_.fields[number].get(), destinationOf(walkers_[0]),
       quarry != kNoUnit ? std::optional(units_.bodies[quarry].radius) : std::nullopt,
       quarry != kNoUnit ? units_.cellsOf(quarry, map_.plain().layout()) : kNoCells}));
  steps -= layout_.takeSteps();
  state_.solving = number;
  return state_.problem && (march_ || (march_ = tryMake<FastMarch>())) && march_->start(*state_.problem);
}

bool Router::renewFields(bool firstRoutes, int64_t& steps) {
  const auto isWanted = [&](const FieldPlan& plan) {
    return firstRoutes ? plan.awaited
                       : plan.key != 0 && !plan.awaited && (plan.stale || plan.dueTick <= tick_);
  };
  // Each crowd gets one turn at most.
  for (uint32_t turns = 0; steps > 0 && turns < kMostFields; ++turns) {
    if (state_.solving == kNoField) {
      const auto number = static_cast<uint8_t>(state_.fieldInTurn);
      if (isWanted(state_.plans[number]) && !startField(number, steps)) return false;
      if (state_.plans[number].guided && steps <= 0) return true;
      state_.fieldInTurn = (number + 1) % kMostFields;
      if (state_.solving == kNoField) continue;
    }
    // A solve that holds up an awaited one is paid for as that is.
    if (firstRoutes ? std::ranges::none_of(state_.plans, isWanted) : state_.plans[state_.solving].awaited)
      return true;
    const int64_t before = steps;
    if (!march_->advance(steps)) return false;
    state_.solveSpent += before - steps;
    if (!march_->finished()) return true;
    state_.plans[state_.solving].awaited = false;
    replaceField(state_.solving, march_->takeField());
    endSolve();
  }
  return true;
}

}  // namespace gs
