#include "combat/projection.hpp"

namespace gs {
namespace {

using simd::F32x4;

F32x4 lanesOf(const Vec3& a) { return F32x4{a.x, a.y, a.z, 0}; }
F32x4 nextAxes(F32x4 a) { return __builtin_shufflevector(a, a, 1, 2, 0, 3); }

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
  const auto [u, v] = projection.sortedAxes();
  for (const Vec3& point : points) {
    const F32x4 lanes = lanesOf(point);
    projection.low = simd::min(projection.low, lanes);
    projection.high = simd::max(projection.high, lanes);
    const auto* const parts = reinterpret_cast<const float*>(&point);
    *positions++ = {parts[u], parts[v]};
    *depths++ = parts[projection.depthAxis];
  }
  return projection;
}

}  // namespace gs
