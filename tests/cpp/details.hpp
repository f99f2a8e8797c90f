// Terrain, edges, heights and movers for the tests that need a grid with all of them.
#pragma once

#include <bit>
#include <vector>

#include "grid/grid.hpp"

namespace gs::testing {

enum Terrain : uint32_t { kForest = 1, kRoad };
enum Kind : uint32_t { kTank = 1, kScout };

// A tank is stopped by forest and fast on roads. A scout pays `forestForScouts`, and climbs only low steps.
inline std::vector<uint32_t> legendWords(float forestForScouts = 1.5F) {
  std::vector<uint32_t> words{2, 2, 1, 'f', 1, 'r'};
  const auto addMover = [&](uint32_t letter, ClimbLimits limits, float forest, float road) {
    words.insert(words.end(), {1, letter});
    for (const float number : {limits.up, limits.down, 1.0F, forest, road})
      words.push_back(std::bit_cast<uint32_t>(number));
  };
  addMover('t', {}, kBlocked, 0.5F);
  addMover('s', {0.5F, 2}, forestForScouts, 1);
  return words;
}

// These three are false when out of memory.
inline bool fillDetail(Grid& grid, Plane plane, const CellBox& box, uint32_t value) {
  if (!grid.reserveFor(plane, {&value, 1})) return false;
  grid.write(plane, box, &value, true);
  return true;
}

inline bool fillHeight(Grid& grid, const CellBox& box, float height) {
  return fillDetail(grid, Plane::kHeights, box, std::bit_cast<uint32_t>(height));
}

// For a grid of at least 16 × 10: a wood, a road, a plateau with one ramp, a thin wall, a ledge and a
// curtain.
inline bool addDetails(Grid& grid) {
  const Edge edges[] = {{{10, 6}, {10, 7}, true, true, true},
                        {{11, 6}, {11, 7}, true, true, true},
                        {{6, 7}, {7, 7}, false, true, false},
                        {{8, 9}, {9, 9}, false, false, true}};
  return grid.setLegend(legendWords()) && fillDetail(grid, Plane::kTerrain, {{11, 3}, {12, 5}}, kForest) &&
         fillDetail(grid, Plane::kTerrain, {{3, 8}, {12, 8}}, kRoad) &&
         fillHeight(grid, {{3, 0}, {5, 1}}, 1) && fillHeight(grid, CellBox::of({2, 0}), 0.5F) &&
         std::ranges::all_of(edges, [&](const Edge& edge) { return grid.setEdge(edge) == Status::kOk; });
}

// All that a user can read from a grid.
inline std::vector<uint32_t> contentsOf(const Grid& grid) {
  std::vector<uint32_t> words(kPlanes.size() * grid.layout().cellCount());
  for (size_t plane = 0; plane < kPlanes.size(); ++plane)
    grid.read(kPlanes[plane], grid.layout().bounds(), &words[plane * grid.layout().cellCount()]);
  for (const Link& link : grid.links().all())
    words.insert(words.end(), {packCell(link.from), packCell(link.to), std::bit_cast<uint32_t>(link.cost)});
  words.insert(words.end(), grid.legend().words().begin(), grid.legend().words().end());
  return words;
}

}  // namespace gs::testing
