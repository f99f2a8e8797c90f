#include "combat/kernels_3d.hpp"

#include <algorithm>

namespace gs::kernels {
namespace {

using simd::splat;

// Beyond any distance between an attacker and a point of a target.
constexpr float kFar = 10 * kMaxCoordinate;

// The sine², of about 2°, under which a box's forward and right are too near parallel for floats.
constexpr float kLeastSinSquared = 1e-3F;

constexpr int next(int axis) { return axis == 2 ? 0 : axis + 1; }

}  // namespace

// Fills the last four up with copies, and gives directions unit length. False if one is not a direction.
bool Aims3D::copy(int column, const Vec3* vectors, uint32_t count) {
  for (uint32_t q = 0; q < ((count + 3) & ~3U); ++q) {
    const Vec3& vector = vectors[std::min(q, count - 1)];
    columns_[column][q] = vector.x;
    columns_[column + 1][q] = vector.y;
    columns_[column + 2][q] = vector.z;
  }
  for (uint32_t q = 0; column != kPosition && q < count; q += 4) {
    const auto [x, y, z] = fourVectors(column, q);
    const F32x4 size = simd::abs(x) + simd::abs(y) + simd::abs(z);
    const simd::I32x4 inRange = (size >= 1e-30F) & (size <= 1e31F);
    if (simd::bitmask(inRange) != 0xF) return false;
    // Dividing by the size first keeps the squares in range.
    const F32x4 shrink = 1 / size;
    const Vectors scaled{x * shrink, y * shrink, z * shrink};
    const F32x4 scale = 1 / simd::sqrt(dot(scaled, scaled));
    for (int axis = 0; axis < 3; ++axis) setFour(column + axis, q, scaled[axis] * scale);
  }
  return true;
}

// Bounds four spheres or cones. Here and for boxes, the centres are left as offsets from the attackers.
void Aims3D::boundRound(const Shape& shape, uint32_t q, Extents& extents) {
  const F32x4 reach = splat(shape.warnReach);
  const bool isCone = shape.kind == ShapeKind::kSector;
  const float cos = isCone ? shape.lanes.outline[ShapeLanes::kEdgeCos] : -1;
  const float sin = shape.lanes.outline[ShapeLanes::kEdgeSin];
  // The sphere passes through the rim, and through the apex of a narrow cone.
  const float ahead = cos > sin ? 0.5F / cos : std::max(cos, 0.0F);
  setFour(kBound, q, reach * (cos > sin ? ahead : cos > 0 ? sin : 1));
  setFour(kTolerance, q, spread<ShapeLanes::kTolerance>(sizes_));
  setFour(kBallError, q, splat(kRelativeError));
  const Vectors forward = isCone ? fourVectors(kForward, q) : Vectors{};
  for (int axis = 0; axis < 3; ++axis) {
    // A cone reaches its whole radius along an axis that it contains, else as far as its rim.
    const F32x4 toward = forward[axis];
    const F32x4 byRim = isCone ? hypot(forward[next(axis)], forward[next(next(axis))]) * sin : F32x4{};
    extents.below[axis] = (-toward >= cos ? splat(1.0F) : byRim - toward * cos) * reach;
    extents.above[axis] = (toward >= cos ? splat(1.0F) : byRim + toward * cos) * reach;
    setFour(kCentre + axis, q, toward * reach * ahead);
  }
}

// False if some of the four are too skewed for the estimate.
bool Aims3D::boundBoxes(const Shape& shape, uint32_t q, const Projection& projection, float largestRadius,
                        Extents& extents) {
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
    const F32x4 below = extents.below[axis] = sideways - simd::min(lengthwise, F32x4{});
    const F32x4 above = extents.above[axis] = sideways + simd::max(lengthwise, F32x4{});
    setFour(kUp + axis, q, up);
    setFour(kCentre + axis, q, lengthwise * 0.5F);
    const F32x4 position = fourOf(kPosition + axis, q);
    const F32x4 farthest =
        simd::max(simd::abs(projection.high[axis] - position), simd::abs(projection.low[axis] - position));
    height = simd::min(height, (farthest + largestRadius + below + above + flatTolerance) /
                                   simd::max(simd::abs(up) - error, F32x4{}));
  }
  for (int axis = 0; axis < 3; ++axis) {
    const F32x4 upward = simd::abs(fourOf(kUp + axis, q)) * height;
    extents.below[axis] += upward;
    extents.above[axis] += upward;
  }
  const float halfLength = shape.warnReach / 2;
  const F32x4 toCorner = halfLength * halfLength + shape.spread * shape.spread +
                         simd::abs(cos) * (shape.warnReach * shape.spread);
  setFour(kBound, q, simd::sqrt(toCorner * stretch + height * height));
  // The estimate takes the box to be square, which is out by less than the cosine.
  setFour(kBallError, q, error + simd::abs(cos));
  // A tolerance that covers everything leaves every target to the exact rule.
  const simd::I32x4 tooSkewed = sinSquared < kLeastSinSquared;
  setFour(kTolerance, q, tooSkewed ? splat(10 * kFar) : flatTolerance * upScale + height * error);
  return simd::bitmask(tooSkewed) == 0;
}

bool Aims3D::take(const Shape& shape, const Poses3D& poses, uint32_t first, uint32_t count,
                  const Projection& projection, float largestRadius, Aim* flat) {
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
    Extents extents;
    if (isBox) {
      anyTooSkewed |= !boundBoxes(shape, q, projection, largestRadius, extents);
    } else {
      boundRound(shape, q, extents);
    }
    const F32x4 tolerance = fourOf(kTolerance, q);
    F32x4 bound = fourOf(kBound, q) + tolerance;
    for (int axis = 0; axis < 3; ++axis) {
      const F32x4 centre = fourOf(kCentre + axis, q) + fourOf(kPosition + axis, q);
      setFour(kCentre + axis, q, centre);
      // Far from the origin the centre is rounded.
      bound += simd::abs(centre) * std::numeric_limits<float>::epsilon();
    }
    setFour(kBound, q, bound);
    const auto each = simd::transpose(extents.below[u], extents.below[v], extents.above[u], extents.above[v]);
    for (uint32_t lane = 0; lane < 4; ++lane) {
      const uint32_t at = q + lane;
      flat[at].pose = F32x4{columns_[kPosition + u][at], columns_[kPosition + v][at], 0, 0};
      flat[at].extents = simd::max(each[lane], F32x4{}) + valueOf(kTolerance, at);
    }
  }
  for (uint32_t a = first; anyTooSkewed && shape.halfHeight < kNoTop && a < first + count; ++a) {
    if (!hasUp(poses.forwards[a], poses.rights[a])) return false;
  }
  return true;
}

}  // namespace gs::kernels
