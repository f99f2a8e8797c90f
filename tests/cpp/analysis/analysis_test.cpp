#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "analysis/blocking.hpp"
#include "analysis/coverage.hpp"
#include "analysis/exposure.hpp"
#include "analysis/masks.hpp"
#include "grid/reach.hpp"

namespace gs {
namespace {

// For each start, whether it has a way to some goal.
std::vector<bool> connections(Grid& grid, const std::vector<Cell>& starts, const std::vector<Cell>& goals,
                              Diagonals diagonals) {
  std::vector<bool> connected;
  for (const Cell start : starts) {
    Reach reach;
    connected.push_back(
        grid.isOpen(start) && reach.from(start, *grid.walkable(1), diagonals, grid.links()) &&
        std::any_of(goals.begin(), goals.end(), [&](Cell goal) { return reach.contains(goal); }));
  }
  return connected;
}

TEST(BlockingCells, AgreeWithWallingEachCell) {
  constexpr int32_t kSide = 20;
  for (uint32_t seed = 0; seed < 160; ++seed) {
    std::mt19937 random(seed);
    const auto someCell = [&] {
      return Cell{static_cast<int32_t>(random() % kSide), static_cast<int32_t>(random() % kSide)};
    };
    const auto diagonals = static_cast<Diagonals>(seed % 4);
    const auto grid = Grid::create(kSide, kSide);
    for (int left = diagonals == Diagonals::kAlways ? 340 : 190; left > 0; --left)
      grid->fill(CellBox::of(someCell()), kBlocked);
    for (uint32_t left = seed % 3 * 40; left > 0; --left) {
      const Link link{someCell(), someCell(), 1};
      if (link.from == link.to) continue;
      ASSERT_EQ(grid->addLink(link, false), Status::kOk);
    }
    const std::vector<Cell> starts{someCell(), someCell(), someCell(), someCell()};
    const std::vector<Cell> goals{someCell(), someCell()};
    std::vector<uint8_t> marks(grid->layout().cellCount());
    ASSERT_TRUE(markBlockingCells(*grid, starts, goals, diagonals, marks.data()));

    const std::vector<bool> before = connections(*grid, starts, goals, diagonals);
    for (int32_t index = 0; index < kSide * kSide; ++index) {
      const Cell cell{index % kSide, index / kSide};
      const float cost = grid->cost(cell);
      grid->fill(CellBox::of(cell), kBlocked);
      ASSERT_EQ(marks[index] == 1, connections(*grid, starts, goals, diagonals) != before)
          << "seed " << seed << ", cell " << index;
      grid->fill(CellBox::of(cell), cost);
    }
  }
}

TEST(Ground, ALinkReachesOnlyWhereItLeads) {
  const auto grid = Grid::create(5, 1);
  for (const int32_t x : {1, 3}) grid->fill(CellBox::of({x, 0}), kBlocked);
  ASSERT_EQ(grid->addLink({{0, 0}, {2, 0}, 1}, false), Status::kOk);
  ASSERT_EQ(grid->addLink({{4, 0}, {0, 0}, 1}, false), Status::kOk);
  std::array<uint8_t, 5> marks{};
  ASSERT_TRUE(markUnreachableCells(*grid, std::array{Cell{0, 0}}, Diagonals::kNever, 1, marks.data()));
  EXPECT_EQ(marks, (std::array<uint8_t, 5>{0, 0, 0, 0, 1}));
  ASSERT_TRUE(markFittingCells(*grid, 1, marks.data()));
  EXPECT_EQ(marks, (std::array<uint8_t, 5>{1, 0, 1, 0, 1}));
}

TEST(Coverage, StaysOnTheGridAtTheLargestSizes) {
  const auto grid = Grid::create(2, 2);
  std::array<uint32_t, 4> attackers{};
  std::array<float, 4> damage{};
  const ShapeSpec huge{ShapeKind::kRect, kMaxCoordinate, kMaxCoordinate, 0, kMaxCoordinate};
  const std::array threats{Threat{huge, {{-kMaxCoordinate, kMaxCoordinate}}, 3, 0},
                           Threat{huge, {{0, 0}}, 2, 1}};
  addCoverage(*grid, threats, kMaxCoordinate, {attackers.data(), damage.data()});
  EXPECT_EQ(attackers, (std::array<uint32_t, 4>{2, 2, 2, 2}));
  EXPECT_EQ(damage, (std::array<float, 4>{5, 5, 5, 5}));
}

TEST(Exposure, WeighsEachCellByTheLengthInIt) {
  std::array<uint32_t, 6> attackers{0, 1, 0, 0, 0, 1};
  std::array<float, 6> damage{0, 4, 0, 0, 0, 8};
  const auto grid = Grid::create(3, 3);
  const Exposure total =
      exposureAlong(*grid, std::array{Leg{{2, 2}, {0, 1}}}, {attackers.data(), damage.data()}, 1);
  EXPECT_DOUBLE_EQ(total.length, std::sqrt(5));
  EXPECT_DOUBLE_EQ(total.underFire, std::sqrt(5) / 2);
  EXPECT_DOUBLE_EQ(total.damage, 3 * std::sqrt(5));
}

}  // namespace
}  // namespace gs
