// The kernel for spheres, cones and boxes, which estimates as those of kernels.hpp do. To keep the module
// small, one copy serves all three. A batch has one kind of shape, so its branches are predicted.
#pragma once

#include "combat/kernels.hpp"
#include "combat/projection.hpp"

namespace gs::kernels {

// Four targets' offsets from an attacker.
struct Offsets {
  F32x4 x, y, z;

  F32x4 along(F32x4 axis) const { return x * spread<0>(axis) + y * spread<1>(axis) + z * spread<2>(axis); }
  F32x4 length() const { return simd::sqrt(x * x + y * y + z * z); }
};

// The parts of four gaps that are the same for the attack zone and the warning zone.
struct Gaps {
  F32x4 outward;          // What the reach is compared with.
  F32x4 others;           // The gap to the faces that do not move with the reach.
  simd::I32x4 beside{};   // The balls whose centres lie beyond a side,
  F32x4 acrossSquared{};  // and how far.

  F32x4 at(F32x4 reach, bool balls) const {
    const F32x4 gap = simd::max(outward - reach, others);
    if (!balls) return gap;
    const F32x4 pastEnd = simd::max(gap, F32x4{});
    return beside ? simd::sqrt(pastEnd * pastEnd + acrossSquared) : gap;
  }
};

// What an attacker has in three dimensions besides its Aim, which covers the two sorted axes.
struct Aim3D {
  F32x4 position;
  F32x4 forward;  // These three are of unit length, and set only for the shapes that use them.
  F32x4 right;
  F32x4 up;
  float halfHeight;
  float ballError;  // A bound on the estimate's error, as a part of a ball's radius.

  // Fills in `flat` too.
  void take(Aim& flat, const Shape& shape, const Poses3D& poses, uint32_t at, const Projection& projection,
            float largestRadius);

  Gaps gaps(ShapeKind kind, F32x4 outline, F32x4 sizes, const Offsets& d, bool balls) const {
    if (kind == ShapeKind::kRect) {
      const F32x4 ahead = d.along(forward);
      const F32x4 pastSide = simd::abs(d.along(right)) - spread<ShapeLanes::kHalfWidth>(outline);
      const F32x4 pastTop = simd::abs(d.along(up)) - halfHeight;
      const F32x4 across = simd::max(pastSide, pastTop);
      if (!balls) return {ahead, simd::max(across, -ahead)};
      const F32x4 lesser = simd::max(simd::min(pastSide, pastTop), F32x4{});
      return {ahead, across > 0 ? -ahead : simd::max(across, -ahead), across > 0,
              across * across + lesser * lesser};
    }
    const F32x4 distance = d.length();
    const F32x4 inHole = spread<ShapeLanes::kInnerEdge>(outline) - distance;
    if (kind == ShapeKind::kCircle) return {distance, inHole};

    const F32x4 cos = spread<ShapeLanes::kEdgeCos>(outline);
    const F32x4 sin = spread<ShapeLanes::kEdgeSin>(outline);
    const F32x4 ahead = d.along(forward);
    // The root of distance² - ahead² would lose half its digits near the axis.
    const F32x4 side = Offsets{d.x - ahead * spread<0>(forward), d.y - ahead * spread<1>(forward),
                               d.z - ahead * spread<2>(forward)}
                           .length();
    const F32x4 across = side * cos - ahead * sin;
    if (!balls) return {distance, simd::max(inHole, across)};
    const F32x4 along = ahead * cos + side * sin;
    const simd::I32x4 beside = across >= 0;
    return {beside ? along : distance,
            beside ? spread<ShapeLanes::kMinRadius>(sizes) - along : simd::max(inHole, across), beside,
            across * across};
  }
};

}  // namespace gs::kernels
