#pragma once

#include <optional>

#include "grid/ground.hpp"
#include "path/dead_ends.hpp"

namespace gs {

// What it costs to go straight between two cells' centres, if that is allowed.
class LineCosts {
 public:
  virtual std::optional<double> between(Cell from, Cell to) = 0;

 protected:
  ~LineCosts() = default;
};

// Allows the lines that cross only open cells of one cost, and touch no closed one, bar or dead end.
class EvenLines final : public LineCosts {
 public:
  // `deadEnds` may be null.
  EvenLines(const Ground& ground, const Walkable& walkable, const DeadEnds* deadEnds)
      : ground_(ground), steps_(walkable.steps(Diagonals::kNoCorners)), deadEnds_(deadEnds) {}
  std::optional<double> between(Cell from, Cell to) override;

 private:
  const Ground& ground_;
  Steps steps_;
  const DeadEnds* deadEnds_;
};

// Replaces stretches of a path of single steps and links with lines that cost no more. `costsSoFar` is
// scratch space. False, with the path as it was, when out of memory.
[[nodiscard]] bool straighten(const Ground& ground, LineCosts& lines, Path& path, Buffer<double>& costsSoFar);

// The same for a path of any moves, when `costsSoFar` has the cost at each cell, and as much room again.
void straighten(LineCosts& lines, Path& path, Buffer<double>& costsSoFar);

}  // namespace gs
