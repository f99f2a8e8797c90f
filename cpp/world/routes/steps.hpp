// What the router's work costs in steps. A step is about the time in which A* closes one cell. Each charge
// follows from the world's state alone, never from what happens to be cached, so that ticks repeat exactly.
#pragma once

#include <cstdint>

namespace gs::steps {

inline constexpr int64_t kStartSearch = 16;
inline constexpr int64_t kStartField = 64;

// How many of these make a step.
inline constexpr int64_t kLineCellsPerStep = 8;
inline constexpr int64_t kProbedCellsPerStep = 8;
inline constexpr int64_t kLaidCellsPerStep = 16;
inline constexpr int64_t kLinksPerStep = 4;
inline constexpr int64_t kUnitsPerStep = 8;
inline constexpr int64_t kJoinedTilesPerStep = 2;  // When regions are found again after an edit.
inline constexpr int64_t kWordsPerStep = 32;

}  // namespace gs::steps
