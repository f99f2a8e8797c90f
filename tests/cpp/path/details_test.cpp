#include "details.hpp"

#include <gtest/gtest.h>

#include "path/path_finder.hpp"

namespace gs {
namespace {

using namespace gs::testing;

// A long wall with a way round its end, and a walled-off corner.
std::unique_ptr<Grid> makeGrid(bool hasDetails, bool hasLink, Topology topology = Topology::kSquare) {
  auto grid = Grid::create(40, 20, topology);
  grid->fill({{20, 0}, {20, 16}}, kBlocked);
  grid->fill({{35, 15}, {39, 19}}, kBlocked);
  grid->fill({{36, 16}, {39, 19}}, 1);
  EXPECT_TRUE(!hasDetails || addDetails(*grid));
  EXPECT_TRUE(!hasLink || grid->addLink({{15, 2}, {25, 2}, 2}, true) == Status::kOk);
  return grid;
}

// Fails each allocation of ask(finder) in turn, on a new grid, and returns how many there are. Its answer, or
// that of the next call, must be the one that it gives with memory to spare.
template <class Make, class Ask, class Read>
int failEachAllocation(const Make& make, const Ask& ask, const Read& read) {
  const auto untroubled = make();
  const auto expected = tryMake<PathFinder>(*untroubled);
  EXPECT_EQ(ask(*expected), Status::kOk);
  for (int allowed = 0;; ++allowed) {
    const auto grid = make();
    const auto finder = tryMake<PathFinder>(*grid);
    memory::failAfter(allowed);
    const Status status = ask(*finder);
    memory::failAfter(-1);
    if (status != Status::kOk) {
      EXPECT_EQ(status, Status::kOutOfMemory);
      EXPECT_EQ(ask(*finder), Status::kOk);
    }
    EXPECT_TRUE(read(*finder) == read(*expected)) << "allocation " << allowed;
    if (status == Status::kOk) return allowed;
  }
}

TEST(RouteFinder, AnyAllocationMayFailAndTheNextCallWorks) {
  for (uint32_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const bool hasDetails = seed % 3 != 0;
    const bool hasLink = seed % 2 != 0;
    const bool isShutOff = seed / 6 % 2 != 0;
    const RouteRequest request{.from = {1.2, 4.7},
                               .to = {38.1, isShutOff ? 18.2 : 1.3},
                               .radius = seed < 12 ? 0.3 : 0.9,
                               .mover = seed % 3,
                               .partial = true};
    const auto read = [&](const PathFinder& finder) {
      const RouteFinder& route = finder.route();
      EXPECT_EQ(route.path().status, isShutOff ? PathStatus::kPartial : PathStatus::kFound);
      EXPECT_TRUE(isShutOff || route.path().links.size() == size_t{hasLink});
      return std::pair(route.path().cost, std::vector(route.points().begin(), route.points().end()));
    };
    EXPECT_GT(failEachAllocation([&] { return makeGrid(hasDetails, hasLink); },
                                 [&](PathFinder& finder) { return finder.findRoute(request); }, read),
              10);
  }
}

TEST(PathFinder, AnyAllocationOfASearchThatPaysForTurnsMayFail) {
  const Cell zone[] = {{19, 17}, {20, 17}, {21, 17}};
  for (uint32_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const bool isHex = seed % 4 == 3;
    const bool isShutOff = seed % 5 == 4;
    const Cell goal{38, isShutOff ? 18 : 1};
    const PathRequest request{.start = {1, 4},
                              .goals = {&goal, 1},
                              .mover = {.diagonals = static_cast<Diagonals>(seed % 4),
                                        .size = seed % 8 == 1 ? 2 : 1,
                                        .endsMove = std::span(zone).first(seed % 2 == 0 ? 3 : 0),
                                        .diagonalCost = isHex ? 1 : 1.5,
                                        .number = seed % 3},
                              .turnCost = 0.75,
                              .partial = true};
    const auto make = [&] {
      return makeGrid(seed % 3 != 0, seed % 7 == 0, isHex ? Topology::kHexOddR : Topology::kSquare);
    };
    const auto ask = [&](PathFinder& finder) {
      const Status status = seed >= 18 ? finder.prepare(request.mover) : Status::kOk;
      return status == Status::kOk ? finder.find(request) : status;
    };
    const auto read = [&](const PathFinder& finder) {
      const Path& path = finder.path();
      EXPECT_EQ(path.status, isShutOff ? PathStatus::kPartial : PathStatus::kFound);
      return std::pair(path.cost, std::vector(path.cells.begin(), path.cells.end()));
    };
    EXPECT_GT(failEachAllocation(make, ask, read), 10);
  }
}

}  // namespace
}  // namespace gs
