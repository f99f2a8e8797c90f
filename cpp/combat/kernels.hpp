// Each kernel estimates, in floats, how far four targets' centres lie outside a shape (negative: inside).
// The estimate settles all that is clear of an edge and zoneOf decides the rest, so the two cannot disagree.
// This is the floating-point filter of Fortune and Van Wyk, "Efficient Exact Arithmetic for Computational
// Geometry" (1993).
#pragma once

#include "combat/query.hpp"
#include "core/simd.hpp"

namespace gs::kernels {

using simd::F32x4;
using simd::spread;

inline F32x4 hypot(F32x4 a, F32x4 b) { return simd::sqrt(a * a + b * b); }

// A batch of attackers' shapes, in place. Each value has a column, so that four are prepared at once.
struct Aims {
  // Forward is of unit length. The next eight are in the order of ShapeLanes.
  enum Column {
    kX,
    kY,
    kForwardX,
    kForwardY,
    kEdgeCos,
    kEdgeSin,
    kInnerEdge,
    kHalfWidth,
    kReach,
    kWarnReach,
    kMinRadius,
    kTolerance,
    kLeft,
    kUp,
    kRight,
    kDown,  // How far the warning zone reaches.
    kColumns
  };

  F32x4 four(uint32_t column, uint32_t q) const {
    return simd::load<F32x4>(&values[column * QueryBatch::kMost + q]);
  }
  void setFour(uint32_t column, uint32_t q, F32x4 four) {
    simd::store(&values[column * QueryBatch::kMost + q], four);
  }

  std::array<float, size_t{kColumns} * QueryBatch::kMost> values;
};

// One of them, in every lane. What a kernel leaves unused is never loaded.
struct Aim {
  [[gnu::always_inline]] Aim(const Aims& aims, uint32_t q) {
#pragma GCC unroll 12
    for (uint32_t column = 0; column < values.size(); ++column)
      values[column] = simd::splat(aims.values[column * QueryBatch::kMost + q]);
  }

  F32x4 operator[](Aims::Column column) const { return values[column]; }
  F32x4 aheadOf(F32x4 dx, F32x4 dy) const {
    return dx * values[Aims::kForwardX] + dy * values[Aims::kForwardY];
  }
  F32x4 sideOf(F32x4 dx, F32x4 dy) const {
    return simd::abs(dy * values[Aims::kForwardX] - dx * values[Aims::kForwardY]);
  }

  std::array<F32x4, Aims::kLeft> values;
};

// Without kDiscs only a gap's sign is needed, so it may be too small, or have another scale.
struct Circle {
  // Prepares four circles or sectors for points, whose distances can stay squared. Near the outer edge that
  // scales a gap by the diameter, so the rest is scaled to match.
  static void square(Aims& aims, uint32_t q) {
    constexpr float kUnderflow = 1e-36F;
    const F32x4 diameter = aims.four(Aims::kWarnReach, q) * 2;
    aims.setFour(Aims::kEdgeCos, q, aims.four(Aims::kEdgeCos, q) * diameter);
    aims.setFour(Aims::kEdgeSin, q, aims.four(Aims::kEdgeSin, q) * diameter);
    aims.setFour(Aims::kTolerance, q, aims.four(Aims::kTolerance, q) * diameter + kUnderflow);
    for (const Aims::Column radius : {Aims::kInnerEdge, Aims::kReach, Aims::kWarnReach})
      aims.setFour(radius, q, aims.four(radius, q) * simd::abs(aims.four(radius, q)));
  }

  template <bool kDiscs>
  static F32x4 gap(const Aim& aim, F32x4 dx, F32x4 dy, F32x4 reach) {
    const F32x4 distance = kDiscs ? hypot(dx, dy) : dx * dx + dy * dy;
    return simd::max(distance - reach, aim[Aims::kInnerEdge] - distance);
  }
};

struct Sector {
  // How far four reach to one side, given how far forward points toward that side, and along it: the whole
  // radius if they contain that axis, else as far as an edge.
  static F32x4 extent(const Aims& aims, uint32_t q, F32x4 toward, F32x4 along) {
    const F32x4 cos = aims.four(Aims::kEdgeCos, q);
    const F32x4 byEdge = simd::max(toward * cos + along * aims.four(Aims::kEdgeSin, q), F32x4{});
    return (toward >= cos ? simd::splat(1.0F) : byEdge) * aims.four(Aims::kWarnReach, q);
  }

  template <bool kDiscs>
  static F32x4 gap(const Aim& aim, F32x4 dx, F32x4 dy, F32x4 reach) {
    const F32x4 cos = aim[Aims::kEdgeCos];
    const F32x4 sin = aim[Aims::kEdgeSin];
    const F32x4 ahead = aim.aheadOf(dx, dy);
    const F32x4 side = aim.sideOf(dx, dy);
    const F32x4 across = side * cos - ahead * sin;
    const F32x4 inWedge = simd::max(Circle::gap<kDiscs>(aim, dx, dy, reach), across);
    if (!kDiscs) return inWedge;
    const F32x4 along = ahead * cos + side * sin;
    const F32x4 pastEnd = simd::max(along - reach, aim[Aims::kMinRadius] - along);
    return across < 0 ? inWedge : hypot(simd::max(pastEnd, F32x4{}), across);
  }
};

struct Rect {
  static F32x4 extent(const Aims& aims, uint32_t q, F32x4 toward, F32x4 along) {
    return simd::max(toward, F32x4{}) * aims.four(Aims::kWarnReach, q) +
           along * aims.four(Aims::kHalfWidth, q);
  }

  template <bool kDiscs>
  static F32x4 gap(const Aim& aim, F32x4 dx, F32x4 dy, F32x4 reach) {
    const F32x4 halfWidth = aim[Aims::kHalfWidth];
    const F32x4 ahead = aim.aheadOf(dx, dy);
    const F32x4 pastEnd = simd::max(ahead - reach, -ahead);
    const F32x4 pastSide = aim.sideOf(dx, dy) - halfWidth;
    const F32x4 pastEither = simd::max(pastEnd, pastSide);
    if (!kDiscs) return pastEither;
    const F32x4 gap = simd::min(pastEnd, pastSide) > 0 ? hypot(pastEnd, pastSide) : pastEither;
    // A rect with no area is empty, however near a disc comes.
    return simd::min(reach, halfWidth) > 0 ? gap : simd::splat(4 * kMaxCoordinate);
  }
};

}  // namespace gs::kernels
