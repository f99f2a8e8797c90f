#pragma once

#include <optional>

#include "grid/grid.hpp"
#include "path/request.hpp"

namespace gs {

// What it costs to go straight between two cells' centres, if that is allowed.
class LineCosts {
 public:
  virtual std::optional<double> between(Cell from, Cell to) = 0;

 protected:
  ~LineCosts() = default;
};

// Allows the lines that cross only open cells of one cost, and touch no closed one.
class EvenLines final : public LineCosts {
 public:
  EvenLines(const Grid& grid, const Walkable& walkable) : grid_(grid), walkable_(walkable) {}
  std::optional<double> between(Cell from, Cell to) override;

 private:
  const Grid& grid_;
  const Walkable& walkable_;
};

// Replaces stretches of a path of single steps and links with lines that cost no more. `costsSoFar` is
// scratch space. False, with the path as it was, when out of memory.
[[nodiscard]] bool straighten(const Grid& grid, LineCosts& lines, Path& path, Buffer<double>& costsSoFar);

}  // namespace gs
