#include "world/routes/path_planner.hpp"

#include "world/fight/targeting.hpp"
#include "world/routes/rings.hpp"
#include "world/routes/walking_lines.hpp"

namespace gs {
namespace {

// Cells. A shorter range reaches over no thick wall, so a path to the goal itself serves, and jump search
// finds it.
constexpr float kShortRange = 1.5F;
// Cells. It keeps an end inside its range, whatever rounding does on the way there.
constexpr float kRangeMargin = 0.01F;

// Of the goal, in the coordinates of a Collider with this shift.
Box boxOf(const PathQuestion& question, Vec2 shift) {
  if (question.building.empty()) return {question.goal - shift, question.goal - shift};
  const Vec2 half{0.5F, 0.5F};
  return {centreOf(question.building.min) - half - shift, centreOf(question.building.max) + half - shift};
}

// No end is farther from the goal.
float rangeOf(const PathQuestion& question) {
  const Box box = boxOf(question, question.goal);
  return question.farthest + length({std::max(-box.min.x, box.max.x), std::max(-box.min.y, box.max.y)});
}

}  // namespace

void PathPlanner::start(const PathQuestion& question) {
  question_ = question;
  answer_.found = answer_.diverted = answer_.hindered = false;
  answer_.waypoints.clear();
  const Vec2 shift = Collider::shiftFor(Collider::sizeFor(question.radius));
  start_ = question.start - shift;
  goal_ = question.goal - shift;
  goalCell_ = plain().layout().bounds().nearestTo(cellOf(goal_));
  end_.reset();
  nearest_.reset();
  ring_ = 0;
  complete_ = true;
  stage_ = Stage::kBegin;
}

bool PathPlanner::advance(int64_t& steps) {
  steps_ = steps;
  while (steps_ > 0 && !finished() && complete_) {
    const bool done = stage_ == Stage::kBegin         ? begin()
                      : stage_ == Stage::kFindRange   ? scanForRange()
                      : stage_ == Stage::kFindNearest ? scanForNearest()
                                                      : search();
    complete_ &= done;
  }
  steps = steps_;
  return complete_;
}

// Its layer has been made by now.
Collider PathPlanner::colliderOn(Ground& ground) const {
  return {ground, question_.radius, false, ground.walkable(Collider::sizeFor(question_.radius))};
}

bool PathPlanner::planOn(Ground& ground, Cell from) {
  ground_ = &ground;
  from_ = from;
  followedExits_ = false;
  layer_ = ground.walkable(Collider::sizeFor(question_.radius));
  regions_ = layer_ != nullptr ? layer_->regions(Diagonals::kNoCorners) : nullptr;
  return regions_ != nullptr;
}

bool PathPlanner::reaches(Cell cell) {
  if (!layer_->isOpen(cell)) return false;
  if (regions_->regionOf(cell) == regions_->regionOf(from_)) return true;
  const size_t exits = ground_->links().all().size() + regions_->exitCount();
  if (exits == 0) return false;
  if (!std::exchange(followedExits_, true)) {
    steps_ -= static_cast<int64_t>(exits) / steps::kLinksPerStep;
    complete_ &= reach_.from(from_, *layer_, Diagonals::kNoCorners, ground_->links());
  }
  return complete_ && reach_.contains(cell);
}

bool PathPlanner::begin() {
  steps_ -= steps::kStartSearch;
  if (!planOn(plain(), cellOf(start_))) return false;
  if (!layer_->isOpen(from_)) {
    stage_ = Stage::kFinished;
    return true;
  }
  answer_.diverted = !reaches(goalCell_);
  if (!answer_.diverted && question_.nearest == 0 &&
      question_.farthest <= (plain().bars().any() ? 0 : kShortRange))
    return headFor(goalCell_);
  stage_ = question_.farthest > 0 ? Stage::kFindRange : Stage::kFindNearest;
  return stage_ != Stage::kFindRange || tryAroundObstacles();
}

// Goes on with the obstacles as walls, unless the body is shut in among them.
bool PathPlanner::tryAroundObstacles() {
  Ground& obstructed = map_.forBody(question_.radius, question_.mover);
  if (&obstructed == &plain()) return true;
  if (!planOn(obstructed, from_)) return false;
  std::optional<Cell> exit;
  steps_ -= forRim(colliderOn(plain()), colliderOn(obstructed), start_, [&](Cell cell) {
    if (!exit || lengthSquared(centreOf(cell) - start_) < lengthSquared(centreOf(*exit) - start_))
      exit = cell;
  });
  answer_.hindered = !exit;
  return exit ? planOn(obstructed, *exit) : planOn(plain(), from_);
}

// The centre of the cell or, failing that, the place in it that is nearest to the goal, or farthest.
std::optional<Vec2> PathPlanner::spotInRange(Cell cell) {
  const Collider collider = colliderOn(plain());
  const Box goal = boxOf(question_, collider.shift());
  const auto isInRange = [&](Vec2 spot) {
    const float distance = length(spot - goal.nearestTo(spot));
    if (distance > question_.farthest - std::min(kRangeMargin, question_.farthest / 8) ||
        (question_.nearest > 0 && distance < question_.nearest + kRangeMargin)) {
      return false;
    }
    if (!question_.needsSight) return true;
    steps_ -= static_cast<int64_t>(distance) / steps::kLineCellsPerStep + 1;
    return sees(collider.ground().map(), spot + collider.shift(), question_.goal, kNoCells,
                question_.building);
  };
  const Vec2 centre = centreOf(cell);
  if (isInRange(centre)) return centre;
  const Vec2 nearest = goal.nearestTo(centre);
  const bool isTooNear = length(centre - nearest) < question_.nearest + kRangeMargin;
  const Vec2 spot = collider.spotNear(cell, isTooNear ? centre + (centre - nearest) * 4 : nearest);
  return isInRange(spot) ? std::optional(spot) : std::nullopt;
}

// Makes sure that the search will find an end, or it would flood all that the body can reach.
bool PathPlanner::scanForRange() {
  const CellBox bounds = ground_->layout().bounds();
  bool found = false;
  const int64_t cells = forRing(goalCell_, ring_, bounds,
                                [&](Cell cell) { found = found || (reaches(cell) && accepts(cell)); });
  steps_ -= 1 + cells / steps::kProbedCellsPerStep;
  if (found) return startSearch(goalCell_, true);
  if (static_cast<float>(ring_++) < rangeOf(question_) + 1 && ring_ <= std::max(bounds.max.x, bounds.max.y))
    return true;
  ring_ = 0;
  answer_.hindered = ground_ != &plain();
  if (!answer_.hindered) stage_ = Stage::kFindNearest;
  return planOn(plain(), cellOf(start_));
}

bool PathPlanner::scanForNearest() {
  const CellBox bounds = ground_->layout().bounds();
  const auto distanceTo = [&](Cell cell) { return length(centreOf(cell) - goal_); };
  const int64_t cells = forRing(goalCell_, ring_, bounds, [&](Cell cell) {
    if (reaches(cell) && (!nearest_ || distanceTo(cell) < distanceTo(*nearest_))) nearest_ = cell;
  });
  steps_ -= 1 + cells / steps::kProbedCellsPerStep;
  // A large body that cannot stand right on its goal stands anywhere that covers it.
  const bool mayCover = question_.farthest == 0 && !layer_->isOpen(goalCell_);
  const int32_t lastRing = question_.partial ? std::max(bounds.max.x, bounds.max.y)
                           : mayCover        ? Collider::sizeFor(question_.radius) / 2
                                             : 0;
  if (ring_++ < lastRing && !(nearest_ && distanceTo(*nearest_) <= static_cast<float>(ring_) - 0.5F))
    return true;
  if (nearest_ && answer_.diverted) return headFor(*nearest_);
  stage_ = Stage::kFinished;
  return true;
}

bool PathPlanner::headFor(Cell end) {
  end_ = colliderOn(plain()).spotNear(end, goal_);
  if (!tryAroundObstacles()) return false;
  if (ground_ == &plain()) return startSearch(end, false);
  std::optional<Cell> entry;
  const auto detour = [&](Cell cell) {
    return 2 * length(centreOf(cell) - *end_) + length(centreOf(cell) - start_);
  };
  const int64_t spent = forRim(colliderOn(plain()), colliderOn(*ground_), *end_, [&](Cell cell) {
    if (reaches(cell) && (!entry || detour(cell) < detour(*entry))) entry = cell;
  });
  steps_ -= spent;
  answer_.hindered = !entry;
  return (entry || planOn(plain(), cellOf(start_))) && startSearch(entry.value_or(end), false);
}

bool PathPlanner::startSearch(Cell end, bool ranged) {
  if (!ranged && ground_->isPlain(Collider::sizeFor(question_.radius))) {
    stage_ = Stage::kJump;
    return jumpSearch_.start(ground_->layout(), true, from_, end, workspace_.open, scanMemory_);
  }
  stage_ = Stage::kAStar;
  // The range is between cells' centres, and each point may be at the corner of its cell.
  const float slack = length(centreOf(end) - goal_) + std::numbers::sqrt2_v<float> / 2;
  const PathRequest request{.start = from_,
                            .goals = {&end, 1},
                            .mover = {Diagonals::kNoCorners},
                            .within = ranged ? rangeOf(question_) + slack : -1,
                            .endTest = this};
  return destination_.assign(*ground_, request) && aStar_.start(*ground_, request, destination_, nullptr);
}

bool PathPlanner::search() {
  SearchOutcome outcome = SearchOutcome::kPaused;
  if (stage_ == Stage::kJump) {
    outcome = jumpSearch_.run(*layer_, workspace_.open, scanMemory_, steps_);
    if (outcome == SearchOutcome::kArrived && !jumpSearch_.trace(ground_->cost(from_), path_)) return false;
    path_.links.clear();
  } else {
    // Tests of sight are charged as they are made, so a sighted search stops to look at what is left each
    // time.
    const auto allowed =
        static_cast<uint32_t>(question_.needsSight ? 1 : std::min<int64_t>(steps_, UINT32_MAX));
    uint32_t left = allowed;
    outcome = aStar_.run(*layer_, left);
    steps_ -= allowed - left;
    if (outcome == SearchOutcome::kArrived && !aStar_.trace(*layer_, aStar_.latest(), path_)) return false;
  }
  if (outcome == SearchOutcome::kPaused) return true;
  stage_ = Stage::kFinished;
  return outcome == SearchOutcome::kArrived ? finish() : outcome == SearchOutcome::kExhausted;
}

bool PathPlanner::finish() {
  const Collider collider = colliderOn(*ground_);
  WalkingLines lines(collider, ground_->costSummary().uniform);
  lines.cellsVisited = static_cast<int64_t>(2 * path_.cells.size());
  Buffer<Waypoint>& points = answer_.waypoints;
  if (!straighten(*ground_, lines, path_, costsSoFar_) || !points.reserve(path_.cells.size() + 1))
    return false;
  for (const Cell cell : path_.cells) points.pushReserved({centreOf(cell)});
  for (const uint32_t link : path_.links) points[link + 1].byLink = true;

  // The search joins cells' centres, but the walk is from one point to another.
  const auto skips = [&](Vec2 from, Vec2 corner, Vec2 to) {
    if (!collider.isOpen(cellOf(from)) || !collider.isOpen(cellOf(to))) return false;
    const std::optional<float> direct = lines.walk(from, to);
    return direct && (ground_->costSummary().uniform ||
                      *direct <= (lines.walk(from, corner).value_or(0) + lines.walk(corner, to).value_or(0)) *
                                     tuning::kSameCost);
  };
  const Vec2 end = end_ ? *end_ : spotInRange(path_.cells.back()).value_or(points.back().point);
  if (const size_t count = points.size();
      count > 1 && !points.back().byLink && skips(points[count - 2].point, points.back().point, end))
    points.pop();
  points.pushReserved({end});
  if (!points[1].byLink && skips(start_, points[0].point, points[1].point)) {
    std::copy(points.begin() + 1, points.end(), points.begin());
    points.pop();
  }

  const Collider unobstructed = colliderOn(plain());
  WalkingLines plainLines(unobstructed, false);
  for (size_t i = points.size() - 1; i > 0; --i) {
    const Vec2 from = points[i - 1].point;
    const Vec2 to = points[i].point;
    float cost = length(to - from) * unobstructed.costAt(cellOf(to));
    if (points[i].byLink) {
      cost = unobstructed.costOfLink(cellOf(from), cellOf(to)).value_or(0);
    } else if (!plain().costSummary().uniform) {
      cost = plainLines.walk(from, to).value_or(cost);
    }
    points[i - 1].wayLeft = points[i].wayLeft + cost;
  }
  steps_ -= (lines.cellsVisited + plainLines.cellsVisited) / steps::kLineCellsPerStep;
  answer_.found = true;
  answer_.end = end + collider.shift();
  return true;
}

}  // namespace gs
