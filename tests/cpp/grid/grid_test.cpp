#include <gtest/gtest.h>

#include <set>

#include "grid/reach.hpp"
#include "grid/sight.hpp"
#include "random_grid.hpp"

namespace gs {
namespace {

using testing::RandomGrid;

TEST(Reach, MatchesAFloodUnderEditsLinksAndSizes) {
  Reach reach;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    RandomGrid grid(seed, false);
    for (int round = 0; round < 5; ++round) {
      grid.edit();
      if (seed % 2 == 0) {
        ASSERT_EQ(grid.addLink(), Status::kOk);
      }
      const Cell start = grid.cell();
      const Diagonals diagonals = grid.diagonals();
      const int32_t size = grid.pick({1, 1, 2, 3});
      Walkable& walkable = *grid->walkable(size);
      ASSERT_EQ(walkable.isOpen(start), testing::fits(*grid, start, size));
      if (!walkable.isOpen(start)) continue;
      ASSERT_TRUE(reach.from(start, walkable, diagonals, grid->links()));
      const std::vector<double> costs = testing::referenceCosts(*grid, start, diagonals, size);
      for (int32_t place = 0; place < grid->layout().cellCount(); ++place) {
        const Cell cell{place % grid->width(), place / grid->width()};
        ASSERT_EQ(reach.contains(cell), std::isfinite(costs[grid->layout().indexOf(cell)]))
            << "seed " << seed;
      }
    }
  }
}

TEST(TileJournal, ListsEachTileThatChangedSinceAStampOnce) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    RandomGrid grid(seed, false);
    TileJournal journal;
    ASSERT_TRUE(journal.allocate(grid->layout()));
    std::vector<Cell> edits;
    for (int round = 0; round < 60; ++round) {
      journal.note(CellBox::of(edits.emplace_back(grid.cell())));
      const int32_t seen = grid.below(round + 2);
      std::set<uint32_t> expected;
      for (const Cell cell : std::span(edits).subspan(seen)) expected.insert(journal.tileOf(cell));
      std::vector<uint32_t> listed;
      journal.forTilesSince(seen, [&](uint32_t tile) { listed.push_back(tile); });
      std::ranges::sort(listed);
      ASSERT_EQ(listed, std::vector(expected.begin(), expected.end())) << "seed " << seed;
    }
  }
}

TEST(Grid, TracksItsCheapestCostThroughEdits) {
  const auto grid = Grid::create(3, 1);
  grid->fill(CellBox::of({0, 0}), 0.5F);
  EXPECT_EQ(grid->costSummary().cheapest, 0.5F);
  EXPECT_FALSE(grid->costSummary().uniform);
  grid->fill(CellBox::of({0, 0}), kBlocked);
  EXPECT_EQ(grid->costSummary().cheapest, 1);
  EXPECT_TRUE(grid->costSummary().uniform);
  grid->fill(grid->layout().bounds(), kMaxCost);
  EXPECT_EQ(grid->costSummary().cheapest, kMaxCost);
  EXPECT_TRUE(grid->costSummary().uniform);
}

TEST(Grid, CloningGivesAWholeGridOrNone) {
  RandomGrid grid(3, true);
  ASSERT_EQ(grid.addLink(), Status::kOk);
  const size_t before = memory::bytesInUse();
  std::unique_ptr<Grid> copy;
  for (int allowed = 0; !copy; ++allowed) {
    EXPECT_EQ(memory::bytesInUse(), before);
    memory::failAfter(allowed);
    copy = grid->clone();
    memory::failAfter(-1);
  }
  EXPECT_TRUE(std::equal(grid->costs(), grid->costs() + grid->layout().paddedCount(), copy->costs()));
  EXPECT_EQ(copy->links().all().size(), grid->links().all().size());
}

TEST(Sight, RaysAreSymmetricFromGridLinesToo) {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    RandomGrid grid(seed, false);
    const auto place = [&grid](int32_t side) { return grid.below(side * 2) / 2.0; };
    for (int ray = 0; ray < 200; ++ray) {
      const std::array a{place(grid->width()), place(grid->height())};
      const std::array b{place(grid->width()), place(grid->height())};
      const std::optional<RayHit> hit = castRay(*grid, a[0], a[1], b[0], b[1]);
      ASSERT_EQ(hit.has_value(), castRay(*grid, b[0], b[1], a[0], a[1]).has_value());
      ASSERT_TRUE(!hit || (std::isfinite(hit->distance) && grid->isOpaque(hit->cell)));
    }
  }
}

}  // namespace
}  // namespace gs
