// Random grids, and the plain reference that the grid and path tests check them against.
#pragma once

#include <cmath>
#include <cstdint>
#include <deque>
#include <memory>
#include <random>
#include <vector>

#include "grid/grid.hpp"

namespace gs::testing {

class RandomGrid {
 public:
  // Sides straddle the words of bitboards and the tiles of regions.
  RandomGrid(uint32_t seed, bool weighted) : random_(seed), weighted_(weighted) {
    const int32_t width = pick({1, 7, 31, 33, 63, 64, 65, 130});
    grid_ = Grid::create(width, pick({1, 5, 32, 40, 66}));
    for (int32_t left = grid_->layout().cellCount() * pick({0, 1, 10, 45}) / 100; left > 0; --left) edit();
  }

  Grid& operator*() const { return *grid_; }
  Grid* operator->() const { return grid_.get(); }

  int32_t below(int32_t limit) { return static_cast<int32_t>(random_() % limit); }
  int32_t pick(const std::vector<int32_t>& choices) { return choices[random_() % choices.size()]; }
  Cell cell() { return {below(grid_->width()), below(grid_->height())}; }
  Diagonals diagonals() { return static_cast<Diagonals>(below(4)); }

  void edit() {
    const float cost = weighted_ ? static_cast<float>(pick({1, 50, 100, 350, 1000000})) / 100 : 1;
    grid_->fill(CellBox::of(cell()), below(3) == 0 ? cost : kBlocked);
  }

  Status addLink() {
    const Link link{cell(), cell(), static_cast<float>(below(4))};
    return link.from == link.to ? Status::kOk : grid_->addLink(link, below(2) == 0);
  }

 private:
  std::mt19937 random_;
  bool weighted_;
  std::unique_ptr<Grid> grid_;
};

inline bool fits(const Grid& grid, Cell corner, int32_t size) {
  for (int32_t covered = 0; covered < size * size; ++covered) {
    const Cell cell = corner + Cell{covered % size, covered / size};
    if (!grid.contains(cell) || grid.cost(cell) == kBlocked) return false;
  }
  return true;
}

// The cost from `start` to every cell, by CellLayout index. It relaxes moves until nothing improves.
inline std::vector<double> referenceCosts(const Grid& grid, Cell start, Diagonals diagonals,
                                          int32_t size = 1) {
  const CellLayout layout = grid.layout();
  std::vector<double> costs(layout.paddedCount(), INFINITY);
  std::deque<Cell> waiting;
  const auto offer = [&](Cell cell, double cost) {
    if (!fits(grid, cell, size) || cost >= costs[layout.indexOf(cell)]) return;
    costs[layout.indexOf(cell)] = cost;
    waiting.push_back(cell);
  };
  for (offer(start, 0); !waiting.empty(); waiting.pop_front()) {
    const Cell cell = waiting.front();
    const double cost = costs[layout.indexOf(cell)];
    for (const Cell step : kSteps) {
      const bool diagonal = step.x != 0 && step.y != 0;
      const int openSides =
          int{fits(grid, cell + Cell{step.x, 0}, size)} + int{fits(grid, cell + Cell{0, step.y}, size)};
      if (diagonal && openSides < 3 - static_cast<int>(diagonals)) continue;
      offer(cell + step, cost + grid.cost(cell + step) * (diagonal ? std::sqrt(2.0) : 1));
    }
    for (const Link& link : grid.links().all()) {
      if (link.from == cell) offer(link.to, cost + link.cost);
    }
  }
  return costs;
}

inline bool isClose(double actual, double expected) {
  return actual == expected || std::abs(actual - expected) <= 1e-4 * std::min(actual, expected) + 1e-5;
}

}  // namespace gs::testing
