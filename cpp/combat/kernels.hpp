// Each kernel estimates, in floats, how far four targets' centres lie outside a shape (negative: inside).
// The estimate settles all that is clear of an edge and zoneOf decides the rest, so the two cannot disagree.
// This is the floating-point filter of Fortune and Van Wyk, "Efficient Exact Arithmetic for Computational
// Geometry" (1993).
#pragma once

#include "combat/shape.hpp"
#include "core/simd.hpp"

namespace gs::kernels {

using simd::F32x4;
using simd::spread;

inline F32x4 hypot(F32x4 a, F32x4 b) { return simd::sqrt(a * a + b * b); }

// One attacker's shape, in place.
struct Aim {
  F32x4 pose;  // x, y, and a forward of unit length
  ShapeLanes shape;
  F32x4 extents;  // How far the warning zone reaches left, up, right and down.

  F32x4 aheadOf(F32x4 dx, F32x4 dy) const { return dx * spread<2>(pose) + dy * spread<3>(pose); }
  F32x4 sideOf(F32x4 dx, F32x4 dy) const { return simd::abs(dy * spread<2>(pose) - dx * spread<3>(pose)); }
  // How far forward points toward each of those four sides, and along each.
  F32x4 toward() const { return __builtin_shufflevector(-pose, pose, 2, 3, 6, 7); }
  F32x4 along() const { return simd::abs(__builtin_shufflevector(pose, pose, 3, 2, 3, 2)); }
};

// Without kDiscs only a gap's sign is needed, so it may be too small.
struct Circle {
  static F32x4 extents(const Aim& aim) { return spread<ShapeLanes::kWarnReach>(aim.shape.sizes); }

  template <bool kDiscs>
  static F32x4 gap(const Aim& aim, F32x4 dx, F32x4 dy, F32x4 reach) {
    const F32x4 distance = hypot(dx, dy);
    return simd::max(distance - reach, spread<ShapeLanes::kInnerEdge>(aim.shape.outline) - distance);
  }
};

struct Sector {
  // Along each axis the sector reaches its whole radius if it contains that axis, else as far as an edge.
  static F32x4 extents(const Aim& aim) {
    const F32x4 cos = spread<ShapeLanes::kEdgeCos>(aim.shape.outline);
    const F32x4 byEdge = simd::max(
        aim.toward() * cos + aim.along() * spread<ShapeLanes::kEdgeSin>(aim.shape.outline), F32x4{});
    return (aim.toward() >= cos ? simd::splat(1.0F) : byEdge) * Circle::extents(aim);
  }

  template <bool kDiscs>
  static F32x4 gap(const Aim& aim, F32x4 dx, F32x4 dy, F32x4 reach) {
    const F32x4 cos = spread<ShapeLanes::kEdgeCos>(aim.shape.outline);
    const F32x4 sin = spread<ShapeLanes::kEdgeSin>(aim.shape.outline);
    const F32x4 ahead = aim.aheadOf(dx, dy);
    const F32x4 side = aim.sideOf(dx, dy);
    const F32x4 across = side * cos - ahead * sin;
    const F32x4 inWedge = simd::max(Circle::gap<kDiscs>(aim, dx, dy, reach), across);
    if (!kDiscs) return inWedge;
    const F32x4 along = ahead * cos + side * sin;
    const F32x4 pastEnd = simd::max(along - reach, spread<ShapeLanes::kMinRadius>(aim.shape.sizes) - along);
    return across < 0 ? inWedge : hypot(simd::max(pastEnd, F32x4{}), across);
  }
};

struct Rect {
  static F32x4 extents(const Aim& aim) {
    return simd::max(aim.toward(), F32x4{}) * spread<ShapeLanes::kWarnReach>(aim.shape.sizes) +
           aim.along() * spread<ShapeLanes::kHalfWidth>(aim.shape.outline);
  }

  template <bool kDiscs>
  static F32x4 gap(const Aim& aim, F32x4 dx, F32x4 dy, F32x4 reach) {
    const F32x4 halfWidth = spread<ShapeLanes::kHalfWidth>(aim.shape.outline);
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
