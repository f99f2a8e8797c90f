#pragma once

#include <array>

#include "combat/target_grid.hpp"

namespace gs::search_tasks {

// A task names up to four targets side by side and one query: the place of the first target, the query, and
// the lanes that still count.
inline constexpr int kPlaceShift = 12;
inline constexpr int kQueryShift = 6;
inline constexpr uint32_t kAllLanes = 15;
static_assert(TargetGrid::kBatch <= 1U << (kPlaceShift - kQueryShift) &&
              kMaxTargets < 1U << (32 - kPlaceShift));

inline uint32_t placeOf(uint32_t task) { return task >> kPlaceShift; }
inline uint32_t queryOf(uint32_t task) { return task >> kQueryShift & (TargetGrid::kBatch - 1); }

// For a run of each length that four tasks can cover, what to add to its place and query to make them.
inline constexpr uint32_t kShortRun = 16;
alignas(16) inline constexpr auto kTasksOfRun = [] {
  std::array<std::array<uint32_t, 4>, kShortRun + 1> tasks{};
  for (uint32_t length = 0; length <= kShortRun; ++length) {
    for (uint32_t at = 0; at < length; at += 4)
      tasks[length][at / 4] = at << kPlaceShift | (((1U << length) - 1) >> at & kAllLanes);
  }
  return tasks;
}();

// Spare tasks are written but not counted.
inline uint32_t* listShortRun(uint32_t* tasks, simd::U32x4 head, uint32_t length) {
  simd::store(tasks, head + simd::load<simd::U32x4>(&kTasksOfRun[length]));
  return tasks + (length + 3) / 4;
}

}  // namespace gs::search_tasks
