// Each kernel estimates, in floats, how far four targets' centres lie outside a shape (negative: inside).
// The estimate settles all that is clear of an edge and zoneOf decides the rest, so the two cannot disagree.
// This is the floating-point filter of Fortune and Van Wyk, "Efficient Exact Arithmetic for Computational
// Geometry" (1993).
#pragma once

#include <algorithm>
#include <limits>

#include "combat/shape.hpp"
#include "core/simd.hpp"

namespace gs::kernels {

using simd::F32x4;

// A bound on the estimates' error, with a wide margin, for a shape and a target that span `size` together.
// The constant covers distances whose squares underflow.
inline float toleranceFor(float size) { return size * 4e-6F + 1e-18F; }

inline F32x4 hypot(F32x4 a, F32x4 b) { return simd::sqrt(a * a + b * b); }

// Every kernel has `bounds()`, a box around the warning zone relative to the attacker, and `gap(dx, dy,
// reach)`. Without kDiscs only the gap's sign is needed, so it may be too small.
class Circle {
 public:
  Circle(const Shape& shape, Vec2 /*forward*/) : shape_(shape), inner_(innerLimit(shape)) {}

  Box bounds() const {
    return {{-shape_.warnReach, -shape_.warnReach}, {shape_.warnReach, shape_.warnReach}};
  }

  template <bool kDiscs>
  F32x4 gap(F32x4 dx, F32x4 dy, F32x4 reach) const {
    const F32x4 distance = hypot(dx, dy);
    return simd::max(distance - reach, inner_ - distance);
  }

 protected:
  const Shape& shape_;

 private:
  // With no hole, the centre is no edge.
  static F32x4 innerLimit(const Shape& shape) {
    return simd::splat(shape.minRadius > 0 ? shape.minRadius : -std::numeric_limits<float>::infinity());
  }

  F32x4 inner_;
};

class Sector : Circle {
 public:
  Sector(const Shape& shape, Vec2 forward)
      : Circle(shape, forward), forward_(normalized(forward)), edge_(shape.unitEdge) {}

  // Along each axis the sector reaches its whole radius if it contains that axis, else as far as an edge.
  Box bounds() const {
    const F32x4 toward{-forward_.x, -forward_.y, forward_.x, forward_.y};
    const F32x4 beside = simd::abs(F32x4{forward_.y, forward_.x, forward_.y, forward_.x});
    const F32x4 byEdge = simd::max(toward * edge_.x + beside * edge_.y, F32x4{});
    const F32x4 extent = (toward >= edge_.x ? simd::splat(1.0F) : byEdge) * shape_.warnReach;
    return {{-extent[0], -extent[1]}, {extent[2], extent[3]}};
  }

  template <bool kDiscs>
  F32x4 gap(F32x4 dx, F32x4 dy, F32x4 reach) const {
    const F32x4 ahead = dx * forward_.x + dy * forward_.y;
    const F32x4 side = simd::abs(dy * forward_.x - dx * forward_.y);
    const F32x4 across = side * edge_.x - ahead * edge_.y;
    const F32x4 inWedge = simd::max(Circle::gap<kDiscs>(dx, dy, reach), across);
    if (!kDiscs) return inWedge;
    const F32x4 along = ahead * edge_.x + side * edge_.y;
    const F32x4 pastEnd = simd::max(simd::max(along - reach, shape_.minRadius - along), F32x4{});
    return across < 0 ? inWedge : hypot(pastEnd, across);
  }

 private:
  Vec2 forward_;
  Vec2 edge_;
};

class Rect {
 public:
  Rect(const Shape& shape, Vec2 forward)
      : forward_(normalized(forward)), halfWidth_(shape.spread), length_(shape.warnReach) {}

  Box bounds() const {
    const Vec2 middle = forward_ * (length_ / 2);
    const Vec2 half{std::abs(middle.x) + std::abs(forward_.y) * halfWidth_,
                    std::abs(middle.y) + std::abs(forward_.x) * halfWidth_};
    return {middle - half, middle + half};
  }

  template <bool kDiscs>
  F32x4 gap(F32x4 dx, F32x4 dy, F32x4 reach) const {
    const F32x4 ahead = dx * forward_.x + dy * forward_.y;
    const F32x4 pastEnd = simd::max(ahead - reach, -ahead);
    const F32x4 pastSide = simd::abs(dy * forward_.x - dx * forward_.y) - halfWidth_;
    const F32x4 pastEither = simd::max(pastEnd, pastSide);
    if (!kDiscs) return pastEither;
    return simd::min(pastEnd, pastSide) > 0 ? hypot(pastEnd, pastSide) : pastEither;
  }

 private:
  Vec2 forward_;
  float halfWidth_;
  float length_;
};

}  // namespace gs::kernels
