#include "path/destination.hpp"

#include "grid/sight.hpp"
#include "path/temporary_walls.hpp"

namespace gs {
namespace {

bool isWithin(Cell offset, double range, Metric metric) {
  const int32_t dx = std::abs(offset.x);
  const int32_t dy = std::abs(offset.y);
  if (metric == Metric::kManhattan) return dx + dy <= range;
  if (metric == Metric::kChebyshev) return std::max(dx, dy) <= range;
  // The root, not the squared range: a range of √13 has to include (2, 3).
  return __builtin_sqrt(dx * dx + dy * dy) <= range;
}

}  // namespace

bool Destination::assign(const Ground& ground, const PathRequest& request) {
  ground_ = &ground;
  within_ = std::min(request.within, 2.0 * kMaxSide);
  metric_ = request.metric;
  size_ = request.mover.size;
  lineOfSight_ = request.lineOfSight;
  endTest_ = request.endTest;
  settled_ = false;
  return goals_.assign(request.goals) && noStop_.assign(request.mover.noStop);
}

bool Destination::mayStopAt(Cell cell) const { return !noStop_.anyIn(footprint(cell, size_)); }

bool Destination::meets(Cell cell, Cell target) const {
  if (!hasRange()) return cell == target;
  const Cell nearest = footprint(cell, size_).nearestTo(target);
  const Lattice lattice = ground_->lattice();
  return (lattice.isHex() ? lattice.hexDistance(nearest, target) <= within_
                          : isWithin(nearest - target, within_, metric_)) &&
         (!lineOfSight_ || hasLineOfSight(ground_->map(), target, nearest)) &&
         (endTest_ == nullptr || endTest_->accepts(cell));
}

int32_t Destination::goalMetAt(Cell cell) const {
  const CellSet& all = targets();
  const CellBox near = footprint(cell, hasRange() ? size_ : 1).grown(wholeRange(), wholeRange());
  int32_t lowest = -1;
  for (size_t place = all.nextIn(near, 0); place < all.size(); place = all.nextIn(near, place + 1)) {
    if ((lowest < 0 || all.number(place) < lowest) && meets(cell, all.cell(place)))
      lowest = all.number(place);
  }
  return lowest >= 0 && mayStopAt(cell) ? lowest : -1;
}

bool Destination::anyEndIn(Reach& reach) const {
  for (size_t place = 0; place < goals_.size(); ++place) {
    const Cell goal = goals_.cell(place);
    const auto isEnd = [&](Cell cell) {
      return reach.contains(cell) && mayStopAt(cell) && meets(cell, goal);
    };
    if (isEnd(goal)) return true;
    const CellBox near = core(goal).grown(wholeRange(), wholeRange()).clippedTo(ground_->layout().bounds());
    for (int32_t y = near.min.y; y <= near.max.y; ++y) {
      for (int32_t x = near.min.x; x <= near.max.x; ++x) {
        if (isEnd({x, y})) return true;
      }
    }
  }
  return false;
}

PathReason Destination::failure(const Walkable& walkable) const {
  if (within_ >= 0) return PathReason::kNoRoute;
  for (size_t place = 0; place < goals_.size(); ++place) {
    if (walkable.isOpen(goals_.cell(place)) && mayStopAt(goals_.cell(place))) return PathReason::kNoRoute;
  }
  return PathReason::kGoalBlocked;
}

CellBox Destination::bounds() const {
  CellBox box = core(targets().cell(0));
  for (size_t place = 1; place < targets().size(); ++place) box = box.joinedWith(core(targets().cell(place)));
  return box.grown(wholeRange(), wholeRange());
}

// Looks at growing squares around every goal, until none can hold a cell as near as the nearest so far.
class Destination::NearestScan {
 public:
  NearestScan(Destination& destination, Reach* reach, const Labels* flooded)
      : destination_(destination), reach_(reach), flooded_(flooded), layout_(destination.ground_->layout()) {}

  bool run() {
    destination_.settled_ = true;
    destination_.nearest_.clear();
    for (int32_t ring = 0; ring < std::max(layout_.width, layout_.height) && ring * ring <= nearest_;
         ++ring) {
      for (size_t place = 0; place < destination_.goals_.size(); ++place) {
        const CellBox square = CellBox::of(destination_.goals_.cell(place)).grown(ring, ring);
        scan({square.min, {square.max.x, square.min.y}}, place);
        if (ring == 0) continue;
        scan({{square.min.x, square.max.y}, square.max}, place);
        scan({{square.min.x, square.min.y + 1}, {square.min.x, square.max.y - 1}}, place);
        scan({{square.max.x, square.min.y + 1}, {square.max.x, square.max.y - 1}}, place);
      }
    }
    destination_.nearest_.sort();
    return complete_;
  }

 private:
  void scan(const CellBox& side, size_t goalPlace) {
    const Cell goal = destination_.goals_.cell(goalPlace);
    const CellBox box = side.clippedTo(layout_.bounds());
    if (box.min.x > box.max.x) return;
    for (int32_t y = box.min.y; y <= box.max.y; ++y) {
      for (int32_t x = box.min.x; x <= box.max.x; ++x) {
        const int32_t squared = squaredDistance({x, y}, goal);
        if (squared > nearest_ || !isReachable({x, y}) || !destination_.mayStopAt({x, y})) continue;
        if (squared < nearest_) destination_.nearest_.clear();
        nearest_ = squared;
        complete_ = destination_.nearest_.add({x, y}, destination_.goals_.number(goalPlace)) && complete_;
      }
    }
  }

  int32_t squaredDistance(Cell from, Cell to) const {
    const Lattice lattice = destination_.ground_->lattice();
    const Cell offset = lattice.isHex() ? Cell{lattice.hexDistance(from, to), 0} : to - from;
    return offset.x * offset.x + offset.y * offset.y;
  }

  bool isReachable(Cell cell) const {
    return reach_ != nullptr ? reach_->contains(cell)
                             : Labels::isReached(flooded_->get(layout_.indexOf(cell)));
  }

  Destination& destination_;
  Reach* reach_;
  const Labels* flooded_;
  CellLayout layout_;
  int32_t nearest_ = INT32_MAX;  // squared
  bool complete_ = true;
};

bool Destination::settleForNearest(Reach& reach) { return NearestScan(*this, &reach, nullptr).run(); }

bool Destination::settleForNearest(const Labels& flooded) {
  return NearestScan(*this, nullptr, &flooded).run();
}

}  // namespace gs
