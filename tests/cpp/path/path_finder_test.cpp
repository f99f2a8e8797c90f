#include "path/path_finder.hpp"

#include <gtest/gtest.h>

#include "random_grid.hpp"

namespace gs {
namespace {

using testing::isClose;
using testing::RandomGrid;
using testing::referenceCosts;

TEST(PathFinder, EverySearchFindsTheCheapestCost) {
  for (uint32_t seed = 0; seed < 120; ++seed) {
    RandomGrid grid(seed, seed % 3 == 0);
    for (int links = seed % 5 == 0 ? 4 : 0; links > 0; --links) ASSERT_EQ(grid.addLink(), Status::kOk);
    const auto finder = tryMake<PathFinder>(*grid);
    const Mover mover{static_cast<Diagonals>(grid.pick({0, 0, 1, 1, 2, 3})), grid.pick({1, 1, 1, 2})};
    const Cell start = grid.cell();
    const std::vector<double> costs = referenceCosts(*grid, start, mover.diagonals, mover.size);
    for (int query = 0; query < 60; ++query) {
      if (query == 30) {
        ASSERT_EQ(finder->prepare(mover), Status::kOk);
      }
      const Cell goal = grid.cell();
      const Algorithm algorithm = query % 6 == 0 ? Algorithm::kAStar : Algorithm::kAuto;
      ASSERT_EQ(finder->find({start, {&goal, 1}, mover, algorithm}), Status::kOk);
      ASSERT_PRED2(isClose, finder->path().cost, costs[grid->layout().indexOf(goal)]) << "seed " << seed;
    }
  }
}

// Upkeep that runs out of memory may cost speed, but never a right answer.
TEST(PathFinder, AnIndexFollowsEditsWhateverAllocationsFail) {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    RandomGrid grid(seed, seed % 2 == 0);
    const auto finder = tryMake<PathFinder>(*grid);
    const Mover mover{static_cast<Diagonals>(grid.pick({0, 1, 1, 3}))};
    ASSERT_EQ(finder->prepare(mover), Status::kOk);
    for (int round = 0; round < 6; ++round) {
      grid.edit();
      const Cell start = grid.cell();
      const std::vector<double> costs = referenceCosts(*grid, start, mover.diagonals);
      for (int left = grid.pick({2, 10, 300}); left > 0; --left) {
        const Cell goal = grid.cell();
        memory::failAfter(seed % 4 < 2 ? grid.below(12) : -1);
        Status status = finder->find({start, {&goal, 1}, mover});
        memory::failAfter(-1);
        if (status == Status::kOutOfMemory) status = finder->find({start, {&goal, 1}, mover});
        ASSERT_EQ(status, Status::kOk);
        ASSERT_PRED2(isClose, finder->path().cost, costs[grid->layout().indexOf(goal)]) << "seed " << seed;
      }
    }
  }
}

TEST(PathFinder, RepeatingASearchAllocatesNothing) {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    RandomGrid grid(seed, seed % 2 == 0);
    const auto finder = tryMake<PathFinder>(*grid);
    const Cell goal = grid.cell();
    const PathRequest request{grid.cell(), {&goal, 1}, {grid.diagonals()}};
    if (seed % 3 == 0) {
      ASSERT_EQ(finder->prepare(request.mover), Status::kOk);
    }
    ASSERT_EQ(finder->find(request), Status::kOk);
    memory::failAfter(0);
    EXPECT_EQ(finder->find(request), Status::kOk);
    memory::failAfter(-1);
  }
}

TEST(PathFinder, AnyAllocationMayFailAndTheNextCallWorks) {
  int failures = 0;
  for (uint32_t seed = 0; seed < 16; ++seed) {
    const auto makeGrid = [seed] {
      auto grid = Grid::create(40, 20);
      grid->fill({{20, 0}, {20, 16}}, kBlocked);
      grid->fill({{5, 5}, {9, 9}}, seed % 2 == 0 ? kBlocked : 3);
      EXPECT_EQ(seed == 7 ? grid->addLink({{1, 1}, {30, 1}, 2}, true) : Status::kOk, Status::kOk);
      return grid;
    };
    const std::array<Cell, 2> goals{{{38, 1}, {20, 3}}};
    const std::array<Cell, 3> gap{{{20, 17}, {20, 18}, {20, 19}}};
    PathRequest request{{0, 0}, std::span(goals).first(seed % 8 == 3 ? 2 : 1)};
    request.mover = {Diagonals::kNoCorners, seed % 4 == 2 ? 2 : 1,
                     std::span(gap).first(seed % 3 == 2 ? 3 : 0)};
    request.partial = request.anyAngle = true;
    const auto ask = [&](PathFinder& finder) {
      const Status status = seed < 8 ? finder.prepare({Diagonals::kNoCorners}) : Status::kOk;
      return status == Status::kOk ? finder.find(request) : status;
    };
    const auto untroubled = makeGrid();
    const auto expected = tryMake<PathFinder>(*untroubled);
    ASSERT_EQ(ask(*expected), Status::kOk);

    for (int allowed = 0, done = 0; done == 0; ++allowed) {
      const auto grid = makeGrid();
      const auto finder = tryMake<PathFinder>(*grid);
      memory::failAfter(allowed);
      done = int{ask(*finder) == Status::kOk};
      memory::failAfter(-1);
      if (done == 0) {
        ++failures;
        ASSERT_EQ(ask(*finder), Status::kOk);
      }
      ASSERT_EQ(finder->path().cost, expected->path().cost) << "seed " << seed << ", after " << allowed;
    }
  }
  EXPECT_GT(failures, 200);
}

}  // namespace
}  // namespace gs
