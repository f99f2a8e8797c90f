#pragma once

#include "grid/ground.hpp"
#include "grid/reach.hpp"
#include "path/cell_set.hpp"
#include "path/labels.hpp"
#include "path/request.hpp"

namespace gs {

// The cells at which a path may end: the goals, or those within range of one, less `noStop`.
class Destination {
 public:
  [[nodiscard]] bool assign(const Ground& ground, const PathRequest& request);

  // The lowest index of a goal that is met by ending here, or -1.
  int32_t goalMetAt(Cell cell) const;
  bool anyEndIn(Reach& reach) const;
  // Why no end can be reached.
  PathReason failure(const Walkable& walkable) const;

  // For a partial path: makes the ends those reachable cells that are nearest a goal. There may be none.
  // False when out of memory.
  [[nodiscard]] bool settleForNearest(Reach& reach);
  [[nodiscard]] bool settleForNearest(const Labels& flooded);

  // The cells to head for. Each end lies within range() of what a mover there covers of its box.
  const CellSet& targets() const { return settled_ ? nearest_ : goals_; }
  bool hasRange() const { return !settled_ && within_ >= 0; }
  bool isOneCell() const { return targets().size() == 1 && !hasRange(); }
  double range() const { return hasRange() ? within_ : 0; }
  Metric metric() const { return metric_; }
  // The top-left cells of movers that are at no distance from a target.
  CellBox core(Cell target) const { return CellBox::of(target).grown(hasRange() ? size_ - 1 : 0, 0); }
  // Holds every end.
  CellBox bounds() const;

 private:
  class NearestScan;

  int32_t wholeRange() const { return static_cast<int32_t>(range()); }
  bool mayStopAt(Cell cell) const;
  bool meets(Cell cell, Cell target) const;

  const Ground* ground_ = nullptr;
  CellSet goals_;
  CellSet noStop_;
  CellSet nearest_;
  EndTest* endTest_ = nullptr;
  double within_ = -1;
  Metric metric_ = Metric::kEuclidean;
  int32_t size_ = 1;
  bool lineOfSight_ = false;
  bool settled_ = false;
};

}  // namespace gs
