// A* (Hart, Nilsson and Raphael, 1968) on any grid, a given number of steps at a time.
#pragma once

#include <optional>

#include "path/dead_ends.hpp"
#include "path/estimate.hpp"
#include "path/heading_labels.hpp"
#include "path/workspace.hpp"

namespace gs {

enum class SearchOutcome : int32_t { kPaused, kArrived, kExhausted, kOutOfMemory };

// What A* knows of a cell that it has reached.
struct SearchNode {
  double g;
  double h;
  bool open;
};

class AStar {
 public:
  explicit AStar(Workspace& workspace) : labels_(workspace.labels), open_(workspace.open) {}

  // The grid must not change, nor the workspace be used, until the search is over. False when out of memory.
  [[nodiscard]] bool start(Ground& ground, const PathRequest& request, const Destination& destination,
                           const CellLandmarks* landmarks);
  // Closes up to `steps` cells, and takes those that it closed off `steps`.
  SearchOutcome run(const Walkable& walkable, uint32_t& steps);
  // The cell closed last, which after kArrived is the end.
  Cell latest() const { return latest_; }
  const DeadEnds& deadEnds() const { return deadEnds_; }

  // The cheapest of these cells, which must all be closed.
  Cell cheapestOf(const CellSet& cells) const;
  // Fills in the cells, links and cost of the route to a closed cell. False when out of memory.
  [[nodiscard]] bool trace(const Walkable& walkable, Cell end, Path& path) const;
  std::optional<SearchNode> nodeAt(Cell cell) const;

 private:
  // A label is twice the cost so far, plus 1 while the cell is open. The open list holds packed cells, each
  // with the step that led to it on top.
  void offer(Cell cell, int32_t index, float cellCost, uint64_t label, uint32_t step);
  void offerStep(Cell from, int32_t index, int32_t offset, uint64_t label, uint32_t step);
  void offer(Cell cell, uint64_t label);
  void takeLinks(const Walkable& walkable, Cell cell, uint64_t label);
  uint64_t estimateAt(Cell cell) const;
  bool improves(uint64_t label, uint64_t known) const {
    return label < known && (reopens_ || !Labels::isReached(known) || known % 2 == 1);
  }
  uint64_t unitsOfStep(Cell from, Cell to) const {
    return units_.of(ground_->cost(to) * lengths_[stepNumber(to - from)]);
  }

  // a_star_turns.cpp. With a cost for turning, the steps from a cell pay that cost. Each way into the cell is
  // then a node too, from which going straight on is free.
  static constexpr uint32_t kHeadingNode = 1U << 31;
  static constexpr int kAnyHeading = -1;
  void arrive(Cell cell, uint32_t heading, uint64_t label);
  void stepFrom(Cell cell, uint32_t steps, uint64_t label);
  void goStraightOn(const Walkable& walkable, uint32_t item);
  std::optional<Cell> headingBack(Cell cell, int& heading) const;
  double costOfTurns(const Path& path) const;

  // a_star_trace.cpp
  std::optional<Cell> stepBack(const Walkable& walkable, Cell cell, int& heading) const;
  std::optional<Cell> linkBack(Cell cell, uint64_t label) const;
  bool explains(Cell before, uint64_t moveUnits, uint64_t label) const;

  Labels& labels_;
  OpenList& open_;
  const Ground* ground_ = nullptr;
  const Destination* destination_ = nullptr;
  Diagonals diagonals_ = Diagonals::kNever;
  StepLengths lengths_{};
  const EvenGround* evenGround_ = nullptr;
  Estimate estimate_;
  CostUnits units_;
  CellBox endBounds_;
  Cell start_;
  Cell latest_;
  float cheapest_ = 1;
  bool reopens_ = true;
  // With landmarks it may be faster to search from the goal, which is then `start_`. Every step goes both
  // ways.
  bool goesBack_ = false;
  DeadEnds deadEnds_;
  double turnCost_ = 0;
  uint64_t turnUnits_ = 0;
  HeadingLabels headings_;
};

// The cost of the move from cell `index` of a path of single steps and links to the next one.
double costOfMove(const Ground& ground, const Path& path, uint32_t index, double diagonalCost);

}  // namespace gs
