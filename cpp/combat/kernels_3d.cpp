#include "combat/kernels_3d.hpp"

#include <algorithm>

namespace gs::kernels {
namespace {

using simd::splat;

// Beyond any distance between an attacker and a point of a target.
constexpr float kFar = 10 * kMaxCoordinate;

// The sine², of about 2°, under which a box's forward and right are too near parallel for floats.
constexpr float kLeastSinSquared = 1e-3F;

Vectors scaled(const Vectors& a, F32x4 by) { return {a[0] * by, a[1] * by, a[2] * by}; }

constexpr int next(int axis) { return axis == 2 ? 0 : axis + 1; }

}  // namespace

// Fills the last four up with copies, and gives directions unit length. False if one is not a direction.
bool Aims3D::copy(int column, const Vec3* vectors, uint32_t count) {
  for (uint32_t q = 0; q < count; q += 4) {
    const auto at = [&](uint32_t lane) -> const Vec3& { return vectors[std::min(q + lane, count - 1)]; };
    const Vec3 &a = vectors[q], &b = at(1), &c = at(2), &d = at(3);
    Vectors four{F32x4{a.x, b.x, c.x, d.x}, F32x4{a.y, b.y, c.y, d.y}, F32x4{a.z, b.z, c.z, d.z}};
    if (column != kPosition) {
      const F32x4 size = simd::abs(four[0]) + simd::abs(four[1]) + simd::abs(four[2]);
      const simd::I32x4 inRange = (size >= 1e-30F) & (size <= 1e31F);
      if (simd::bitmask(inRange) != 0xF) return false;
      // Dividing by the size first keeps the squares in range.
      four = scaled(four, 1 / size);
      four = scaled(four, 1 / simd::sqrt(dot(four, four)));
    }
    for (int axis = 0; axis < 3; ++axis) setFour(column + axis, q, four[axis]);
  }
  return true;
}

// For spheres and cones.
void Aims3D::boundRound(const Shape& shape, uint32_t q, Bounds& bounds) {
  const F32x4 reach = splat(shape.warnReach);
  const bool isCone = shape.kind == ShapeKind::kSector;
  const float cos = isCone ? shape.lanes.outline[ShapeLanes::kEdgeCos] : -1;
  const float sin = shape.lanes.outline[ShapeLanes::kEdgeSin];
  // The sphere passes through the rim, and through the apex of a narrow cone.
  const float ahead = cos > sin ? 0.5F / cos : std::max(cos, 0.0F);
  bounds.radius = reach * (cos > sin ? ahead : cos > 0 ? sin : 1);
  setFour(kTolerance, q, spread<ShapeLanes::kTolerance>(sizes_));
  setFour(kBallError, q, splat(kRelativeError));
  const Vectors forward = isCone ? fourVectors(kForward, q) : Vectors{};
  for (int axis = 0; axis < 3; ++axis) {
    // A cone reaches its whole radius along an axis that it contains, else as far as its rim.
    const F32x4 toward = forward[axis];
    const F32x4 byRim = isCone ? hypot(forward[next(axis)], forward[next(next(axis))]) * sin : F32x4{};
    bounds.below[axis] = (-toward >= cos ? splat(1.0F) : byRim - toward * cos) * reach;
    bounds.above[axis] = (toward >= cos ? splat(1.0F) : byRim + toward * cos) * reach;
    bounds.centre[axis] = toward * reach * ahead;
  }
}

// False if some of the four are too skewed for the estimate.
bool Aims3D::boundBoxes(const Shape& shape, uint32_t q, const Projection& projection, float largestRadius,
                        Bounds& bounds) {
  const Vectors forward = fourVectors(kForward, q);
  const Vectors right = fourVectors(kRight, q);
  const F32x4 cos = dot(forward, right);
  const F32x4 sinSquared = 1 - cos * cos;
  const F32x4 stretch = 1 / simd::max(sinSquared, splat(kLeastSinSquared));
  const F32x4 upScale = simd::sqrt(stretch);
  const F32x4 error = stretch * kRelativeError;
  const F32x4 flatTolerance = stretch * spread<ShapeLanes::kTolerance>(shape.lanes.sizes);
  // Only so much of a tall box lies among the targets.
  F32x4 height = splat(std::min(shape.halfHeight, kFar));
  for (int axis = 0; axis < 3; ++axis) {
    const int a = next(axis);
    const int b = next(a);
    const F32x4 up = (forward[a] * right[b] - forward[b] * right[a]) * upScale;
    // A skewed box's edges run along its faces, and so not along forward and right.
    const F32x4 lengthwise = (forward[axis] - cos * right[axis]) * stretch * shape.warnReach;
    const F32x4 sideways = simd::abs(right[axis] - cos * forward[axis]) * stretch * shape.spread;
    const F32x4 below = bounds.below[axis] = sideways - simd::min(lengthwise, F32x4{});
    const F32x4 above = bounds.above[axis] = sideways + simd::max(lengthwise, F32x4{});
    setFour(kUp + axis, q, up);
    bounds.centre[axis] = lengthwise * 0.5F;
    const F32x4 position = fourOf(kPosition + axis, q);
    const F32x4 farthest =
        simd::max(simd::abs(projection.high[axis] - position), simd::abs(projection.low[axis] - position));
    height = simd::min(height, (farthest + largestRadius + below + above + flatTolerance) /
                                   simd::max(simd::abs(up) - error, F32x4{}));
  }
  for (int axis = 0; axis < 3; ++axis) {
    const F32x4 upward = simd::abs(fourOf(kUp + axis, q)) * height;
    bounds.below[axis] += upward;
    bounds.above[axis] += upward;
  }
  const float halfLength = shape.warnReach / 2;
  const F32x4 toCorner = halfLength * halfLength + shape.spread * shape.spread +
                         simd::abs(cos) * (shape.warnReach * shape.spread);
  bounds.radius = simd::sqrt(toCorner * stretch + height * height);
  // The estimate takes the box to be square, which is out by less than the cosine.
  setFour(kBallError, q, error + simd::abs(cos));
  // A tolerance that covers everything leaves every target to the exact rule.
  const simd::I32x4 tooSkewed = sinSquared < kLeastSinSquared;
  setFour(kTolerance, q, tooSkewed ? splat(10 * kFar) : flatTolerance * upScale + height * error);
  return simd::bitmask(tooSkewed) == 0;
}

bool Aims3D::take(const Shape& shape, const Poses3D& poses, uint32_t first, uint32_t count,
                  const Projection& projection, float largestRadius, Aims& flat) {
  const bool isBox = shape.kind == ShapeKind::kRect;
  copy(kPosition, poses.positions + first, count);
  if (shape.kind != ShapeKind::kCircle && !copy(kForward, poses.forwards + first, count)) return false;
  if (isBox && !copy(kRight, poses.rights + first, count)) return false;
  sizes_ = shape.lanes.sizes;
  // A box with no volume is empty, however near a ball comes.
  if (isBox)
    sizes_ = simd::min(sizes_, splat(std::min(shape.spread, shape.halfHeight))) > 0 ? sizes_ : splat(-kFar);

  const auto [u, v] = projection.sortedAxes();
  bool anyTooSkewed = false;
  for (uint32_t q = 0; q < count; q += 4) {
    Bounds bounds;
    if (isBox) {
      anyTooSkewed |= !boundBoxes(shape, q, projection, largestRadius, bounds);
    } else {
      boundRound(shape, q, bounds);
    }
    const F32x4 tolerance = fourOf(kTolerance, q);
    const Vectors from = fourVectors(kPosition, q);
    const F32x4 x = from[0] + bounds.centre[0];
    const F32x4 y = from[1] + bounds.centre[1];
    const F32x4 z = from[2] + bounds.centre[2];
    // Far from the origin the centre is rounded.
    const F32x4 rounding =
        (simd::abs(x) + simd::abs(y) + simd::abs(z)) * std::numeric_limits<float>::epsilon();
    const F32x4 radius = bounds.radius + tolerance + rounding + largestRadius * (1 + kRelativeError);
    const auto spheres = simd::transpose(x, y, z, radius * radius);
    for (uint32_t lane = 0; lane < 4; ++lane) spheres_[q + lane] = spheres[lane];
    for (const int side : {0, 1}) {
      const int axis = side == 0 ? u : v;
      flat.setFour(Aims::kX + side, q, from[axis]);
      flat.setFour(Aims::kLeft + side, q, simd::max(bounds.below[axis], F32x4{}) + tolerance);
      flat.setFour(Aims::kRight + side, q, simd::max(bounds.above[axis], F32x4{}) + tolerance);
    }
  }
  for (uint32_t a = first; anyTooSkewed && shape.halfHeight < kNoTop && a < first + count; ++a) {
    if (!hasUp(poses.forwards[a], poses.rights[a])) return false;
  }
  return true;
}

}  // namespace gs::kernels
