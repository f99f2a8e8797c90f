// Dijkstra's algorithm, one cell at a time in order of cost.
#pragma once

#include <optional>
#include <span>

#include "path/cost_units.hpp"
#include "path/workspace.hpp"

namespace gs {

class CostFlood {
 public:
  enum class Travel : int32_t {
    kOutward,
    // Costs that are the same both ways and, but for the difference in `toll` between the ends, never too
    // high.
    kEitherWay
  };

  // Entering a dearer cell costs more than leaving it. Charging half the difference each way evens that out,
  // at the price of this much for the last cell, less this much for the first. Links would break the sum.
  static uint64_t toll(const Grid& grid, CostUnits units, float cost) {
    return grid.links().empty() ? units.of(cost) / 2 : 0;
  }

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
  uint64_t stepUnits(float from, float to, double length) const;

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
