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
using kernels::Aims;
using simd::spread;
using namespace search_tasks;

class TargetGrid::Search {
 public:
  Search(const TargetGrid& grid, const QueryBatch& batch, Hit* hits, uint32_t* ends)
      : grid_(grid), batch_(batch), hits_(hits), ends_(ends) {}

  uint32_t run(uint32_t first) {
    const ShapeKind kind = batch_.shapes[0]->kind;
    aim(kind);
    judge_ = kind == ShapeKind::kCircle   ? judgeOf<kernels::Circle>()
             : kind == ShapeKind::kSector ? judgeOf<kernels::Sector>()
                                          : judgeOf<kernels::Rect>();
    return answer(first);
  }

  uint32_t run3D(uint32_t first, const Poses3D& poses, uint32_t firstPose) {
    const Shape& shape = *batch_.shapes[0];
    warns_ = shape.warnReach > shape.reach;
    judge_ = &Search::judge3D;
    poses_ = &poses;
    firstPose_ = firstPose;
    const Projection& projection = grid_.projection_;
    const auto [u, v] = projection.sortedAxes();
    axes_[u] = grid_.x_.data();
    axes_[v] = grid_.y_.data();
    axes_[projection.depthAxis] = grid_.depths_.data();
    const float largestRadius = grid_.levels_[std::bit_width(grid_.usedLevels_ / 2)].largestRadius;
    return aims3D_.take(shape, poses, firstPose, batch_.count, projection, largestRadius, aims_)
               ? answer(first)
               : first;
  }

 private:
  static constexpr uint32_t kMostTasks = 512;
  static constexpr uint32_t kUsualRows = 3;

  // Reports the hits of tasks until it comes to one with a doubt, and returns that.
  using Judge = const uint32_t* (Search::*)(const uint32_t* task);
  using Column = std::array<uint32_t, QueryBatch::kMost>;

  // Sets of a task's lanes.
  struct Verdict {
    uint32_t inside;
    uint32_t warned;
    uint32_t doubtful;
  };

  template <class Kernel>
  Judge judgeOf() const {
    return grid_.hasDiscs_ ? &Search::judge<Kernel, true, true>
           : warns_        ? &Search::judge<Kernel, false, true>
                           : &Search::judge<Kernel, false, false>;
  }

  // Spare lanes hold what is left of earlier queries, and nothing comes of them.
  [[gnu::noinline]] void aim(ShapeKind kind) {
    const QueryBatch& batch = batch_;
    const uint32_t count = batch.count;
    I32x4 warns{};
#pragma GCC unroll 1
    for (uint32_t q = 0; q < count; q += kLanes) {
      const auto lanesOf = [&](uint32_t lane) { return &batch.shapes[std::min(q + lane, count - 1)]->lanes; };
      const ShapeLanes *a = lanesOf(0), *b = lanesOf(1), *c = lanesOf(2), *d = lanesOf(3);
      const auto outline = simd::transpose(a->outline, b->outline, c->outline, d->outline);
      const auto sizes = simd::transpose(a->sizes, b->sizes, c->sizes, d->sizes);
      for (uint32_t part = 0; part < kLanes; ++part) {
        aims_.setFour(Aims::kEdgeCos + part, q, outline[part]);
        aims_.setFour(Aims::kReach + part, q, sizes[part]);
      }
      warns |= sizes[ShapeLanes::kWarnReach] > sizes[ShapeLanes::kReach];
      const auto [x, y] = simd::loadPoints(&batch.positions[q]);
      aims_.setFour(Aims::kX, q, x);
      aims_.setFour(Aims::kY, q, y);
      const auto setExtents = [&](F32x4 forwardX, F32x4 forwardY, auto extent) {
        const F32x4 tolerance = sizes[ShapeLanes::kTolerance];
        const std::array extents{extent(aims_, q, -forwardX, simd::abs(forwardY)),
                                 extent(aims_, q, -forwardY, simd::abs(forwardX)),
                                 extent(aims_, q, forwardX, simd::abs(forwardY)),
                                 extent(aims_, q, forwardY, simd::abs(forwardX))};
        for (uint32_t side = 0; side < 4; ++side)
          aims_.setFour(Aims::kLeft + side, q, extents[side] + tolerance);
      };
      if (kind == ShapeKind::kCircle) {
        setExtents(F32x4{}, F32x4{}, [&](auto&&...) { return sizes[ShapeLanes::kWarnReach]; });
        continue;
      }
      auto [forwardX, forwardY] = simd::loadPoints(&batch.forwards[q]);
      // Dividing by the larger part first keeps the squares in range.
      F32x4 scale = 1 / simd::max(simd::abs(forwardX), simd::abs(forwardY));
      forwardX *= scale;
      forwardY *= scale;
      scale = 1 / kernels::hypot(forwardX, forwardY);
      aims_.setFour(Aims::kForwardX, q, forwardX *= scale);
      aims_.setFour(Aims::kForwardY, q, forwardY *= scale);
      kind == ShapeKind::kSector ? setExtents(forwardX, forwardY, kernels::Sector::extent)
                                 : setExtents(forwardX, forwardY, kernels::Rect::extent);
    }
    warns_ = simd::bitmask(warns) != 0;
    if (kind == ShapeKind::kRect || grid_.hasDiscs_) return;
#pragma GCC unroll 1
    for (uint32_t q = 0; q < count; q += kLanes) kernels::Circle::square(aims_, q);
  }

  uint32_t* testIfFull(uint32_t* tasks) {
    if (tasks < tasks_.data() + kMostTasks) [[likely]]
      return tasks;
    test(tasks);
    return tasks_.data();
  }

  uint32_t* listRun(uint32_t* tasks, uint32_t q, uint32_t first, uint32_t end) {
    for (; first < end; first += kShortRun)
      tasks = testIfFull(listShortRun(tasks, q, first, std::min(end - first, kShortRun)));
    return tasks;
  }

  // The first and last columns and rows that four queries must search in a level.
  std::array<I32x4, 4> cellsAround(uint32_t q, const Level& level) const {
    const F32x4 x = aims_.four(Aims::kX, q);
    const F32x4 y = aims_.four(Aims::kY, q);
    const float margin = level.largestRadius * (1 + kRelativeError);
    const auto extent = [&](Aims::Column side) { return aims_.four(side, q) + margin; };
    return {level.columnsOf(x - extent(Aims::kLeft)), level.rowsOf(y - extent(Aims::kUp)),
            level.columnsOf(x + extent(Aims::kRight)), level.rowsOf(y + extent(Aims::kDown))};
  }

  // Any n rows start at least 0.38 / n of the table apart, so wider runs could overlap.
  static bool runsMayOverlap(const Level& level, uint32_t columns, uint32_t rows) {
    return uint64_t{columns + 1} * rows * 3 > level.cellCount;
  }

  // Finds the cells at which the runs of usual queries start and stop in the finest level. The others are
  // given no runs, and have that level left to list.
  [[gnu::noinline]] void findUsualRuns() {
    const uint32_t levels = grid_.usedLevels_;
    const Level level = grid_.levels_[std::countr_zero(levels)];
    const auto widest = static_cast<int32_t>(level.cellCount / (3 * kUsualRows));
    const uint32_t count = batch_.count;
#pragma GCC unroll 1
    for (uint32_t q = 0; q < count; q += kLanes) {
      const auto [left, top, right, bottom] = cellsAround(q, level);
      const auto columns = reinterpret_cast<U32x4>(right) - reinterpret_cast<U32x4>(left) + 1;
      I32x4 unusual = (bottom >= top + int32_t{kUsualRows}) | (reinterpret_cast<I32x4>(columns) >= widest);
      std::array<U32x4, kUsualRows> slots;
      for (int32_t row = 0; row < int32_t{kUsualRows}; ++row) {
        slots[row] = level.slotsOf(left, top + row);
        unusual |= reinterpret_cast<I32x4>(slots[row] + columns) > static_cast<int32_t>(level.cellCount);
      }
      for (int32_t row = 0; row < int32_t{kUsualRows}; ++row) {
        const auto unused = reinterpret_cast<U32x4>(unusual | (top + row > bottom));
        simd::store(&firstCells_[row][q], slots[row]);
        simd::store(&endCells_[row][q], slots[row] + (columns & ~unused));
      }
      simd::store(&levelsLeft_[q], (reinterpret_cast<U32x4>(unusual) | (levels - 1)) & levels);
    }
  }

  // For a query with a long run, or levels left.
  [[gnu::noinline]] uint32_t* listSlowly(uint32_t* tasks, uint32_t q) {
    const uint32_t* starts = grid_.cellStarts_.data();
    for (uint32_t row = 0; row < kUsualRows; ++row)
      tasks = listRun(tasks, q, starts[firstCells_[row][q]], starts[endCells_[row][q]]);
    for (uint32_t levels = levelsLeft_[q]; levels != 0; levels &= levels - 1) {
      const Level& level = grid_.levels_[std::countr_zero(levels)];
      starts = grid_.cellStarts_.data() + level.firstCell;
      const auto four = cellsAround(q - q % kLanes, level);
      const auto [left, top, right, bottom] =
          std::array{four[0][q % kLanes], four[1][q % kLanes], four[2][q % kLanes], four[3][q % kLanes]};
      const uint32_t columns = right - left + 1;
      if (runsMayOverlap(level, columns, bottom - top + 1)) {
        tasks = listRun(tasks, q, starts[0], starts[level.cellCount]);
        continue;
      }
      for (int32_t row = top; row <= bottom; ++row) {
        const uint32_t slot = level.slotsOf(simd::splat(left), simd::splat(row))[0];
        const uint32_t stop = std::min(slot + columns, level.cellCount);
        tasks = listRun(tasks, q, starts[slot], starts[stop]);
        // The run may go on at the table's start.
        if (slot + columns > stop) tasks = listRun(tasks, q, starts[0], starts[slot + columns - stop]);
      }
    }
    return tasks;
  }

  // Stops before the hits might outgrow their room.
  [[gnu::noinline]] uint32_t answer(uint32_t first) {
    const uint32_t count = batch_.count;
    uint32_t* const ends = ends_;
    std::fill(ends + first, ends + count, 0);
    if (grid_.usedLevels_ == 0) return count;
    findUsualRuns();
    const uint32_t* const starts = grid_.cellStarts_.data();
    uint32_t* tasks = tasks_.data();
    uint32_t q = first;
    while (q < count && found_ <= kHitsPerBatch - tasks_.size() * kLanes) {
      // This loop makes no call, which keeps its values in registers.
      for (; q < count && tasks < tasks_.data() + kMostTasks; ++q) {
        std::array<uint32_t, kUsualRows> firsts;
        std::array<uint32_t, kUsualRows> lengths;
        for (uint32_t row = 0; row < kUsualRows; ++row) {
          firsts[row] = starts[firstCells_[row][q]];
          lengths[row] = starts[endCells_[row][q]] - firsts[row];
        }
        if ((lengths[0] | lengths[1] | lengths[2]) >= kShortRun || levelsLeft_[q] != 0) break;
        for (uint32_t row = 0; row < kUsualRows; ++row)
          tasks = listShortRun(tasks, q, firsts[row], lengths[row]);
      }
      const bool isFull = tasks >= tasks_.data() + kMostTasks;
      tasks = isFull || q == count ? testIfFull(tasks) : listSlowly(tasks, q++);
    }
    test(tasks);
    // A query that tested nothing has not noted where its hits end.
    for (uint32_t at = first, end = 0; at < q; ++at) ends[at] = end = std::max(end, ends[at]);
    return q;
  }

  [[gnu::noinline]] void test(const uint32_t* end) {
    uint32_t count = end - tasks_.data();
    if (poses_ != nullptr) count = sieve(count);
    if (batch_.filtered) count = filter(count);
    tasks_[count] = kNoTask;
    for (const uint32_t* task = tasks_.data(); *(task = (this->*judge_)(task)) != kNoTask; ++task)
      settle(*task);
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
    const TargetFilter* const filters = batch_.filters.data();
    uint32_t kept = 0;
    for (uint32_t t = 0; t < count; ++t) {
      const uint32_t task = tasks_[t];
      const TargetFilter filter = filters[queryOf(task)];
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

  // `gapAt` gives the gaps to a zone of some reach.
  template <class Gap>
  [[gnu::always_inline]] static Verdict decide(uint32_t task, F32x4 reach, F32x4 warnReach, bool warns,
                                               F32x4 tolerance, Gap gapAt) {
    const F32x4 outer = gapAt(warnReach);
    Verdict verdict{task & simd::signs(outer + tolerance), 0, task & simd::signs(outer - tolerance)};
    verdict.doubtful ^= verdict.inside;
    if (warns) {
      const F32x4 inner = gapAt(reach);
      verdict.warned = ~simd::signs(inner);
      verdict.doubtful |= task & simd::signs(simd::abs(inner) - tolerance);
    }
    return verdict;
  }

  // The loop of every Judge. `judgeFor(q)` gives what decides that query's tasks.
  template <class JudgeFor>
  [[gnu::always_inline]] const uint32_t* report(const uint32_t* next, bool warns, JudgeFor judgeFor) {
    const Hit* const labels = grid_.labels_.data();
    Hit* hits = hits_ + found_;
    for (uint32_t task = *next; task != kNoTask;) {
      const uint32_t q = queryOf(task);
      const auto verdictOn = judgeFor(q);
      const uint32_t owner = task & kOwnerMask;
#pragma GCC unroll 1
      do {
        const Verdict verdict = verdictOn(task);
        if (verdict.doubtful != 0) [[unlikely]] {
          doubt_ = verdict;
          found_ = hits - hits_;
          return next;
        }
        auto hit = simd::load<U32x4>(labels + placeOf(task));
        if (warns) hit |= U32x4{1U << 31, 1U << 30, 1U << 29, 1U << 28} * verdict.warned & kHitWarning;
        simd::store(hits, simd::compress(reinterpret_cast<I32x4>(hit), verdict.inside));
        hits += std::popcount(verdict.inside);
        task = *++next;
      } while ((task & kOwnerMask) == owner);
      ends_[q] = found_ = hits - hits_;
    }
    return next;
  }

  template <class Kernel, bool kDiscs, bool kWarns>
  const uint32_t* judge(const uint32_t* first) {
    const float* const x = grid_.x_.data();
    const float* const y = grid_.y_.data();
    const float* const radii = grid_.radii_.data();
    const bool warns = kWarns && warns_;
    return report(first, warns, [&](uint32_t q) {
      return [=, aim = Aim(aims_, q)](uint32_t task) {
        const F32x4 dx = simd::load<F32x4>(x + placeOf(task)) - aim[Aims::kX];
        const F32x4 dy = simd::load<F32x4>(y + placeOf(task)) - aim[Aims::kY];
        const F32x4 radius = kDiscs ? simd::load<F32x4>(radii + placeOf(task)) : F32x4{};
        const F32x4 tolerance =
            kDiscs ? aim[Aims::kTolerance] + radius * kRelativeError : aim[Aims::kTolerance];
        return decide(task, aim[Aims::kReach], aim[Aims::kWarnReach], warns, tolerance,
                      [&](F32x4 reach) { return Kernel::template gap<kDiscs>(aim, dx, dy, reach) - radius; });
      };
    });
  }

  const uint32_t* judge3D(const uint32_t* first) {
    const Shape& shape = *batch_.shapes[0];
    const auto axes = axes_;
    const float* const radii = grid_.radii_.data();
    const bool balls = grid_.hasDiscs_;
    const bool warns = warns_;
    const F32x4 sizes = aims3D_.sizes();
    return report(first, warns, [&](uint32_t q) {
      return [&, q](uint32_t task) {
        const F32x4 radius = balls ? simd::load<F32x4>(radii + placeOf(task)) : F32x4{};
        const kernels::Gaps gaps = aims3D_.gaps(shape, q, targetsAt(axes, placeOf(task)), balls);
        return decide(task, spread<ShapeLanes::kReach>(sizes), spread<ShapeLanes::kWarnReach>(sizes), warns,
                      aims3D_.tolerance(q) + radius * aims3D_.ballError(q),
                      [&](F32x4 reach) { return gaps.at(reach, balls) - radius; });
      };
    });
  }

  // Reports the task that a Judge stopped at, by the exact rule for the lanes that were too near an edge to
  // call.
  void settle(uint32_t task) {
    const uint32_t q = queryOf(task);
    const Shape& shape = *batch_.shapes[q];
    for (uint32_t lanes = doubt_.inside | doubt_.doubtful; lanes != 0; lanes &= lanes - 1) {
      const uint32_t lane = std::countr_zero(lanes);
      const uint32_t place = placeOf(task) + lane;
      const float radius = grid_.hasDiscs_ ? grid_.radii_.data()[place] : 0;
      Zone zone = (doubt_.warned >> lane & 1) != 0 ? Zone::kWarn : Zone::kAttack;
      if ((doubt_.doubtful >> lane & 1) != 0) {
        zone = poses_ != nullptr ? zoneOf3D(shape, poses_->of(firstPose_ + q, shape.kind),
                                            {axes_[0][place], axes_[1][place], axes_[2][place]}, radius)
                                 : zoneOf(shape, {batch_.positions[q], batch_.forwards[q]},
                                          {grid_.x_.data()[place], grid_.y_.data()[place]}, radius);
      }
      hits_[found_] = grid_.labels_.data()[place] | (zone == Zone::kWarn ? kHitWarning : 0);
      found_ += zone != Zone::kOutside;
    }
    ends_[q] = found_;
  }

  const TargetGrid& grid_;
  const QueryBatch& batch_;
  Hit* hits_;
  uint32_t* ends_;
  uint32_t found_ = 0;
  bool warns_ = false;
  Judge judge_ = nullptr;
  Verdict doubt_;
  const Poses3D* poses_ = nullptr;  // Null in two dimensions.
  uint32_t firstPose_ = 0;
  std::array<const float*, 3> axes_;  // The targets' x, y and z.
  Aims aims_;
  std::array<Column, kUsualRows> firstCells_;
  std::array<Column, kUsualRows> endCells_;
  Column levelsLeft_;
  std::array<uint32_t, kMostTasks + kUsualRows * kShortRun / kLanes + 1> tasks_;
  kernels::Aims3D aims3D_;
  static_assert(QueryBatch::kMost % kLanes == 0);
};

uint32_t TargetGrid::collect(const QueryBatch& batch, uint32_t first, Hit* hits, uint32_t* ends) const {
  return Search(*this, batch, hits, ends).run(first);
}

uint32_t TargetGrid::collect(const QueryBatch& batch, uint32_t first, const Poses3D& poses,
                             uint32_t firstPose, Hit* hits, uint32_t* ends) const {
  return Search(*this, batch, hits, ends).run3D(first, poses, firstPose);
}

}  // namespace gs
