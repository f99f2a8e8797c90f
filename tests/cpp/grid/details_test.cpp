#include "details.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "grid/changes.hpp"
#include "grid/field_of_view.hpp"
#include "grid/reach.hpp"

namespace gs {
namespace {

using namespace gs::testing;

// It has six tiles.
std::unique_ptr<Grid> makeGrid(Topology topology = Topology::kSquare) {
  auto grid = Grid::create(70, 40, topology);
  grid->fill({{20, 0}, {20, 35}}, kBlocked);
  grid->setOpacity({20, 3}, Opacity::kClear);
  EXPECT_EQ(grid->addLink({{1, 1}, {60, 1}, 2}, false), Status::kOk);
  EXPECT_TRUE(addDetails(*grid));
  return grid;
}

TEST(Details, AnEditThatRunsOutOfMemoryChangesNothing) {
  const std::function<bool(Grid&)> edits[] = {
      [](Grid& grid) {
        return fillDetail(grid, Plane::kTerrain, {{1, 1}, {35, 2}}, kForest);
      },
      [](Grid& grid) {
        return fillHeight(grid, {{1, 1}, {35, 2}}, -3);
      },
      [](Grid& grid) {
        return grid.setEdge({{31, 1}, {32, 1}, true, true, true}) == Status::kOk;
      },
      [](Grid& grid) { return grid.setLegend(legendWords()); }};
  for (const auto& edit : edits) {
    SCOPED_TRACE(&edit - edits);
    const auto expected = Grid::create(40, 5);
    const std::vector<uint32_t> before = contentsOf(*expected);
    ASSERT_TRUE(edit(*expected));
    ASSERT_NE(contentsOf(*expected), before);
    for (int allowed = 0, done = 0; done == 0; ++allowed) {
      const auto grid = Grid::create(40, 5);
      const uint64_t version = grid->version();
      memory::failAfter(allowed);
      done = int{edit(*grid)};
      memory::failAfter(-1);
      if (done == 0) {
        ASSERT_EQ(contentsOf(*grid), before);
        ASSERT_EQ(grid->version(), version);
        ASSERT_TRUE(edit(*grid));
      }
      ASSERT_TRUE(done == 0 || allowed > 0);
      ASSERT_EQ(contentsOf(*grid), contentsOf(*expected));
      ASSERT_EQ(grid->bars().any(), expected->bars().any());
    }
  }
}

TEST(Details, BlankOnesTakeNoMemory) {
  const auto grid = Grid::create(40, 5);
  const size_t before = memory::bytesInUse();
  ASSERT_TRUE(fillDetail(*grid, Plane::kTerrain, grid->layout().bounds(), 0));
  ASSERT_TRUE(fillHeight(*grid, grid->layout().bounds(), 0));
  ASSERT_EQ(grid->setEdge({{1, 1}, {2, 1}}), Status::kOk);
  EXPECT_EQ(memory::bytesInUse(), before);
}

TEST(Details, CloningGivesThemAllOrNoGrid) {
  for (const Topology topology : {Topology::kSquare, Topology::kHexOddQ}) {
    const auto grid = makeGrid(topology);
    const size_t before = memory::bytesInUse();
    std::unique_ptr<Grid> copy;
    for (int allowed = 0; !copy; ++allowed) {
      EXPECT_EQ(memory::bytesInUse(), before);
      memory::failAfter(allowed);
      copy = grid->clone();
      memory::failAfter(-1);
    }
    EXPECT_EQ(contentsOf(*copy), contentsOf(*grid));
    const uint32_t* const bars = grid->bars().words();
    EXPECT_TRUE(std::equal(bars, bars + grid->layout().paddedCount(), copy->bars().words()));
  }
}

TEST(MoverGround, AnyAllocationMayFailAndTheNextCallCatchesUp) {
  const Cell wood{11, 4};
  const Cell plateau{4, 0};
  int failures = 0;
  // With `isEarly` the ground is made before there is anything for it to heed.
  for (const bool isEarly : {false, true}) {
    for (int allowed = 0, done = 0; done == 0; ++allowed) {
      const auto grid = Grid::create(70, 40);
      Reach reach;
      const auto flood = [&] {
        Ground* const ground = grid->groundFor(kScout);
        return ground != nullptr &&
               reach.from({0, 5}, *ground->walkable(1), Diagonals::kNoCorners, grid->links());
      };
      ASSERT_TRUE(!isEarly || flood());
      ASSERT_TRUE(addDetails(*grid) && grid->setLegend(legendWords(4)));
      // Without its ramp the plateau is only a place to drop from.
      ASSERT_TRUE(fillHeight(*grid, CellBox::of({2, 0}), 0));
      memory::failAfter(allowed);
      done = int{flood()};
      memory::failAfter(-1);
      failures += 1 - done;
      ASSERT_TRUE(done != 0 || flood());
      ASSERT_EQ(grid->groundOf(kScout).cost(wood), 4);
      ASSERT_TRUE(reach.contains(wood)) << "after " << allowed;
      ASSERT_FALSE(reach.contains(plateau)) << "after " << allowed;
    }
  }
  EXPECT_GT(failures, 20);
}

TEST(FieldOfView, AnyAllocationMayFailAndLeavesNothingSeen) {
  for (const Topology topology : {Topology::kSquare, Topology::kHexEvenR}) {
    const auto grid = Grid::create(100, 100, topology);
    ASSERT_TRUE(addDetails(*grid));
    // Pillars split the light into many beams.
    for (int32_t y = 2; y < 100; y += 4) grid->fill(CellBox::of({85, y}), kBlocked);
    const auto look = [&](FieldOfView& view, Cell eye, double radius) {
      Buffer<Cell> cells;
      EXPECT_TRUE(view.find(*grid, eye, radius, cells));
      return std::vector(cells.begin(), cells.end());
    };
    FieldOfView untroubled;
    const std::vector<Cell> near = look(untroubled, {10, 7}, 3);
    const std::vector<Cell> far = look(untroubled, {50, 50}, 200);
    int allowed = 0;
    for (bool done = false; !done; ++allowed) {
      FieldOfView view;
      Buffer<Cell> cells;
      memory::failAfter(allowed);
      done = view.find(*grid, {50, 50}, 200, cells);
      memory::failAfter(-1);
      ASSERT_TRUE(!done || std::ranges::equal(cells, far));
      ASSERT_TRUE(look(view, {10, 7}, 3) == near) << "after " << allowed;
    }
    EXPECT_GT(allowed, 5);
  }
}

void editEverything(Grid& grid) {
  grid.fill({{40, 33}, {41, 34}}, 7);
  EXPECT_EQ(grid.addLink({{2, 2}, {50, 30}, 1}, true), Status::kOk);
  EXPECT_TRUE(grid.setLegend(legendWords(3)) && fillHeight(grid, {{30, 0}, {66, 1}}, 9));
  EXPECT_EQ(grid.setEdge({{10, 6}, {10, 7}}), Status::kOk);
}

TEST(ChangeFeed, ATakeThatRunsOutOfMemoryLosesNoEdit) {
  for (int allowed = 0, failures = -1; failures != 0; ++allowed) {
    const auto grid = makeGrid();
    const auto copy = Grid::create(grid->width(), grid->height());
    ChangeFeed feed;
    failures = 0;
    for (int round = 0; round < 2; ++round) {
      if (round == 1) editEverything(*grid);
      Buffer<uint32_t> words;
      memory::failAfter(allowed);
      const bool taken = feed.take(*grid, words);
      memory::failAfter(-1);
      failures += int{!taken};
      ASSERT_TRUE(taken || feed.take(*grid, words));
      ASSERT_TRUE(applyChanges(*copy, words.span()));
      ASSERT_EQ(contentsOf(*copy), contentsOf(*grid)) << "round " << round << ", after " << allowed;
      ASSERT_TRUE(feed.take(*grid, words) && words.empty());
    }
    ASSERT_TRUE(allowed > 1 || failures == 2);
  }
}

TEST(ChangeFeed, ACopyReportsEveryFailedAllocation) {
  const auto grid = makeGrid();
  Buffer<uint32_t> words;
  ASSERT_TRUE(ChangeFeed().take(*grid, words));
  const size_t before = memory::bytesInUse();
  int allowed = 0;
  for (bool done = false; !done; ++allowed) {
    ASSERT_EQ(memory::bytesInUse(), before);
    const auto copy = Grid::create(grid->width(), grid->height());
    memory::failAfter(allowed);
    done = applyChanges(*copy, words.span());
    memory::failAfter(-1);
    ASSERT_EQ(contentsOf(*copy) == contentsOf(*grid), done) << "after " << allowed;
  }
  EXPECT_GT(allowed, 6);
}

}  // namespace
}  // namespace gs
