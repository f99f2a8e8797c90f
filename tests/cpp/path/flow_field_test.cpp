#include "path/flow_field.hpp"

#include <gtest/gtest.h>

#include "random_grid.hpp"

namespace gs {
namespace {

using testing::RandomGrid;

TEST(FlowField, IsRightAndTheSameWhetherRepairedOrNew) {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    RandomGrid grid(seed, seed % 2 == 0);
    for (int links = seed % 3 == 0 ? 5 : 0; links > 0; --links) ASSERT_EQ(grid.addLink(), Status::kOk);
    const Cell goal = grid.cell();
    const Mover mover{grid.diagonals(), grid.pick({1, 1, 2})};
    FlowField repaired;
    FlowField fresh;
    for (int round = 0; round < 10; ++round) {
      grid.edit();
      ASSERT_EQ(repaired.fill(*grid, {&goal, 1}, mover, true), Status::kOk);
      ASSERT_EQ(fresh.fill(*grid, {&goal, 1}, mover, false), Status::kOk);
      ASSERT_TRUE(std::ranges::equal(repaired.distance(), fresh.distance())) << "seed " << seed;
      ASSERT_TRUE(std::ranges::equal(repaired.direction(), fresh.direction())) << "seed " << seed;
    }
    const Cell start = grid.cell();
    const std::vector<double> costs = testing::referenceCosts(*grid, start, mover.diagonals, mover.size);
    ASSERT_PRED2(testing::isClose, repaired.distance()[start.y * grid->width() + start.x],
                 costs[grid->layout().indexOf(goal)])
        << "seed " << seed;
  }
}

TEST(FlowField, AnyAllocationMayFailAndTheNextCallWorks) {
  const Cell goal{30, 30};
  int allowed = 0;
  for (bool done = false; !done; ++allowed) {
    const auto grid = Grid::create(60, 60);
    FlowField field;
    memory::failAfter(allowed);
    done = field.fill(*grid, {&goal, 1}, {}, true) == Status::kOk;
    grid->fill(CellBox::of({1, 0}), kBlocked);
    grid->fill(CellBox::of({0, 1}), 5);
    done = field.fill(*grid, {&goal, 1}, {}, true) == Status::kOk && done;
    memory::failAfter(-1);
    ASSERT_EQ(field.fill(*grid, {&goal, 1}, {}, true), Status::kOk);
    ASSERT_EQ(field.distance()[0], 64) << "after " << allowed;
  }
  EXPECT_GT(allowed, 10);
}

}  // namespace
}  // namespace gs
