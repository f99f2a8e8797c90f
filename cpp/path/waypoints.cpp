#include "path/waypoints.hpp"

namespace gs {

bool joinWaypoints(std::span<const Cell> backwards, bool diagonals, float cellCost, Path& path) {
  path.cells.clear();
  Cell cell = backwards.back();
  if (!path.cells.push(cell)) return false;
  double cost = 0;
  const auto go = [&](Cell step, int32_t count, double stepCost) {
    Cell* written = path.cells.end();
    path.cells.resizeReserved(path.cells.size() + count);
    for (; count > 0; --count) {
      *written++ = cell = cell + step;
      cost += stepCost;
    }
  };
  for (size_t place = backwards.size() - 1; place-- > 0;) {
    const Cell offset = backwards[place] - cell;
    const Cell sign{offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
    const int32_t dx = std::abs(offset.x);
    const int32_t dy = std::abs(offset.y);
    if (!path.cells.reserveMore(dx + dy)) return false;
    if (diagonals) {
      go(sign, std::min(dx, dy), cellCost * kSqrt2);
      go(dx > dy ? Cell{sign.x, 0} : Cell{0, sign.y}, std::abs(dx - dy), cellCost);
    } else {
      go({0, sign.y}, dy, cellCost);
      go({sign.x, 0}, dx, cellCost);
    }
  }
  path.cost = cost;
  return true;
}

double costOfSteps(std::span<const Cell> cells, float cellCost) {
  const std::array<double, 2> stepCosts{cellCost, cellCost * kSqrt2};
  double cost = 0;
  for (size_t place = 1; place < cells.size(); ++place) {
    const Cell step = cells[place] - cells[place - 1];
    cost += stepCosts[step.x & step.y & 1];
  }
  return cost;
}

}  // namespace gs
