#include "path/flow_field.hpp"

#include <gtest/gtest.h>

#include "path/search.hpp"
#include "random_grid.hpp"

namespace gs {
namespace {

using testing::RandomGrid;

// Returns the steps that it took.
uint32_t build(Grid& grid, Cell goal, Diagonals diagonals, uint32_t instalment, FlowField& field) {
  const auto workspace = std::make_unique<Workspace>();
  FlowFieldBuilder builder(*workspace);
  EXPECT_EQ(builder.start(grid, {&goal, 1}, {diagonals}, field), Status::kOk);
  uint32_t taken = 0;
  while (!builder.finished()) {
    uint32_t left = instalment;
    EXPECT_EQ(builder.advance(left), Status::kOk);
    taken += instalment - left;
  }
  return taken;
}

TEST(FlowField, IsRightAndTheSameHoweverItsStepsAreSplit) {
  for (uint32_t seed = 0; seed < 50; ++seed) {
    RandomGrid grid(seed, seed % 2 == 0);
    for (int links = seed % 3 == 0 ? 5 : 0; links > 0; --links) ASSERT_EQ(grid.addLink(), Status::kOk);
    const Cell goal = grid.cell();
    const Diagonals diagonals = grid.diagonals();
    FlowField whole;
    FlowField split;
    ASSERT_EQ(build(*grid, goal, diagonals, Search::kUnlimited, whole),
              build(*grid, goal, diagonals, 7, split));
    ASSERT_TRUE(std::equal(whole.direction.begin(), whole.direction.end(), split.direction.begin()));

    const Cell start = grid.cell();
    const double expected = testing::referenceCosts(*grid, start, diagonals)[grid->layout().indexOf(goal)];
    ASSERT_PRED2(testing::isClose, whole.distance[whole.indexOf(start)], expected) << "seed " << seed;
    Cell end = start;
    for (int32_t moves = grid->layout().cellCount(); moves > 0; --moves) end = whole.next(end);
    ASSERT_EQ(end, std::isfinite(expected) ? goal : start);
  }
}

TEST(FlowField, ReportsEveryFailedAllocation) {
  const auto grid = Grid::create(60, 60);
  const Cell goal{30, 30};
  for (int allowed = 0, done = 0; done == 0; ++allowed) {
    const auto workspace = std::make_unique<Workspace>();
    FlowFieldBuilder builder(*workspace);
    FlowField field;
    uint32_t steps = Search::kUnlimited;
    memory::failAfter(allowed);
    done = int{builder.start(*grid, {&goal, 1}, {}, field) == Status::kOk &&
               builder.advance(steps) == Status::kOk};
    memory::failAfter(-1);
    EXPECT_TRUE(done == 0 || (allowed > 3 && field.distance[0] == 60));
  }
}

}  // namespace
}  // namespace gs
