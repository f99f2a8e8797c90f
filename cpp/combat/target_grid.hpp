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
#include "combat/query.hpp"
#include "core/buffer.hpp"
#include "core/simd.hpp"

namespace gs {

class TargetGrid {
 public:
  // Makes build() infallible for up to `count` targets.
  [[nodiscard]] bool reserve(uint32_t count);

  // Copies the targets. `querySize` is what querySizeOf gives for a typical shape; it affects only speed.
  void build(const Targets& targets, float querySize);

  // After build(), lifts the targets into three dimensions. Their labels must be their places in `depths`.
  [[nodiscard]] bool addDepths(const float* depths, const Projection& projection);

  // Answers a batch's queries from `first` on, at least one, and returns the next that is left. Query q's
  // hits, in no set order, end at hits[ends[q]]. `hits` must have roomForHits().
  uint32_t collect(const QueryBatch& batch, uint32_t first, Hit* hits, uint32_t* ends) const;

  // The same after addDepths(), for a batch of one shape. The poses from `firstPose` on stand in for the
  // batch's. It answers none if a direction is not fit for the shape.
  uint32_t collect(const QueryBatch& batch, uint32_t first, const Poses3D& poses, uint32_t firstPose,
                   Hit* hits, uint32_t* ends) const;

  uint32_t roomForHits() const { return count_ + kHitsPerBatch + kLanes; }
  float querySize() const { return querySize_; }
  // The floor leaves kMaxLevels enough for the largest target.
  static float querySizeOf(const Shape& shape) { return std::max(shape.width, 1e-12F); }

 private:
  static constexpr uint32_t kLanes = 4;
  static constexpr uint32_t kMaxLevels = 24;
  static constexpr uint32_t kHitsPerBatch = 8192;

  struct Level {
    Vec2 cellsPerUnit;
    uint32_t firstCell;
    uint32_t cellCount;  // A power of two.
    uint32_t rowShift;
    uint32_t targetCount;
    float largestRadius;

    // The columns or rows of four coordinates. It never decreases with them, which is all that correctness
    // needs.
    static simd::I32x4 linesOf(simd::F32x4 coordinates, simd::F32x4 perUnit) {
      const simd::F32x4 limit = simd::splat(1e9F);
      return simd::truncate(simd::min(simd::max(coordinates * perUnit, -limit), limit));
    }
    simd::I32x4 columnsOf(simd::F32x4 x) const { return linesOf(x, simd::splat(cellsPerUnit.x)); }
    simd::I32x4 rowsOf(simd::F32x4 y) const { return linesOf(y, simd::splat(cellsPerUnit.y)); }
    simd::U32x4 slotsOf(simd::I32x4 columns, simd::I32x4 rows) const {
      constexpr uint32_t kGoldenRatio = 0x9E3779B9;
      const simd::U32x4 starts =
          simd::shiftedDown(reinterpret_cast<simd::U32x4>(rows) * kGoldenRatio, rowShift);
      return (starts + reinterpret_cast<simd::U32x4>(columns)) & (cellCount - 1);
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
