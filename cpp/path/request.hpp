// What a search is asked and what it answers. docs/paths.md gives each option's meaning.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "core/buffer.hpp"
#include "grid/cell.hpp"
#include "grid/moves.hpp"

namespace gs {

enum class Algorithm : int32_t { kAuto, kAStar };
enum class Heuristic : int32_t { kManhattan, kEuclidean, kOctile, kNone, kTightest };
enum class Metric : int32_t { kEuclidean, kManhattan, kChebyshev };

// How something moves.
struct Mover {
  Diagonals diagonals = Diagonals::kNever;
  int32_t size = 1;
  std::span<const Cell> avoid = {};
  std::span<const Cell> noStop = {};
  std::span<const Cell> endsMove = {};
  double diagonalCost = kSqrt2;  // 1 on hexes, which go by Diagonals::kAlways
  uint32_t number = 0;           // in the grid's legend
};

// Judges where a path may end, for a caller whose ranges are finer than cells.
class EndTest {
 public:
  virtual bool accepts(Cell cell) = 0;

 protected:
  ~EndTest() = default;
};

// Every cell is on the grid, and there is at least one goal.
struct PathRequest {
  Cell start;
  std::span<const Cell> goals;
  Mover mover = {};
  Algorithm algorithm = Algorithm::kAuto;
  Heuristic heuristic = Heuristic::kTightest;
  double weight = 1;
  double turnCost = 0;
  double within = -1;  // negative: the goal cell itself
  Metric metric = Metric::kEuclidean;
  bool lineOfSight = false;
  bool partial = false;
  bool anyAngle = false;
  EndTest* endTest = nullptr;  // asked of the cells that are `within` range
};

// Whether equal routes tie as they do on a bare grid, which the searches that skip cells rely on.
inline bool takesPlainSteps(const PathRequest& request) {
  return request.turnCost == 0 && request.mover.endsMove.empty() && request.mover.diagonalCost == kSqrt2;
}

enum class PathStatus : int32_t { kFound, kPartial, kUnreachable };
enum class PathReason : int32_t { kNone, kStartBlocked, kGoalBlocked, kNoRoute };

struct Path {
  PathStatus status = PathStatus::kUnreachable;
  PathReason reason = PathReason::kNone;
  int32_t goalIndex = -1;
  double cost = std::numeric_limits<double>::infinity();
  Buffer<Cell> cells;
  Buffer<uint32_t> links;  // ascending; i is here when the move from cell i to cell i + 1 is a link

  void setUnreachable(PathReason why) {
    status = PathStatus::kUnreachable;
    reason = why;
    goalIndex = -1;
    cost = std::numeric_limits<double>::infinity();
    cells.clear();
    links.clear();
  }
  // For one that was listed from its end, with each link as the place of the cell that it starts in.
  void turnRound() {
    std::reverse(cells.begin(), cells.end());
    std::reverse(links.begin(), links.end());
    for (uint32_t& link : links) link = cells.size() - 1 - link;
  }
};

}  // namespace gs
