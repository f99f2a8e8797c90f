// The kernel for spheres, cones and boxes, which estimates as those of kernels.hpp do. Most of the targets in
// line with a shape are above or below it, so a sphere around the shape sieves them first. The estimate then
// runs seldom enough for one copy to serve every shape, for points and balls.
#pragma once

#include <array>

#include "combat/kernels.hpp"
#include "combat/projection.hpp"

namespace gs::kernels {

// Four vectors, by axis.
using Vectors = std::array<F32x4, 3>;

inline F32x4 dot(const Vectors& a, const Vectors& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

// The parts of four gaps that are the same for the attack zone and the warning zone.
struct Gaps {
  F32x4 outward;          // What the reach is compared with.
  F32x4 others;           // The gap to the faces that do not move with the reach.
  simd::I32x4 beside{};   // The centres that lie beyond a side,
  F32x4 acrossSquared{};  // and how far.

  F32x4 at(F32x4 reach, bool balls) const {
    const F32x4 gap = simd::max(outward - reach, others);
    if (!balls) return gap;
    const F32x4 pastEnd = simd::max(gap, F32x4{});
    return beside ? simd::sqrt(pastEnd * pastEnd + acrossSquared) : gap;
  }
};

// A batch of attackers that have one shape. Each value has a column, so that four are prepared at once.
class Aims3D {
 public:
  // Gives `flat` the poses and extents along the sorted axes. False if a direction is not fit for the shape.
  [[nodiscard]] bool take(const Shape& shape, const Poses3D& poses, uint32_t first, uint32_t count,
                          const Projection& projection, float largestRadius, Aims& flat);

  // Which of four targets are near enough to attacker q's shape that the largest ball might touch it.
  uint32_t near(uint32_t q, const Vectors& targets) const {
    const F32x4 sphere = spheres_[q];
    const Vectors offset{targets[0] - spread<0>(sphere), targets[1] - spread<1>(sphere),
                         targets[2] - spread<2>(sphere)};
    return simd::signs(dot(offset, offset) - spread<3>(sphere));
  }

  F32x4 sizes() const { return sizes_; }
  F32x4 tolerance(uint32_t q) const { return valueOf(kTolerance, q); }
  // A bound on the estimate's error, as a part of a ball's radius.
  F32x4 ballError(uint32_t q) const { return valueOf(kBallError, q); }

  // Without `balls` only a gap's sign is needed, so it may be too small.
  [[gnu::always_inline]] Gaps gaps(const Shape& shape, uint32_t q, const Vectors& targets, bool balls) const {
    const F32x4 outline = shape.lanes.outline;
    const Vectors from = vectorOf(kPosition, q);
    const Vectors offset{targets[0] - from[0], targets[1] - from[1], targets[2] - from[2]};
    const F32x4 distance = simd::sqrt(dot(offset, offset));
    const F32x4 inHole = spread<ShapeLanes::kInnerEdge>(outline) - distance;
    if (shape.kind == ShapeKind::kCircle) return {distance, inHole};

    const Vectors forward = vectorOf(kForward, q);
    const F32x4 ahead = dot(offset, forward);
    if (shape.kind == ShapeKind::kRect) {
      const F32x4 pastSide = simd::abs(dot(offset, vectorOf(kRight, q))) - shape.spread;
      const F32x4 pastTop = simd::abs(dot(offset, vectorOf(kUp, q))) - shape.halfHeight;
      const F32x4 across = simd::max(pastSide, pastTop);
      if (!balls) return {ahead, simd::max(across, -ahead)};
      const F32x4 lesser = simd::max(simd::min(pastSide, pastTop), F32x4{});
      return {ahead, across > 0 ? -ahead : simd::max(across, -ahead), across > 0,
              across * across + lesser * lesser};
    }

    // The root of distance² - ahead² would lose half its digits near the axis.
    const Vectors aside{offset[0] - ahead * forward[0], offset[1] - ahead * forward[1],
                        offset[2] - ahead * forward[2]};
    const F32x4 side = simd::sqrt(dot(aside, aside));
    const F32x4 cos = spread<ShapeLanes::kEdgeCos>(outline);
    const F32x4 sin = spread<ShapeLanes::kEdgeSin>(outline);
    const F32x4 across = side * cos - ahead * sin;
    if (!balls) return {distance, simd::max(inHole, across)};
    const F32x4 along = ahead * cos + side * sin;
    const simd::I32x4 beside = across >= 0;
    return {beside ? along : distance, beside ? shape.minRadius - along : simd::max(inHole, across), beside,
            across * across};
  }

 private:
  // A vector takes three columns. The directions are of unit length, and set only if the shape uses them.
  enum Column { kPosition = 0, kForward = 3, kRight = 6, kUp = 9, kTolerance = 12, kBallError, kColumns };

  F32x4 valueOf(int column, uint32_t q) const { return simd::splat(columns_[column][q]); }
  Vectors vectorOf(int column, uint32_t q) const {
    return {valueOf(column, q), valueOf(column + 1, q), valueOf(column + 2, q)};
  }
  F32x4 fourOf(int column, uint32_t q) const { return simd::load<F32x4>(&columns_[column][q]); }
  void setFour(int column, uint32_t q, F32x4 values) { simd::store(&columns_[column][q], values); }
  Vectors fourVectors(int column, uint32_t q) const {
    return {fourOf(column, q), fourOf(column + 1, q), fourOf(column + 2, q)};
  }

  // What surrounds four shapes, measured from their attackers: a box along the axes, and a sphere.
  struct Bounds {
    Vectors below;
    Vectors above;
    Vectors centre;
    F32x4 radius;
  };

  bool copy(int column, const Vec3* vectors, uint32_t count);
  void boundRound(const Shape& shape, uint32_t q, Bounds& bounds);
  bool boundBoxes(const Shape& shape, uint32_t q, const Projection& projection, float largestRadius,
                  Bounds& bounds);

  F32x4 sizes_;
  std::array<F32x4, QueryBatch::kMost> spheres_;  // A centre and a squared radius.
  std::array<std::array<float, QueryBatch::kMost>, kColumns> columns_;
};

}  // namespace gs::kernels
