#pragma once

#include "grid/reach.hpp"
#include "path/line_search.hpp"
#include "path/taut_string.hpp"

namespace gs {

// Both positions are on the grid, which is of squares.
struct RouteRequest {
  Spot from;
  Spot to;
  double radius = 0;
  uint32_t mover = 0;
  bool partial = false;
};

// Joins two exact positions by straight lines, for a disc.
class RouteFinder : public HeapObject {
 public:
  static constexpr double kLargestRadius = 32;

  Status find(Ground& ground, const RouteRequest& request, Workspace& workspace, Reach& reach);
  // The answer, but for its cells.
  const Path& path() const { return path_; }
  std::span<const Spot> points() const { return points_.span(); }

 private:
  [[nodiscard]] bool joinUp(const DiscLines& lines, Spot start, Spot end);
  [[nodiscard]] bool addStretch(const DiscLines& lines);
  [[nodiscard]] bool addEnds(const DiscLines& lines, Spot from, Spot to, double slack);

  Destination destination_;
  LineSearch search_;
  TautString string_;
  Path path_;
  Buffer<double> costsSoFar_;
  Buffer<Spot> stretch_;
  Buffer<Spot> points_;
};

}  // namespace gs
