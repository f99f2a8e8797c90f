// Dijkstra's algorithm, one cell at a time in order of cost.
#pragma once

#include <optional>
#include <span>

#include "path/cost_units.hpp"
#include "path/workspace.hpp"

namespace gs {

class CostFlood {
 public:
  enum class Travel : int32_t { kFromSources, kToSources };

  struct Reached {
    Cell cell;
    uint64_t units;
  };

  CostFlood(Grid& grid, const Walkable& walkable, Diagonals diagonals, CostUnits units, Workspace& workspace)
      : grid_(grid),
        walkable_(walkable),
        legalSteps_(legalStepTable(diagonals)),
        units_(units),
        cheapest_(grid.costSummary().cheapest),
        labels_(workspace.labels),
        open_(workspace.open) {}

  // The sources must be open. False when out of memory.
  [[nodiscard]] bool start(std::span<const Cell> sources, Travel travel);
  // The cheapest cell that has not come up yet.
  std::optional<Reached> next();
  bool ranOutOfMemory() const { return open_.overflowed(); }

 private:
  // A label is twice the cost, plus 1 while the cell is open.
  void offer(Cell cell, uint64_t label);

  const Grid& grid_;
  const Walkable& walkable_;
  const uint8_t* legalSteps_;
  CostUnits units_;
  float cheapest_;
  Labels& labels_;
  OpenList& open_;
  bool outward_ = true;
};

}  // namespace gs
