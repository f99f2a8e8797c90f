#include "combat/projection.hpp"

namespace gs {
namespace {

using simd::F32x4;

// Pairs of points vote for the axis on which they are closest. Unlike a range or a variance, a vote is not
// swayed by outliers. The pairs are scattered, since points often come in rows.
uint32_t narrowestAxis(std::span<const Vec3> points) {
  constexpr uint32_t kMostPairs = 128;
  uint32_t state = 0;
  const auto pick = [&] {
    state = state * 1664525 + 1013904223;
    return lanesOf(points[uint64_t{state} * points.size() >> 32]);
  };
  simd::I32x4 votes{};
  for (uint32_t pair = 0; pair < kMostPairs && pair < points.size(); ++pair) {
    const F32x4 first = pick();
    const F32x4 apart = simd::abs(pick() - first);
    votes -= apart <= simd::min(nextAxes(apart), nextAxes(nextAxes(apart)));
  }
  if (votes[2] >= votes[0] && votes[2] >= votes[1]) return 2;
  return votes[1] >= votes[0] ? 1 : 0;
}

}  // namespace

Projection project(std::span<const Vec3> points, Vec2* positions, float* depths) {
  const F32x4 most = simd::splat(kMaxCoordinate);
  Projection projection{most, -most, narrowestAxis(points)};
  for (const Vec3& point : points) {
    const F32x4 lanes = lanesOf(point);
    projection.low = simd::min(projection.low, lanes);
    projection.high = simd::max(projection.high, lanes);
    const F32x4 flat = projection.flat(lanes);
    *positions++ = {flat[0], flat[1]};
    *depths++ = reinterpret_cast<const float*>(&point)[projection.depthAxis];
  }
  return projection;
}

}  // namespace gs
