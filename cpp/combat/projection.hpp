// Lets the flat index hold targets in three dimensions: it sorts them by two axes, and the third is their
// depth.
#pragma once

#include <span>

#include "combat/zone.hpp"
#include "core/simd.hpp"

namespace gs {

// x, y, z and 0.
inline simd::F32x4 lanesOf(const Vec3& a) { return simd::F32x4{a.x, a.y, a.z, 0}; }

// y, z, x and 0.
inline simd::F32x4 nextAxes(simd::F32x4 a) { return __builtin_shufflevector(a, a, 1, 2, 0, 3); }

struct Projection {
  // The corners of a box around the targets' centres.
  simd::F32x4 low{};
  simd::F32x4 high{};
  uint32_t depthAxis = 2;

  // The parts along the two sorted axes, twice over.
  simd::F32x4 flat(simd::F32x4 a) const {
    const simd::I32x4 kept = simd::compress(reinterpret_cast<simd::I32x4>(a), 7 ^ (1U << depthAxis));
    return reinterpret_cast<simd::F32x4>(__builtin_shufflevector(kept, kept, 0, 1, 0, 1));
  }
};

// Splits each point into a position along the two axes on which the points spread most, and a depth.
Projection project(std::span<const Vec3> points, Vec2* positions, float* depths);

}  // namespace gs
