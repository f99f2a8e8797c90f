// Targets sorted into rows of cells, for queries of about one size.
//
// The cells are hashed, so the grid has no bounds and outliers cost nothing. A row starts at a multiple of
// the golden ratio in the table (Knuth's Fibonacci hashing) and its cells follow one another, so a query
// reads one run of targets a row. Targets much larger than a cell go in coarser levels, where they widen
// nobody else's search.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "combat/projection.hpp"
#include "combat/shape.hpp"
#include "combat/targets.hpp"
#include "core/buffer.hpp"
#include "core/simd.hpp"

namespace gs {

struct Query {
  const Shape* shape;
  Pose attacker;
  TargetFilter filter;
};

class TargetGrid {
 public:
  // The most queries that one call to collect() answers.
  static constexpr uint32_t kBatch = 64;

  // Makes build() infallible for up to `count` targets.
  [[nodiscard]] bool reserve(uint32_t count);

  // Copies the targets. `querySize` is what querySizeOf gives for a typical shape; it affects only speed.
  void build(const Targets& targets, float querySize);

  // After build(), lifts the targets into three dimensions. Their labels must be their places in `depths`.
  [[nodiscard]] bool addDepths(const float* depths, const Projection& projection);

  // Answers the first few queries, at least one, and returns how many. It is fastest with many of one kind of
  // shape in a row. Query q's hits, in no set order, end at hits[ends[q]]. `hits` must have roomForHits().
  uint32_t collect(std::span<const Query> queries, Hit* hits, uint32_t* ends) const;

  // The same after addDepths(). The poses from `first` on stand in for those of the queries. It is
  // fastest with many of one shape in a row, and answers none if a direction is not fit for its shape.
  uint32_t collect(std::span<const Query> queries, const Poses3D& poses, uint32_t first, Hit* hits,
                   uint32_t* ends) const;

  uint32_t roomForHits() const { return count_ + kHitsPerBatch + kLanes; }
  float querySize() const { return querySize_; }
  // The floor leaves kMaxLevels enough for the largest target.
  static float querySizeOf(const Shape& shape) { return std::max(shape.width, 1e-12F); }

 private:
  static constexpr uint32_t kLanes = 4;
  static constexpr uint32_t kMaxLevels = 24;
  static constexpr uint32_t kHitsPerBatch = 8192;

  struct Level {
    simd::F32x4 cellsPerUnit;  // x, y, x, y
    uint32_t firstCell;
    uint32_t cellCount;  // A power of two.
    uint32_t rowShift;
    uint32_t targetCount;
    float largestRadius;

    // The columns and rows of two points. It never decreases with them, which is all that correctness needs.
    simd::I32x4 cellsOf(simd::F32x4 points) const {
      const simd::F32x4 limit = simd::splat(1e9F);
      return simd::truncate(simd::min(simd::max(points * cellsPerUnit, -limit), limit));
    }
    template <class Words>
    Words slotOf(Words column, Words row) const {
      constexpr uint32_t kGoldenRatio = 0x9E3779B9;
      return ((row * kGoldenRatio >> rowShift) + column) & (cellCount - 1);
    }
  };

  uint32_t levelOf(float radius) const;
  void planLevels(const Targets& targets);
  void assignCells(const Targets& targets);

  class Search;

  uint32_t count_ = 0;
  float querySize_ = 0;
  bool hasDiscs_ = false;
  bool hasTeams_ = false;
  uint32_t usedLevels_ = 0;  // One bit each.
  std::array<Level, kMaxLevels> levels_{};
  Projection projection_;

  Buffer<uint32_t> cellStarts_;
  Buffer<uint32_t> cellOfTarget_;
  // In cell order, with padding for the last vector.
  Buffer<float> x_;
  Buffer<float> y_;
  Buffer<float> depths_;
  Buffer<float> radii_;
  Buffer<uint32_t> teamBits_;
  Buffer<Hit> labels_;
};

}  // namespace gs
