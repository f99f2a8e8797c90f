#pragma once

#include <cstdint>

#include "core/vec2.hpp"

namespace gs {

// What a query reports for a target: its index, its flags, and whether it is only in the warning zone.
using Hit = uint32_t;
inline constexpr Hit kHitIndexMask = (1U << 20) - 1;
inline constexpr int kHitFlagsShift = 20;
inline constexpr Hit kHitWarning = 1U << 31;

inline uint32_t indexOf(Hit hit) { return hit & kHitIndexMask; }
inline bool isWarning(Hit hit) { return (hit & kHitWarning) != 0; }

// Arrays that describe targets. All but `positions` may be null.
struct Targets {
  uint32_t count = 0;
  const Vec2* positions = nullptr;
  const float* radii = nullptr;
  // One bit each, or none for a target with no team.
  const uint32_t* teamBits = nullptr;
  // What to report for each target, below kHitWarning. Without it, the target's place in these arrays.
  const Hit* labels = nullptr;
};

// Which targets a query may report. The default lets all through.
struct TargetFilter {
  static constexpr uint32_t kNobody = ~0U;

  uint32_t teams = 0;
  // Whether `teams` lists those to keep rather than those to skip. A target with no team is in no list.
  bool keepTeams = false;
  uint32_t excludedIndex = kNobody;
  // Targets whose labels have any of these bits are skipped.
  Hit skippedFlags = 0;

  // For a target that is not the excluded one.
  bool passes(uint32_t teamBit, Hit flags) const {
    return ((teamBit & teams) != 0) == keepTeams && (flags & skippedFlags) == 0;
  }
  bool passesAll() const { return (teams | uint32_t{keepTeams} | ~excludedIndex | skippedFlags) == 0; }
};

}  // namespace gs
