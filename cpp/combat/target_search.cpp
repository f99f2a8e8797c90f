// The searching half of TargetGrid.
//
// A query reads a few runs of a few targets each, and looping over them one by one would spend most of its
// time on mispredicted branches. So a batch of queries first lists every vector of four targets that it must
// test, without branching, and one long loop then tests them all.
#include <bit>

#include "combat/kernels.hpp"
#include "combat/kernels_3d.hpp"
#include "combat/search_tasks.hpp"
#include "combat/target_grid.hpp"
#include "combat/zone.hpp"

namespace gs {

using simd::F32x4;
using simd::I32x4;
using simd::U32x4;

using kernels::Aim;
using simd::spread;
using namespace search_tasks;

class TargetGrid::Search {
 public:
  Search(const TargetGrid& grid, const Query* queries, Hit* hits, uint32_t* ends)
      : grid_(grid), queries_(queries), hits_(hits), ends_(ends) {}

  template <class Kernel>
  uint32_t run(uint32_t most) {
    judge_ = grid_.hasDiscs_ ? &Search::judge<Kernel, true> : &Search::judge<Kernel, false>;
    return answer(aim<Kernel>(most));
  }

  uint32_t run3D(uint32_t most, const Poses3D& poses, uint32_t first) {
    const Shape& shape = *queries_[0].shape;
    uint32_t count = 0;
    for (; count < most && queries_[count].shape == &shape; ++count)
      filtered_ |= !queries_[count].filter.passesAll();
    warns_ = shape.warnReach > shape.reach;
    judge_ = &Search::judge3D;
    poses_ = &poses;
    firstPose_ = first;
    const Projection& projection = grid_.projection_;
    const auto [u, v] = projection.sortedAxes();
    axes_[u] = grid_.x_.data();
    axes_[v] = grid_.y_.data();
    axes_[projection.depthAxis] = grid_.depths_.data();
    const float largestRadius = grid_.levels_[std::bit_width(grid_.usedLevels_ / 2)].largestRadius;
    return aims3D_.take(shape, poses, first, count, projection, largestRadius, aims_.data()) ? answer(count)
                                                                                             : 0;
  }

 private:
  static constexpr uint32_t kMostTasks = 512;
  static constexpr uint32_t kUsualRows = 3;

  struct Runs {
    U32x4 firsts;
    U32x4 lengths;
  };

  // Prepares the first queries that have one kind of shape, and returns how many.
  template <class Kernel>
  uint32_t aim(uint32_t most) {
    const Query* const queries = queries_;
    const ShapeKind kind = queries[0].shape->kind;
    bool filtered = false;
    bool warns = false;
    uint32_t q = 0;
    for (; q < most && queries[q].shape->kind == kind; ++q) {
      const Query& query = queries[q];
      Aim aim{simd::load<F32x4>(&query.attacker), query.shape->lanes, {}};
      if (!std::is_same_v<Kernel, kernels::Circle>) aim.pose = withUnitForward(aim.pose);
      aim.extents = Kernel::extents(aim) + spread<ShapeLanes::kTolerance>(aim.shape.sizes);
      filtered |= !query.filter.passesAll();
      warns |= query.shape->warnReach > query.shape->reach;
      aims_[q] = aim;
    }
    filtered_ = filtered;
    warns_ = warns;
    return q;
  }

  static F32x4 withUnitForward(F32x4 pose) {
    // Dividing by the larger part first keeps the squares in range.
    const F32x4 size = simd::abs(pose);
    const F32x4 scaled = pose / simd::max(spread<2>(size), spread<3>(size));
    return __builtin_shufflevector(pose, scaled / kernels::hypot(spread<2>(scaled), spread<3>(scaled)), 0, 1,
                                   6, 7);
  }

  uint32_t* testIfFull(uint32_t* tasks) {
    if (tasks < tasks_.data() + kMostTasks) [[likely]]
      return tasks;
    test(tasks);
    return tasks_.data();
  }

  uint32_t* listRun(uint32_t* tasks, uint32_t q, uint32_t first, uint32_t end) {
    for (; first < end; first += kShortRun) {
      const U32x4 head = U32x4{} + (first << kPlaceShift | q << kQueryShift);
      tasks = testIfFull(listShortRun(tasks, head, std::min(end - first, kShortRun)));
    }
    return tasks;
  }

  // The columns and rows at the corners of what a query must search in a level.
  static I32x4 cellsAround(const Aim& aim, const Level& level) {
    const F32x4 centre = __builtin_shufflevector(aim.pose, aim.pose, 0, 1, 0, 1);
    const F32x4 extents = aim.extents + level.largestRadius * (1 + kRelativeError);
    return level.cellsOf(__builtin_shufflevector(centre - extents, centre + extents, 0, 1, 6, 7));
  }

  // Any n rows start at least 0.38 / n of the table apart, so wider runs could overlap.
  static bool runsMayOverlap(const Level& level, uint32_t columns, uint32_t rows) {
    return uint64_t{columns + 1} * rows * 3 > level.cellCount;
  }

  // Looks up the runs of usual queries in the finest level. The others are given a run that is not short.
  void findShortRuns(uint32_t count) {
    const Level level = grid_.levels_[std::countr_zero(grid_.usedLevels_)];
    const uint32_t* const starts = grid_.cellStarts_.data();
    const auto widest = static_cast<int32_t>(level.cellCount / (3 * kUsualRows));
    for (uint32_t q = 0; q < count; ++q) {
      const I32x4 cells = cellsAround(aims_[q], level);
      const I32x4 rows = spread<1>(cells) + I32x4{0, 1, 2, 3};
      const I32x4 unused = rows > spread<3>(cells);
      const I32x4 columns = (spread<2>(cells) - spread<0>(cells) + 1) & ~unused;
      const U32x4 slots =
          level.slotOf(reinterpret_cast<U32x4>(spread<0>(cells)), reinterpret_cast<U32x4>(rows));
      const I32x4 stops = reinterpret_cast<I32x4>(slots) + columns;
      const I32x4 unusual =
          (stops > static_cast<int32_t>(level.cellCount)) | (columns >= I32x4{widest, widest, widest, 1});
      Runs& runs = runs_[q];
      if (simd::bitmask(unusual) != 0) [[unlikely]] {
        runs.lengths = U32x4{} + (kShortRun + 1);
        continue;
      }
      runs.firsts = U32x4{starts[slots[0]], starts[slots[1]], starts[slots[2]], 0};
      runs.lengths = U32x4{starts[stops[0]], starts[stops[1]], starts[stops[2]], 0} - runs.firsts;
    }
  }

  [[gnu::noinline]] uint32_t* listLevels(uint32_t* tasks, uint32_t q, uint32_t levels) {
    for (; levels != 0; levels &= levels - 1) {
      const Level& level = grid_.levels_[std::countr_zero(levels)];
      const uint32_t* const starts = grid_.cellStarts_.data() + level.firstCell;
      const I32x4 cells = cellsAround(aims_[q], level);
      const uint32_t columns = cells[2] - cells[0] + 1;
      if (runsMayOverlap(level, columns, cells[3] - cells[1] + 1)) {
        tasks = listRun(tasks, q, starts[0], starts[level.cellCount]);
        continue;
      }
      for (int32_t row = cells[1]; row <= cells[3]; ++row) {
        const auto slot = level.slotOf<uint32_t>(cells[0], row);
        const uint32_t stop = std::min(slot + columns, level.cellCount);
        tasks = listRun(tasks, q, starts[slot], starts[stop]);
        // The run may go on at the table's start.
        if (slot + columns > stop) tasks = listRun(tasks, q, starts[0], starts[slot + columns - stop]);
      }
    }
    return tasks;
  }

  // Returns how many queries it got through before the hits might outgrow their room.
  [[gnu::noinline]] uint32_t answer(uint32_t count) {
    std::fill_n(ends_, count, 0);
    const uint32_t levels = grid_.usedLevels_;
    if (levels == 0) return count;
    findShortRuns(count);
    uint32_t* tasks = tasks_.data();
    uint32_t q = 0;
    for (; q < count && found_ <= kHitsPerBatch - tasks_.size() * kLanes; ++q) {
      const Runs& runs = runs_[q];
      uint32_t levelsLeft = levels;
      const I32x4 tooLong = reinterpret_cast<I32x4>(runs.lengths) > int32_t{kShortRun};
      if (simd::bitmask(tooLong) == 0) [[likely]] {
        const U32x4 heads = runs.firsts << kPlaceShift | q << kQueryShift;
        tasks = listShortRun(tasks, spread<0>(heads), runs.lengths[0]);
        tasks = listShortRun(tasks, spread<1>(heads), runs.lengths[1]);
        tasks = testIfFull(listShortRun(tasks, spread<2>(heads), runs.lengths[2]));
        levelsLeft &= levels - 1;
      }
      if (levelsLeft != 0) tasks = listLevels(tasks, q, levelsLeft);
    }
    test(tasks);
    // A query that tested nothing has not noted where its hits end.
    for (uint32_t at = 0, end = 0; at < q; ++at) ends_[at] = end = std::max(end, ends_[at]);
    return q;
  }

  [[gnu::noinline]] void test(const uint32_t* end) {
    uint32_t count = end - tasks_.data();
    if (poses_ != nullptr) count = sieve(count);
    if (filtered_) count = filter(count);
    const uint32_t doubtCount = (this->*judge_)(count);
    for (uint32_t doubt = 0; doubt < doubtCount; ++doubt) settle(doubts_[doubt]);
    report(count);
  }

  static kernels::Vectors targetsAt(const std::array<const float*, 3>& axes, uint32_t place) {
    return {simd::load<F32x4>(axes[0] + place), simd::load<F32x4>(axes[1] + place),
            simd::load<F32x4>(axes[2] + place)};
  }

  // Drops the tasks whose targets are all far from the shape in three dimensions. Returns how many remain.
  [[gnu::noinline]] uint32_t sieve(uint32_t count) {
    const auto axes = axes_;
    uint32_t kept = 0;
    for (uint32_t t = 0; t < count; ++t) {
      const uint32_t task = tasks_[kept] = tasks_[t];
      kept += (task & aims3D_.near(queryOf(task), targetsAt(axes, placeOf(task)))) != 0;
    }
    return kept;
  }

  // Drops the lanes that the filters refuse, and the tasks that have none left. Returns how many remain.
  uint32_t filter(uint32_t count) {
    const uint32_t* const teamBits = grid_.hasTeams_ ? grid_.teamBits_.data() : nullptr;
    const Hit* const allLabels = grid_.labels_.data();
    const Query* const queries = queries_;
    uint32_t kept = 0;
    for (uint32_t t = 0; t < count; ++t) {
      const uint32_t task = tasks_[t];
      const TargetFilter filter = queries[queryOf(task)].filter;
      const auto labels = simd::load<U32x4>(allLabels + placeOf(task));
      const U32x4 teams = teamBits != nullptr ? simd::load<U32x4>(teamBits + placeOf(task)) : U32x4{};
      const I32x4 passing = (((teams & filter.teams) == 0) ^ -int32_t{filter.keepTeams}) &
                            ((labels & kHitIndexMask) != filter.excludedIndex) &
                            ((labels & filter.skippedFlags) == 0);
      const uint32_t left = task & (~kAllLanes | simd::bitmask(passing));
      tasks_[kept] = left;
      kept += (left & kAllLanes) != 0;
    }
    return kept;
  }

  // Drops a task's lanes that miss, notes those that are only warned, and lists it if some are in doubt.
  // `gapAt` gives the gaps to a zone of some reach, and `error` is what the targets' sizes add to the
  // tolerance.
  template <class Gap>
  void decide(uint32_t t, uint32_t task, F32x4 sizes, bool warns, F32x4 error, uint32_t& doubtCount,
              Gap gapAt) {
    const F32x4 outer = gapAt(spread<ShapeLanes::kWarnReach>(sizes));
    F32x4 clearance = simd::abs(outer);
    if (warns) {
      const F32x4 inner = gapAt(spread<ShapeLanes::kReach>(sizes));
      clearance = simd::min(clearance, simd::abs(inner));
      warned_[t] = ~simd::signs(inner);
    }
    if (const uint32_t doubtful =
            task & simd::signs(clearance - error - spread<ShapeLanes::kTolerance>(sizes))) [[unlikely]] {
      doubts_[doubtCount++] = t << kLanes | doubtful;
    }
    tasks_[t] = task & (~kAllLanes | simd::signs(outer));
  }

  // Decides every task, and returns how many doubts it listed.
  template <class Kernel, bool kDiscs>
  uint32_t judge(uint32_t count) {
    const float* const x = grid_.x_.data();
    const float* const y = grid_.y_.data();
    const float* const radii = grid_.radii_.data();
    const bool warns = warns_;
    uint32_t doubtCount = 0;
    for (uint32_t t = 0; t < count; ++t) {
      const uint32_t task = tasks_[t];
      const Aim aim = aims_[queryOf(task)];
      const F32x4 dx = simd::load<F32x4>(x + placeOf(task)) - spread<0>(aim.pose);
      const F32x4 dy = simd::load<F32x4>(y + placeOf(task)) - spread<1>(aim.pose);
      const F32x4 radius = kDiscs ? simd::load<F32x4>(radii + placeOf(task)) : F32x4{};
      decide(t, task, aim.shape.sizes, warns, radius * kRelativeError, doubtCount,
             [&](F32x4 reach) { return Kernel::template gap<kDiscs>(aim, dx, dy, reach) - radius; });
    }
    return doubtCount;
  }

  uint32_t judge3D(uint32_t count) {
    const Shape shape = *queries_[0].shape;
    const auto axes = axes_;
    const float* const radii = grid_.radii_.data();
    const bool balls = grid_.hasDiscs_;
    const bool warns = warns_;
    uint32_t doubtCount = 0;
    for (uint32_t t = 0; t < count; ++t) {
      const uint32_t task = tasks_[t];
      const uint32_t q = queryOf(task);
      const F32x4 radius = balls ? simd::load<F32x4>(radii + placeOf(task)) : F32x4{};
      const kernels::Gaps gaps = aims3D_.gaps(shape, q, targetsAt(axes, placeOf(task)), balls);
      decide(t, task, aims3D_.sizes(q), warns, radius * aims3D_.ballError(q), doubtCount,
             [&](F32x4 reach) { return gaps.at(reach, balls) - radius; });
    }
    return doubtCount;
  }

  // Asks the exact rule about the lanes of a task that were too near an edge to call.
  void settle(uint32_t doubt) {
    const uint32_t t = doubt >> kLanes;
    const Query& query = queries_[queryOf(tasks_[t])];
    for (uint32_t lanes = doubt & kAllLanes; lanes != 0; lanes &= lanes - 1) {
      const uint32_t lane = std::countr_zero(lanes);
      const uint32_t place = placeOf(tasks_[t]) + lane;
      const float radius = grid_.hasDiscs_ ? grid_.radii_.data()[place] : 0;
      const Zone zone =
          poses_ != nullptr
              ? zoneOf3D(*query.shape, poses_->of(firstPose_ + queryOf(tasks_[t]), query.shape->kind),
                         {axes_[0][place], axes_[1][place], axes_[2][place]}, radius)
              : zoneOf(*query.shape, query.attacker, {grid_.x_.data()[place], grid_.y_.data()[place]},
                       radius);
      tasks_[t] = (tasks_[t] & ~(1U << lane)) | uint32_t{zone != Zone::kOutside} << lane;
      if (warns_) warned_[t] = (warned_[t] & ~(1U << lane)) | uint32_t{zone == Zone::kWarn} << lane;
    }
  }

  void report(uint32_t count) {
    const Hit* const labels = grid_.labels_.data();
    Hit* const hits = hits_;
    uint32_t* const ends = ends_;
    const bool warns = warns_;
    uint32_t found = found_;
    for (uint32_t t = 0; t < count; ++t) {
      const uint32_t task = tasks_[t];
      auto hit = simd::load<U32x4>(labels + placeOf(task));
      if (warns) hit |= U32x4{1U << 31, 1U << 30, 1U << 29, 1U << 28} * warned_[t] & kHitWarning;
      simd::store(hits + found, simd::compress(reinterpret_cast<I32x4>(hit), task & kAllLanes));
      ends[queryOf(task)] = found += std::popcount(task & kAllLanes);
    }
    found_ = found;
  }

  const TargetGrid& grid_;
  const Query* queries_;
  Hit* hits_;
  uint32_t* ends_;
  uint32_t found_ = 0;
  bool filtered_ = false;
  bool warns_ = false;
  uint32_t (Search::*judge_)(uint32_t count) = nullptr;
  const Poses3D* poses_ = nullptr;  // Null in two dimensions.
  uint32_t firstPose_ = 0;
  std::array<const float*, 3> axes_;  // The targets' x, y and z.
  std::array<Aim, kBatch> aims_;
  std::array<Runs, kBatch> runs_;
  std::array<uint32_t, kMostTasks + (kUsualRows + 1) * kLanes> tasks_;
  decltype(tasks_) doubts_;  // A task's index, above its doubtful lanes.
  decltype(tasks_) warned_;
  kernels::Aims3D aims3D_;
  static_assert(kBatch <= kernels::Aims3D::kMost && kBatch % kLanes == 0);
};

uint32_t TargetGrid::collect(std::span<const Query> queries, Hit* hits, uint32_t* ends) const {
  Search search(*this, queries.data(), hits, ends);
  const uint32_t most = std::min<uint32_t>(queries.size(), kBatch);
  const ShapeKind kind = queries[0].shape->kind;
  if (kind == ShapeKind::kCircle) return search.run<kernels::Circle>(most);
  return kind == ShapeKind::kSector ? search.run<kernels::Sector>(most) : search.run<kernels::Rect>(most);
}

uint32_t TargetGrid::collect(std::span<const Query> queries, const Poses3D& poses, uint32_t first, Hit* hits,
                             uint32_t* ends) const {
  return Search(*this, queries.data(), hits, ends)
      .run3D(std::min<uint32_t>(queries.size(), kBatch), poses, first);
}

}  // namespace gs
