#include "world/routes/path_planner.hpp"

#include "world/routes/rings.hpp"
#include "world/routes/walking_lines.hpp"

namespace gs {
namespace {

// Cells. A shorter range reaches over no wall, so a path to the goal itself serves, and jump search finds it.
constexpr float kShortRange = 1.5F;
// Cells. It keeps an end inside its range, whatever rounding does on the way there.
constexpr float kRangeMargin = 0.01F;

}  // namespace

void PathPlanner::start(const PathQuestion& question) {
  question_ = question;
  answer_.found = answer_.diverted = answer_.hindered = false;
  answer_.waypoints.clear();
  const Vec2 shift = Collider::shiftFor(Collider::sizeFor(question.radius));
  start_ = question.start - shift;
  goal_ = question.goal - shift;
  goalCell_ = map_.plain().layout().bounds().nearestTo(cellOf(goal_));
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
Collider PathPlanner::colliderOn(Grid& grid) const {
  return {grid, question_.radius, false, grid.walkable(Collider::sizeFor(question_.radius))};
}

bool PathPlanner::planOn(Grid& grid, Cell from) {
  grid_ = &grid;
  from_ = from;
  followedLinks_ = false;
  layer_ = grid.walkable(Collider::sizeFor(question_.radius));
  regions_ = layer_ != nullptr ? layer_->regions(Diagonals::kNoCorners) : nullptr;
  return regions_ != nullptr;
}

bool PathPlanner::reaches(Cell cell) {
  if (!layer_->isOpen(cell)) return false;
  if (regions_->regionOf(cell) == regions_->regionOf(from_)) return true;
  if (grid_->links().empty()) return false;
  if (!std::exchange(followedLinks_, true)) {
    steps_ -= static_cast<int64_t>(grid_->links().all().size()) / steps::kLinksPerStep;
    complete_ &= reach_.from(from_, *layer_, Diagonals::kNoCorners, grid_->links());
  }
  return complete_ && reach_.contains(cell);
}

bool PathPlanner::begin() {
  steps_ -= steps::kStartSearch;
  if (!planOn(map_.plain(), cellOf(start_))) return false;
  if (!layer_->isOpen(from_)) {
    stage_ = Stage::kFinished;
    return true;
  }
  answer_.diverted = !reaches(goalCell_);
  if (!answer_.diverted && question_.nearest == 0 && question_.farthest <= kShortRange)
    return headFor(goalCell_);
  stage_ = question_.farthest > 0 ? Stage::kFindRange : Stage::kFindNearest;
  return stage_ != Stage::kFindRange || tryAroundObstacles();
}

// Goes on with the obstacles as walls, unless the body is shut in among them.
bool PathPlanner::tryAroundObstacles() {
  Grid& obstructed = map_.forBody(question_.radius);
  if (&obstructed == &map_.plain()) return true;
  if (!planOn(obstructed, from_)) return false;
  std::optional<Cell> exit;
  steps_ -= forRim(colliderOn(map_.plain()), colliderOn(obstructed), start_, [&](Cell cell) {
    if (!exit || lengthSquared(centreOf(cell) - start_) < lengthSquared(centreOf(*exit) - start_))
      exit = cell;
  });
  answer_.hindered = !exit;
  return exit ? planOn(obstructed, *exit) : planOn(map_.plain(), from_);
}

// The centre of the cell or, failing that, the place in it that is nearest to the goal, or farthest.
std::optional<Vec2> PathPlanner::spotInRange(Cell cell) {
  const Collider collider = colliderOn(map_.plain());
  const auto isInRange = [&](Vec2 spot) {
    const float distance = length(spot - goal_);
    if (distance > question_.farthest - std::min(kRangeMargin, question_.farthest / 8) ||
        (question_.nearest > 0 && distance < question_.nearest + kRangeMargin)) {
      return false;
    }
    if (!question_.needsSight) return true;
    steps_ -= static_cast<int64_t>(distance) / steps::kLineCellsPerStep + 1;
    return sees(collider.grid(), spot + collider.shift(), question_.goal);
  };
  const Vec2 centre = centreOf(cell);
  if (isInRange(centre)) return centre;
  const bool isTooNear = length(centre - goal_) < question_.nearest + kRangeMargin;
  const Vec2 spot = collider.spotNear(cell, isTooNear ? centre + (centre - goal_) * 4 : goal_);
  return isInRange(spot) ? std::optional(spot) : std::nullopt;
}

// Makes sure that the search will find an end, or it would flood all that the body can reach.
bool PathPlanner::scanForRange() {
  const CellBox bounds = grid_->layout().bounds();
  bool found = false;
  const int64_t cells = forRing(goalCell_, ring_, bounds,
                                [&](Cell cell) { found = found || (reaches(cell) && accepts(cell)); });
  steps_ -= 1 + cells / steps::kProbedCellsPerStep;
  if (found) return startSearch(goalCell_, true);
  if (static_cast<float>(ring_++) < question_.farthest + 1 && ring_ <= std::max(bounds.max.x, bounds.max.y))
    return true;
  ring_ = 0;
  answer_.hindered = grid_ != &map_.plain();
  if (!answer_.hindered) stage_ = Stage::kFindNearest;
  return planOn(map_.plain(), cellOf(start_));
}

bool PathPlanner::scanForNearest() {
  const CellBox bounds = grid_->layout().bounds();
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
  end_ = colliderOn(map_.plain()).spotNear(end, goal_);
  if (!tryAroundObstacles()) return false;
  if (grid_ == &map_.plain()) return startSearch(end, false);
  std::optional<Cell> entry;
  const auto detour = [&](Cell cell) {
    return 2 * length(centreOf(cell) - *end_) + length(centreOf(cell) - start_);
  };
  const int64_t spent = forRim(colliderOn(map_.plain()), colliderOn(*grid_), *end_, [&](Cell cell) {
    if (reaches(cell) && (!entry || detour(cell) < detour(*entry))) entry = cell;
  });
  steps_ -= spent;
  answer_.hindered = !entry;
  return (entry || planOn(map_.plain(), cellOf(start_))) && startSearch(entry.value_or(end), false);
}

bool PathPlanner::startSearch(Cell end, bool ranged) {
  if (!ranged && grid_->links().empty() && grid_->costSummary().uniform) {
    stage_ = Stage::kJump;
    return jumpSearch_.start(grid_->layout(), true, from_, end, workspace_.open, scanMemory_);
  }
  stage_ = Stage::kAStar;
  // The range is between cells' centres, and each point may be at the corner of its cell.
  const float slack = length(centreOf(end) - goal_) + std::numbers::sqrt2_v<float> / 2;
  const PathRequest request{.start = from_,
                            .goals = {&end, 1},
                            .mover = {Diagonals::kNoCorners},
                            .within = ranged ? question_.farthest + slack : -1,
                            .endTest = this};
  return destination_.assign(*grid_, request) && aStar_.start(*grid_, request, destination_, nullptr);
}

bool PathPlanner::search() {
  SearchOutcome outcome = SearchOutcome::kPaused;
  if (stage_ == Stage::kJump) {
    outcome = jumpSearch_.run(*layer_, workspace_.open, scanMemory_, steps_);
    if (outcome == SearchOutcome::kArrived && !jumpSearch_.trace(grid_->cost(from_), path_)) return false;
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
  const Collider collider = colliderOn(*grid_);
  WalkingLines lines(collider, grid_->costSummary().uniform);
  lines.cellsVisited = static_cast<int64_t>(2 * path_.cells.size());
  Buffer<Waypoint>& points = answer_.waypoints;
  if (!straighten(*grid_, lines, path_, costsSoFar_) || !points.reserve(path_.cells.size() + 1)) return false;
  for (const Cell cell : path_.cells) points.pushReserved({centreOf(cell)});
  for (const uint32_t link : path_.links) points[link + 1].byLink = true;

  // The search joins cells' centres, but the walk is from one point to another.
  const auto skips = [&](Vec2 from, Vec2 corner, Vec2 to) {
    if (!collider.isOpen(cellOf(from)) || !collider.isOpen(cellOf(to))) return false;
    const std::optional<float> direct = lines.walk(from, to);
    return direct && (grid_->costSummary().uniform ||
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

  const Collider plain = colliderOn(map_.plain());
  WalkingLines plainLines(plain, false);
  for (size_t i = points.size() - 1; i > 0; --i) {
    const Vec2 from = points[i - 1].point;
    const Vec2 to = points[i].point;
    float cost = length(to - from) * plain.costAt(cellOf(to));
    if (points[i].byLink) {
      cost = plain.costOfLink(cellOf(from), cellOf(to)).value_or(0);
    } else if (!map_.plain().costSummary().uniform) {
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
