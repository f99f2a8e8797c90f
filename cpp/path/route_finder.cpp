#include "path/route_finder.hpp"

#include <cmath>

namespace gs {
namespace {

// Even a point keeps this far from corners, so that rounding its position cannot put it in a wall.
constexpr double kLeastRim = 1.0 / 256;
// A line may cost this many times as much as a bent way, and still replace it.
constexpr double kStraightness = 1.01;
// The estimate's weight. It cuts the search several times over, and adds about 0.1% to a route.
constexpr double kHaste = 1.03;

Cell cellOf(const Ground& ground, Spot spot) {
  return ground.layout().bounds().nearestTo({static_cast<int32_t>(spot.x), static_cast<int32_t>(spot.y)});
}

// The place of a large body that fits, is nearest to a point and still covers it. Failing that, the point's
// own.
Cell placeNear(const Ground& ground, const Walkable& walkable, Spot point, int32_t size) {
  Cell best = cellOf(ground, point);
  if (walkable.isOpen(best)) return best;
  double nearest = size;
  forCellsIn(CellBox::of(best).grown(size / 2, size / 2).clippedTo(ground.layout().bounds()), [&](Cell cell) {
    const Spot offset = Spot::centreOf(cell) - point;
    if (!walkable.isOpen(cell) || length(offset) >= nearest ||
        std::max(std::abs(offset.x), std::abs(offset.y)) >= size / 2.0) {
      return;
    }
    nearest = length(offset);
    best = cell;
  });
  return best;
}

}  // namespace

Status RouteFinder::find(Ground& ground, const RouteRequest& request) {
  const int32_t size = std::max(static_cast<int32_t>(std::ceil(2 * request.radius)), 1);
  const Spot shift{(size - 1) / 2.0, (size - 1) / 2.0};
  const double radius = request.radius - shift.x;
  const double rim = std::max(radius, kLeastRim);
  const Spot from = request.from - shift;
  const Spot to = request.to - shift;
  points_.clear();
  path_.setUnreachable(PathReason::kStartBlocked);
  Walkable* const walkable = ground.walkable(size);
  if (walkable == nullptr) return Status::kOutOfMemory;
  const Cell goal = placeNear(ground, *walkable, to, size);
  const PathRequest cells{.start = placeNear(ground, *walkable, from, size),
                          .goals = {&goal, 1},
                          .heuristic = Heuristic::kEuclidean,
                          .weight = kHaste};
  if (!walkable->isOpen(cells.start)) return Status::kOk;
  if (!destination_.assign(ground, cells) ||
      !reach_.from(cells.start, *walkable, Diagonals::kNoCorners, ground.links())) {
    return Status::kOutOfMemory;
  }
  const bool arrives = reach_.contains(goal);
  path_.reason = arrives ? PathReason::kNone : destination_.failure(*walkable);
  if (!arrives && !request.partial) return Status::kOk;
  if (!arrives && !destination_.settleForNearest(reach_)) return Status::kOutOfMemory;

  const DiscLines lines(ground, *walkable, size, rim);
  const Spot start = lines.fitSquare(cells.start, from);
  // Nothing beats a clear line on even ground.
  const bool isDirect = arrives && lines.isEven() && ground.links().empty() &&
                        lines.cost(start, lines.fitSquare(goal, lines.fitDisc(goal, to, radius)));
  const std::optional<Cell> last = isDirect ? goal : search_.find(ground, lines, cells, destination_, start);
  if (!last || !(isDirect ? bends_.assign(1, {start, 0, 0, false}) : search_.trace(bends_)))
    return Status::kOutOfMemory;
  const Spot end = lines.fitDisc(*last, to, radius);
  if (!joinUp(lines, lines.fitSquare(*last, end)) || !addEnds(lines, from, end, rim - radius))
    return Status::kOutOfMemory;
  for (Spot& point : points_) point = point == from ? request.from : point == to ? request.to : point + shift;
  path_.status = arrives ? PathStatus::kFound : PathStatus::kPartial;
  return Status::kOk;
}

// Adds a point to the stretch, in place of those before it that a line can do without.
bool RouteFinder::skipTo(const DiscLines& lines, const LineSearch::Bend& bend) {
  for (; stretch_.size() > 1; stretch_.pop(), costsSoFar_.pop()) {
    const size_t earlier = stretch_.size() - 2;
    const std::optional<double> cost = lines.cost(stretch_[earlier], bend.spot);
    if (!cost || *cost > (bend.cost - costsSoFar_[earlier]) * kStraightness) break;
  }
  return stretch_.push(bend.spot) && costsSoFar_.push(bend.cost);
}

// Turns the bends into points, a stretch from link to link at a time.
bool RouteFinder::joinUp(const DiscLines& lines, Spot end) {
  const Spot start = bends_.back().spot;
  path_.cost = 0;
  stretch_.clear();
  costsSoFar_.clear();
  while (!bends_.empty()) {
    const LineSearch::Bend bend = bends_.pop();
    if (bend.byLink) {
      path_.cost += bend.cost - costsSoFar_.back();
      if (!addStretch(lines) || !path_.links.push(points_.size() - 1)) return false;
    }
    if (!skipTo(lines, bend)) return false;
  }
  if (!stretch_.push(end) || !addStretch(lines)) return false;
  const std::optional<double> direct = points_.size() > 2 ? lines.cost(start, end) : std::nullopt;
  if (!direct || *direct > path_.cost * kStraightness) return true;
  path_.cost = *direct;
  path_.links.clear();
  points_.resizeReserved(2);
  points_[1] = end;
  return true;
}

bool RouteFinder::addStretch(const DiscLines& lines) {
  if (!string_.pull(lines, stretch_) || !points_.reserveMore(stretch_.size())) return false;
  points_.pushReserved(stretch_[0]);
  for (const Spot point : stretch_) {
    if (point == points_.back()) continue;
    path_.cost += lines.cost(points_.back(), point).value_or(0);
    points_.pushReserved(point);
  }
  stretch_.clear();
  costsSoFar_.clear();
  return true;
}

// The lines keep a square clear, which may not fit at the very ends. Within `slack` of one, they may start
// there.
bool RouteFinder::addEnds(const DiscLines& lines, Spot from, Spot to, double slack) {
  if (!points_.reserveMore(2)) return false;
  // Adds an end after the last point, and says whether that is one more.
  const auto finishAt = [&](Spot end, bool isByLink) {
    const Spot offset = end - points_.back();
    if (offset == Spot{}) return false;
    const size_t count = points_.size();
    const bool replaces = count > 1 && !isByLink &&
                          std::max(std::abs(offset.x), std::abs(offset.y)) <= slack + DiscLines::kHair;
    const Spot last = points_.back();
    const auto price = [&](Spot spot) { return *lines.cost(points_[count - 2], spot, true); };
    path_.cost += replaces ? price(end) - price(last)
                           : length(offset) * lines.ground().cost(cellOf(lines.ground(), last));
    replaces ? void(points_.back() = end) : points_.pushReserved(end);
    return !replaces;
  };
  finishAt(to, !path_.links.empty() && path_.links.back() + 2 == points_.size());
  std::ranges::reverse(points_);
  const bool isLonger = finishAt(from, !path_.links.empty() && path_.links[0] == 0);
  std::ranges::reverse(points_);
  for (uint32_t& link : path_.links) link += uint32_t{isLonger};
  return true;
}

}  // namespace gs
