#include "world/routes/fast_march.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

namespace gs {
namespace {

constexpr int32_t kTilesAcross = 3;
constexpr int32_t kSide = kTilesAcross * FieldTiles::kSide;

template <class Visit>
void forCells(const FieldTiles& tiles, const Visit& visit) {
  for (int32_t place = 0; place < kSide * kSide; ++place) {
    const Cell cell{place % kSide, place / kSide};
    if (tiles.contains(cell)) visit(cell, tiles.indexOf(cell));
  }
}

// Walls and mud on some of nine tiles, with the goal in the first.
std::unique_ptr<FieldProblem> randomProblem(uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<uint32_t> tiles;
  for (int32_t tile = 0; tile < kTilesAcross * kTilesAcross; ++tile) {
    if (tile == 0 || random() % 5 != 0) tiles.push_back(packCell({tile % kTilesAcross, tile / kTilesAcross}));
  }
  auto problem = tryMake<FieldProblem>();
  EXPECT_TRUE(problem->tiles.assign(tiles) && problem->costs.assign(problem->tiles.arrayLength(), kBlocked) &&
              problem->jams.assign(problem->tiles.arrayLength(), 0));
  forCells(problem->tiles, [&](Cell, uint32_t index) {
    problem->costs[index] = random() % 100 < seed % 4 * 10 ? kBlocked : random() % 10 < seed % 3 ? 4 : 1;
  });
  const uint32_t goal = problem->tiles.indexOf({5, 9});
  problem->costs[goal] = 1;
  EXPECT_TRUE(problem->passages.push({0, goal, 0, {}}));
  return problem;
}

// Applies the upwind rule to every cell until nothing improves.
std::vector<double> referenceValues(const FieldProblem& problem) {
  std::vector<double> values(problem.tiles.arrayLength(), INFINITY);
  values[problem.passages[0].from] = 0;
  for (bool improves = true; std::exchange(improves, false);) {
    forCells(problem.tiles, [&](Cell cell, uint32_t index) {
      const auto lower = [&](Cell step) {
        return std::min(values[problem.tiles.indexOf(cell + step)],
                        values[problem.tiles.indexOf(cell + Cell{-step.x, -step.y})]);
      };
      const double across = lower({1, 0});
      const double along = lower({0, 1});
      const double cost = problem.costs[index];
      const double difference = std::abs(across - along);
      const double value = difference < cost
                               ? (across + along + std::sqrt(2 * cost * cost - difference * difference)) / 2
                               : std::min(across, along) + cost;
      if (cost <= 0 || value >= values[index]) return;
      values[index] = value;
      improves = true;
    });
  }
  return values;
}

TEST(FastMarch, MatchesPlainRelaxationInAnyInstalments) {
  for (uint32_t seed = 0; seed < 36; ++seed) {
    SCOPED_TRACE(seed);
    const std::unique_ptr<FieldProblem> problem = randomProblem(seed);
    const auto march = tryMake<FastMarch>();
    ASSERT_TRUE(march->start(*problem));
    while (!march->finished()) {
      int64_t steps = 1 + seed * seed;
      ASSERT_TRUE(march->advance(steps));
    }
    const std::unique_ptr<CrowdField> field = march->takeField();
    const std::vector<double> expected = referenceValues(*problem);
    forCells(problem->tiles, [&](Cell cell, uint32_t index) {
      ASSERT_EQ(std::isfinite(field->wayLeft[index]), std::isfinite(expected[index]));
      if (!std::isfinite(expected[index]) || expected[index] == 0) return;
      // The queue is untidy.
      EXPECT_NEAR(field->wayLeft[index], expected[index], expected[index] * 0.005);
      const Heading heading = field->headings[index];
      const Cell step = std::abs(heading.x) > std::abs(heading.y) ? Cell{heading.x > 0 ? 1 : -1, 0}
                                                                  : Cell{0, heading.y > 0 ? 1 : -1};
      EXPECT_LT(expected[problem->tiles.indexOf(cell + step)], expected[index]);
    });
  }
}

TEST(CrowdField, LeadsOutOfACellThatAnObstacleClosesAndNotIntoTheWallBesideIt) {
  const auto grid = Grid::create(kSide, kSide);
  const std::unique_ptr<FieldProblem> problem = randomProblem(0);
  grid->fill(CellBox::of({6, 12}), kBlocked);
  for (const int32_t y : {12, 13}) problem->costs[problem->tiles.indexOf({6, y})] = kBlocked;
  const auto march = tryMake<FastMarch>();
  int64_t steps = INT32_MAX;
  ASSERT_TRUE(march->start(*problem) && march->advance(steps));
  const auto sample = march->takeField()->sample(Collider(*grid, 0.2F), {6.1F, 13.2F});
  EXPECT_LT(sample.value_or(CrowdField::Sample{}).heading.x, -0.5F);
}

}  // namespace
}  // namespace gs
