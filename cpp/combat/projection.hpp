// Lets the flat index hold targets in three dimensions: it sorts them by two axes, and the third is their
// depth.
#pragma once

#include <array>
#include <span>

#include "combat/zone.hpp"
#include "core/simd.hpp"

namespace gs {

struct Projection {
  // The corners of a box around the targets' centres.
  simd::F32x4 low{};
  simd::F32x4 high{};
  uint32_t depthAxis = 2;

  std::array<uint32_t, 2> sortedAxes() const { return {depthAxis == 0 ? 1U : 0U, depthAxis == 2 ? 1U : 2U}; }
};

// Splits each point into a position along the two axes on which the points spread most, and a depth.
Projection project(std::span<const Vec3> points, Vec2* positions, float* depths);

}  // namespace gs
