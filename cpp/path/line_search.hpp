// A* whose cells may skip their parents for an earlier corner that they see: Theta* (Nash, Daniel, Koenig and
// Felner, 2007), with one line for each cell that is closed.
#pragma once

#include "path/a_star.hpp"
#include "path/disc_lines.hpp"

namespace gs {

class LineSearch {
 public:
  // Fills in the corners and links of a way between centres, and the cost at each corner, with as much room
  // again. The destination must be reachable. False when out of memory.
  [[nodiscard]] bool find(Ground& ground, const DiscLines& lines, const PathRequest& request,
                          const Destination& destination, Workspace& workspace, Path& path,
                          Buffer<double>& costsSoFar);

 private:
  static constexpr uint32_t kByLink = 1U << kPackedCellBits;

  [[nodiscard]] bool trace(CellLayout layout, Cell start, Cell end, Path& path) const;

  Buffer<uint32_t> parents_;  // By CellLayout index: a packed cell, plus kByLink if it was left by one.
};

}  // namespace gs
