#include "world/crowd/movement.hpp"

#include "world/crowd/avoidance.hpp"

namespace gs {
namespace {

// Enough for the average walker.
int32_t countSubsteps(const Census& census) {
  return census.anyMayMeet
             ? std::clamp(static_cast<int32_t>(std::ceil(census.meanStep / tuning::kLongestStep)), 1,
                          tuning::kMostSubsteps)
             : 1;
}

// As long as the average walker can do with.
uint32_t choosePeriod(const Census& census, float seconds) {
  uint32_t period = census.anyMayMeet ? tuning::kLongestPeriod : 1;
  const auto isTooLong = [&](float ticks) {
    return census.meanStep * ticks > tuning::kLongestStep || seconds * ticks > tuning::kLongestCoast;
  };
  while (period > 1 && isTooLong(static_cast<float>(period))) period /= 2;
  return period;
}

}  // namespace

bool Movement::followOrders(const Substep& substep, Profile& profile) {
  const bool fits = agents_.forBatches([&](std::span<Steering> batch) {
    if (!neighbours_.list(agents_, batch, substep.pace.seconds)) return false;
    profile.end(Phase::kNeighbours);
    for (const Steering& own : batch) {
      touchAll(units_.bodies[own.place]);
      touchAll(units_.motions[own.place]);
      touchAll(units_.orders[own.place]);
      touch(&units_.trackings[own.place].target);
      for (const uint32_t slot : agents_.contactsOf(own)) touch(&agents_.all[slot]);
    }
    for (Steering& own : batch) Walker(substep, own.place, &own).run();
    profile.end(Phase::kOrders);
    return true;
  });
  if (!fits) return false;
  for (uint32_t place = 0; place < units_.places(); ++place) {
    const bool isAgent = substep.census.anyMayMeet && agents_.slots[place] != kNoUnit;
    if (!isAgent && units_.bodies[place].moves()) Walker(substep, place, nullptr).run();
  }
  profile.end(Phase::kOrders);
  return true;
}

bool Movement::steer(const Pace& pace, Profile& profile) {
  if (!contacts_.start(agents_)) return false;
  const bool fits = agents_.forBatches([&](std::span<Steering> batch) {
    profile.end(Phase::kContacts);
    chooseVelocities(agents_, batch, pace.seconds);
    profile.end(Phase::kVelocities);
    return contacts_.add(grid_, agents_, batch, units_, pace);
  });
  if (!fits) return false;
  contacts_.solve();
  agents_.forBatches([&](std::span<Steering> batch) {
    contacts_.moveUnits(grid_, agents_, batch, units_, courses_.data(), pace);
    return true;
  });
  profile.end(Phase::kContacts);
  return true;
}

bool Movement::run(const Census& census, const Motion* start, uint64_t tick, float seconds,
                   Profile& profile) {
  const uint32_t places = units_.places();
  const size_t room = units_.bodies.capacity();
  if (!reports_.reserve(room) || !reports_.assign(places, Report::kNone) || !courses_.reserve(room) ||
      !courses_.assign(places, {})) {
    return false;
  }
  const bool hasCrowd = census.anyMayMeet;
  const int32_t substeps = countSubsteps(census);
  const Pace pace{.seconds = seconds / static_cast<float>(substeps),
                  .allowsCoasting = hasCrowd && substeps == 1 && seconds <= tuning::kLongestCoast,
                  .period = choosePeriod(census, seconds),
                  .tick = tick};
  agents_.steering.clear();
  if (hasCrowd && (!gatherings_.count(grid_, units_, census) || !sieges_.count(units_, census))) return false;
  Substep substep{grid_,
                  units_,
                  census,
                  start,
                  orders_,
                  extras_,
                  router_,
                  agents_,
                  gatherings_,
                  sieges_,
                  reports_.data(),
                  courses_.data(),
                  pace,
                  0,
                  kMostStrides / substeps,
                  substeps == tuning::kMostSubsteps};

  for (int32_t done = 1; done <= substeps; ++done) {
    substep.secondsAtEnd = pace.seconds * static_cast<float>(done);
    if (hasCrowd && !neighbours_.sort(grid_, units_, census, pace, agents_, courses_.data())) return false;
    profile.end(Phase::kNeighbours);
    if (!followOrders(substep, profile) || (hasCrowd && !steer(pace, profile))) return false;
  }
  return true;
}

}  // namespace gs
