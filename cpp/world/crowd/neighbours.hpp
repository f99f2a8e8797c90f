// Phase: neighbours. Reads the units, and writes the agents and who is near whom. Those that coast take their
// step here, while they are in the cache.
#pragma once

#include <array>

#include "grid/grid.hpp"
#include "world/census.hpp"
#include "world/crowd/agents.hpp"

namespace gs {

// Sorts the agents into rows of buckets. Each class of size has its own, so that a few giants do not widen
// everybody's search. Rows wrap round a table that follows the number of agents, and not the map.
class Neighbours {
 public:
  // Both are false when out of memory.
  [[nodiscard]] bool sort(const Grid& grid, Units& units, const Census& census, const Pace& pace,
                          Agents& agents, Vec2* courses);
  [[nodiscard]] bool list(Agents& agents, std::span<Steering> batch, float seconds);

 private:
  static constexpr uint32_t kSizeClasses = 8;

  struct Level {
    // The columns and rows of two points.
    simd::I32x4 bucketsOf(simd::F32x4 points) const;
    uint32_t indexOf(Cell bucket) const { return (bucket.y * stride + bucket.x) & (bucketCount - 1); }

    uint32_t agentCount = 0;
    float largestRadius = 0;
    // Each is x, y, x, y. Lanes that the compiler filled with other fields could be denormal, and slow.
    simd::F32x4 min = simd::splat(kEndless);
    simd::F32x4 max{};
    simd::F32x4 bucketsPerCell{};
    uint32_t stride = 0;
    uint32_t firstBucket = 0;
    uint32_t bucketCount = 0;  // A power of two.
  };

  class Search;

  uint32_t levelOf(const Body& body) const;
  uint32_t planLevels(const Units& units, uint32_t* slots);

  std::array<Level, 2 * kSizeClasses> levels_;  // Those on the ground, and then those that fly.
  uint32_t usedLevels_ = 0;                     // A bit each.
  float smallestRadius_ = 0;
  Buffer<uint32_t> starts_;  // The first slot of each bucket.
  Buffer<Vec2> points_;      // By place.
  // By slot, and padded.
  Buffer<float> x_;
  Buffer<float> y_;
  Buffer<float> radii_;
};

}  // namespace gs
