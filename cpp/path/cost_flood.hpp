// Dijkstra's algorithm, one cell at a time in order of cost.
#pragma once

#include <optional>

#include "path/cost_units.hpp"
#include "path/dead_ends.hpp"
#include "path/workspace.hpp"

namespace gs {

class CostFlood {
 public:
  static constexpr uint32_t kNoStep = 8;

  struct Reached {
    Cell cell;
    uint64_t units;
    uint32_t step;  // the one that led to it, or kNoStep
  };

  CostFlood(Ground& ground, const Walkable& walkable, const Mover& mover, CostUnits units,
            Workspace& workspace)
      : ground_(ground),
        walkable_(walkable),
        steps_(walkable.steps(mover.diagonals)),
        lengths_(stepLengths(mover.diagonalCost)),
        units_(units),
        cheapest_(ground.costSummary().cheapest),
        labels_(workspace.labels),
        open_(workspace.open) {}

  // The source must be open. False when out of memory.
  [[nodiscard]] bool start(Cell source, const DeadEnds& deadEnds);
  // The cheapest cell that has not come up yet.
  std::optional<Reached> next();
  // Where the link starts that led to a cell.
  Cell linkBack(const Reached& reached) const;
  bool ranOutOfMemory() const { return open_.overflowed(); }

 private:
  // A label is twice the cost, plus 1 while the cell is open.
  void offer(Cell cell, uint64_t label, uint32_t step);
  bool isDeadEnd(Cell cell) const { return deadEnds_ != nullptr && deadEnds_->contains(cell); }

  const Ground& ground_;
  const Walkable& walkable_;
  Steps steps_;
  StepLengths lengths_;
  const DeadEnds* deadEnds_ = nullptr;
  CostUnits units_;
  float cheapest_;
  Labels& labels_;
  OpenList& open_;
};

}  // namespace gs
