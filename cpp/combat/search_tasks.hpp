#pragma once

#include <array>

#include "combat/query.hpp"

namespace gs::search_tasks {

// A task names up to four targets side by side and one query: the place of the first target, the query, and
// the lanes that still count.
inline constexpr int kPlaceShift = 12;
inline constexpr int kQueryShift = 6;
inline constexpr uint32_t kAllLanes = 15;
static_assert(QueryBatch::kMost <= 1U << (kPlaceShift - kQueryShift) &&
              kMaxTargets < 1U << (32 - kPlaceShift));

// It ends a list, and has a bit that sets it apart from the tasks of every query.
inline constexpr uint32_t kNoTask = kAllLanes + 1;
inline constexpr uint32_t kOwnerMask = (1U << kPlaceShift) - 1 - kAllLanes;

inline uint32_t placeOf(uint32_t task) { return task >> kPlaceShift; }
inline uint32_t queryOf(uint32_t task) { return task >> kQueryShift & (QueryBatch::kMost - 1); }

// For a run of each length up to this, what to add to its place and query to make its tasks.
inline constexpr uint32_t kShortRun = 32;
alignas(16) inline constexpr auto kTasksOfRun = [] {
  std::array<std::array<uint32_t, kShortRun / 4>, kShortRun + 1> tasks{};
  for (uint32_t length = 0; length <= kShortRun; ++length) {
    for (uint32_t at = 0; at < length; at += 4)
      tasks[length][at / 4] = at << kPlaceShift | (((uint64_t{1} << length) - 1) >> at & kAllLanes);
  }
  return tasks;
}();

// Spare tasks are written but not counted.
inline uint32_t* listShortRun(uint32_t* tasks, uint32_t q, uint32_t first, uint32_t length) {
  const uint32_t head = first << kPlaceShift | q << kQueryShift;
  simd::store(tasks, head + simd::load<simd::U32x4>(kTasksOfRun[length].data()));
  simd::store(tasks + 4, head + simd::load<simd::U32x4>(kTasksOfRun[length].data() + 4));
  return tasks + (length + 3) / 4;
}

}  // namespace gs::search_tasks
