// How a Router shares out a tick's budgets.
#include "world/routes/router.hpp"

#include "world/tuning.hpp"

namespace gs {

void Router::adopt(RouterState&& state) {
  state_ = std::move(state);
  needsReplay_ = true;
}

bool Router::followEdits(std::span<const Obstacle> obstacles) {
  before_ = static_cast<const RouterProgress&>(state_);
  obstacles_ = obstacles;
  caughtUp_ = false;
  if (state_.job.unit != kNoUnit && !units_.orders[state_.job.unit].searching) state_.job = {};
  return state_.job.unit == kNoUnit ? catchUp() : map_.paintObstacles();
}

// Brings the search and the solve to where the progress says that they are.
bool Router::replay() {
  if (state_.job.unit != kNoUnit) {
    if (!planner_ && !(planner_ = tryMake<PathPlanner>(map_))) return false;
    int64_t steps = state_.job.spent;
    planner_->start(state_.job.question);
    if (!planner_->advance(steps)) return false;
  }
  if (state_.solving == kNoField) return true;
  int64_t steps = state_.solveSpent;
  return (march_ || (march_ = tryMake<FastMarch>())) && march_->start(*state_.problem) &&
         march_->advance(steps);
}

bool Router::work(uint64_t tick, double tickRate) {
  tick_ = tick;
  tickRate_ = tickRate;
  renewalTicks_ = static_cast<uint64_t>(std::ceil(tickRate * tuning::kFieldRenewal - 1e-3));
  if (!survey() || (std::exchange(needsReplay_, false) && !replay())) return false;
  const RouterSettings& settings = state_.settings;
  const uint32_t rerouteBudget =
      settings.rerouteBudget > 0 ? settings.rerouteBudget : 2048 + 2 * units_.places();
  return serve(true, settings.routeBudget, state_.routeDebt) &&
         serve(false, rerouteBudget, state_.rerouteDebt);
}

// Fields and paths get half each, and whatever the other leaves.
bool Router::serve(bool firstRoutes, uint32_t budget, int64_t& debt) {
  int64_t steps = budget - debt;
  int64_t half = steps - steps / 2;
  steps -= half;
  if (!renewFields(firstRoutes, half)) return false;
  steps += half;
  if (!planPaths(firstRoutes, steps) || !renewFields(firstRoutes, steps)) return false;
  debt = std::max<int64_t>(-steps, 0);
  return true;
}

void Router::replaceField(uint8_t number, std::unique_ptr<CrowdField> field) {
  if ((replacedFields_ >> number & 1) == 0) fieldsBefore_[number] = std::move(state_.fields[number]);
  replacedFields_ |= uint64_t{1} << number;
  state_.fields[number] = std::move(field);
}

void Router::replaceProblem(std::unique_ptr<FieldProblem> problem) {
  if (!problemBefore_) problemBefore_ = std::move(state_.problem);
  state_.problem = std::move(problem);
}

void Router::commit() {
  for (; replacedFields_ != 0; replacedFields_ &= replacedFields_ - 1)
    fieldsBefore_[std::countr_zero(replacedFields_)].reset();
  problemBefore_.reset();
  before_.reset();
  if (state_.solving == kNoField && march_) march_->release();
  map_.commit();
}

void Router::undo() {
  if (!before_) return;
  static_cast<RouterProgress&>(state_) = *before_;
  for (uint32_t number = 0; number < kMostFields; ++number) {
    if ((replacedFields_ >> number & 1) != 0) std::swap(state_.fields[number], fieldsBefore_[number]);
  }
  if (problemBefore_) state_.problem = std::move(*problemBefore_);
  needsReplay_ = true;
  map_.undo();
  commit();
}

void Router::renumber(const uint32_t* moved) {
  if (state_.job.unit == kNoUnit) return;
  state_.job.unit = moved[state_.job.unit];
  if (state_.job.unit == kNoUnit) state_.job = {};
}

}  // namespace gs
