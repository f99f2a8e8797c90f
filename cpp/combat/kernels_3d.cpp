#include "combat/kernels_3d.hpp"

namespace gs::kernels {
namespace {

// Beyond any distance between an attacker and a point of a target.
constexpr float kFar = 10 * kMaxCoordinate;

// The sine², of about 2°, under which a box's forward and right are too near parallel for floats.
constexpr float kLeastSinSquared = 1e-3F;

F32x4 sumOfAxes(F32x4 a) { return spread<0>(a) + spread<1>(a) + spread<2>(a); }
F32x4 cross(F32x4 a, F32x4 b) { return nextAxes(a * nextAxes(b) - nextAxes(a) * b); }

F32x4 unit(const Vec3& direction) {
  // Dividing by the sum of the parts first keeps the squares in range.
  const F32x4 lanes = lanesOf(direction);
  const F32x4 scaled = lanes / sumOfAxes(simd::abs(lanes));
  return scaled / simd::sqrt(sumOfAxes(scaled * scaled));
}

}  // namespace

void Aim3D::take(Aim& flat, const Shape& shape, const Poses3D& poses, uint32_t at,
                 const Projection& projection, float largestRadius) {
  constexpr F32x4 kSides{-1, -1, 1, 1};
  position = lanesOf(poses.positions[at]);
  ballError = kRelativeError;
  flat.pose = projection.flat(position);
  flat.shape = shape.lanes;
  F32x4 tolerance = spread<ShapeLanes::kTolerance>(shape.lanes.sizes);
  const F32x4 reach = Circle::extents(flat);
  flat.extents = reach + tolerance;
  if (shape.kind == ShapeKind::kCircle) return;

  forward = unit(poses.forwards[at]);
  if (shape.kind == ShapeKind::kSector) {
    const F32x4 along = hypot(nextAxes(forward), nextAxes(nextAxes(forward)));
    flat.extents =
        Sector::extents(flat, projection.flat(forward) * kSides, projection.flat(along)) + tolerance;
    return;
  }

  right = unit(poses.rights[at]);
  const F32x4 normal = cross(forward, right);
  const F32x4 sinSquared = sumOfAxes(normal * normal);
  const F32x4 cos = sumOfAxes(forward * right);
  const F32x4 stretch = 1 / simd::max(sinSquared, simd::splat(kLeastSinSquared));
  const F32x4 error = stretch * kRelativeError;
  up = normal * simd::sqrt(stretch);
  halfHeight = simd::min(shape.halfHeight, kFar);
  // The estimate takes the box to be square, which is out by less than the cosine.
  ballError = (error + simd::abs(cos))[0];
  tolerance *= stretch;

  // A skewed box's edges run along its faces, and so not along forward and right.
  const F32x4 lengthwise = (forward - cos * right) * stretch * reach;
  const F32x4 sideways = simd::abs(right - cos * forward) * stretch * shape.spread;
  // Only so much of a tall box lies among the targets.
  const F32x4 farthest =
      simd::max(simd::abs(projection.high - position), simd::abs(projection.low - position)) + largestRadius;
  const F32x4 exits =
      (farthest + simd::abs(lengthwise) + sideways + tolerance) / simd::max(simd::abs(up) - error, F32x4{});
  const F32x4 height = simd::min(simd::min(spread<0>(exits), spread<1>(exits)),
                                 simd::min(spread<2>(exits), simd::splat(halfHeight)));
  // A tolerance that covers everything leaves every target to the exact rule.
  tolerance = sinSquared < kLeastSinSquared ? simd::splat(10 * kFar) : tolerance + height * error;
  flat.extents = simd::max(projection.flat(lengthwise) * kSides, F32x4{}) +
                 projection.flat(sideways + simd::abs(up) * height) + tolerance;

  // A box with no volume is empty, however near a ball comes.
  const F32x4 sizes = shape.lanes.sizes;
  flat.shape.sizes =
      simd::min(sizes, simd::splat(simd::min(shape.spread, halfHeight))) > 0 ? sizes : simd::splat(-kFar);
  flat.shape.sizes[ShapeLanes::kTolerance] = tolerance[0];
}

}  // namespace gs::kernels
