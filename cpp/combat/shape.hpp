#pragma once

#include <cstdint>
#include <limits>

#include "core/simd.hpp"
#include "core/vec2.hpp"

namespace gs {

inline constexpr float kMaxCoordinate = 1e7F;
inline constexpr uint32_t kMaxTargets = 1'000'000;
inline constexpr float kNoTop = std::numeric_limits<float>::infinity();

enum class ShapeKind : uint32_t { kCircle, kSector, kRect };
enum class Zone : uint8_t { kOutside, kWarn, kAttack };

// A shape as its user gives it, and as it is stored and passed from TypeScript.
struct ShapeSpec {
  ShapeKind kind = ShapeKind::kCircle;
  float reach = 0;      // The radius, or a rect's length.
  float warnReach = 0;  // At least `reach`.
  float minRadius = 0;  // At most `reach`.
  float spread = 0;     // A sector's degrees, or a rect's half width.

  bool valid() const;
};

// The direction of a sector's edge, from forward. It is not of unit length: at multiples of 30° and 45° it
// is scaled so that the squares are whole numbers.
struct SectorEdge {
  double cos = 1;
  double sin = 0;
  double cosSquared = 1;
  double sinSquared = 0;
};

// A bound on the error of the kernels' estimates, with a wide margin, as a part of a shape's or target's
// size.
inline constexpr float kRelativeError = 4e-6F;

// What the kernels need of a shape, packed so that two loads fetch it.
struct ShapeLanes {
  // kInnerEdge is `minRadius`, or far below zero when there is no hole and so no edge.
  enum Outline { kEdgeCos, kEdgeSin, kInnerEdge, kHalfWidth };
  enum Sizes { kReach, kWarnReach, kMinRadius, kTolerance };

  // Not initialised, or every search would clear a whole batch of them.
  simd::F32x4 outline;
  simd::F32x4 sizes;
};

// A shape ready for testing. A sector of 360° becomes a circle.
struct Shape : ShapeSpec {
  Shape() = default;
  explicit Shape(const ShapeSpec& spec);

  // Gives a rect a top and a bottom, which only three dimensions know of.
  void setHalfHeight(float half);

  SectorEdge edge;
  float width = 0;  // The most that the warning zone spans in any direction.
  float halfHeight = kNoTop;
  ShapeLanes lanes{};
};

// Where an attacker stands and faces. `forward` has any length but zero.
struct Pose {
  Vec2 position;
  Vec2 forward{1, 0};
};

}  // namespace gs
