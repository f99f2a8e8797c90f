#include "path/destination.hpp"

#include "core/key_table.hpp"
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

// Looks ever farther around every goal, in a quadtree. It remembers which squares hold no cell to end on, so
// that many goals behind the same walls cost little more than one.
class Destination::NearestScan {
 public:
  NearestScan(Destination& destination, Reach* reach, const Labels* flooded)
      : destination_(destination),
        reach_(reach),
        flooded_(flooded),
        layout_(destination.ground_->layout()),
        lattice_(destination.ground_->lattice()) {}

  bool run() {
    destination_.settled_ = true;
    destination_.nearest_.clear();
    if (!holdsEnd_.restart()) return false;
    for (int32_t level = 1; level <= kSideBits + 1 && destination_.nearest_.size() == 0 && complete_;
         ++level) {
      const int32_t radius = 1 << level;
      nearest_ = radius * radius;
      for (size_t place = 0; place < destination_.goals_.size(); ++place) {
        const CellBox near =
            CellBox::of(destination_.goals_.cell(place)).grown(radius, radius).clippedTo(layout_.bounds());
        for (int32_t y = near.min.y & -radius; y <= near.max.y; y += radius) {
          for (int32_t x = near.min.x & -radius; x <= near.max.x; x += radius) scan({x, y}, radius, place);
        }
      }
    }
    destination_.nearest_.sort();
    return complete_;
  }

 private:
  static Cell quarterOf(Cell corner, int32_t side, int32_t quarter) {
    return corner + Cell{quarter % 2 * (side / 2), quarter / 2 * (side / 2)};
  }

  void scan(Cell corner, int32_t side, size_t goalPlace) {
    const int32_t squared = squaredDistance(destination_.goals_.cell(goalPlace), footprint(corner, side));
    if (squared > nearest_ || !holdsEnd(corner, side)) return;
    if (side > 1) {
      for (int32_t quarter = 0; quarter < 4; ++quarter)
        scan(quarterOf(corner, side, quarter), side / 2, goalPlace);
      return;
    }
    if (squared < nearest_) destination_.nearest_.clear();
    nearest_ = squared;
    complete_ = destination_.nearest_.add(corner, destination_.goals_.number(goalPlace)) && complete_;
  }

  bool holdsEnd(Cell corner, int32_t side) {
    constexpr int32_t kLargestScanned = 8;
    const CellBox box = footprint(corner, side).clippedTo(layout_.bounds());
    if (box.empty()) return false;
    const uint64_t key = uint64_t{packCell(corner)} << 32 | side;
    if (const bool* const known = side > 1 ? holdsEnd_.find(key) : nullptr) return *known;
    bool holds = false;
    for (int32_t quarter = 0; quarter < 4 && side > kLargestScanned && !holds; ++quarter)
      holds = holdsEnd(quarterOf(corner, side, quarter), side / 2);
    for (int32_t y = box.min.y; y <= box.max.y && side <= kLargestScanned && !holds; ++y) {
      for (int32_t x = box.min.x; x <= box.max.x && !holds; ++x) holds = isEnd({x, y});
    }
    if (side == 1) return holds;
    bool* const known = holdsEnd_.add(key);
    complete_ = complete_ && known != nullptr;
    return known != nullptr && (*known = holds);
  }

  // To the nearest cell of a box or, on hexes, perhaps a little less.
  int32_t squaredDistance(Cell from, const CellBox& box) const {
    Cell gap = CellBox::of(lattice_.pointOf(from)).gapTo(lattice_.pointsOf(box));
    if (lattice_.isHex()) gap = {Lattice::halfSteps(gap.x, gap.y) / 2, 0};
    return static_cast<int32_t>(
        std::min<int64_t>(int64_t{gap.x} * gap.x + int64_t{gap.y} * gap.y, INT32_MAX));
  }

  bool isEnd(Cell cell) const {
    return (reach_ != nullptr ? reach_->contains(cell)
                              : Labels::isReached(flooded_->get(layout_.indexOf(cell)))) &&
           destination_.mayStopAt(cell);
  }

  Destination& destination_;
  Reach* reach_;
  const Labels* flooded_;
  CellLayout layout_;
  Lattice lattice_;
  KeyTable<bool> holdsEnd_;  // by corner and side
  int32_t nearest_ = 0;      // squared
  bool complete_ = true;
};

bool Destination::settleForNearest(Reach& reach) { return NearestScan(*this, &reach, nullptr).run(); }

bool Destination::settleForNearest(const Labels& flooded) {
  return NearestScan(*this, nullptr, &flooded).run();
}

}  // namespace gs
