#include "combat/target_index.hpp"

#include <algorithm>
#include <bit>

namespace gs {
namespace {

using simd::F32x4;
using simd::I32x4;
using simd::U8x16;

// Makes room in `to` without moving what the index still points to.
template <class T>
bool roomFor(Buffer<T>& to, const Buffer<T>& current, bool needed, uint32_t count) {
  return !needed || count <= current.capacity() || to.reserve(count + count / 8);
}

template <class T>
T* grown(Buffer<T>& to, Buffer<T>& larger) {
  if (larger.capacity() > 0) to = std::move(larger);
  return to.data();
}

template <class T>
const T* copied(Buffer<T>& to, Buffer<T>& larger, const T* column, uint32_t count) {
  if (column == nullptr) return nullptr;
  std::copy_n(column, count, grown(to, larger));
  return to.data();
}

// Whether there are `count` positions in range, of three dimensions if there are `points`.
bool arePositions(const Vec2* positions, const Vec3* points, size_t count) {
  const void* const values = points != nullptr ? static_cast<const void*>(points) : positions;
  return allInRange(static_cast<const float*>(values), count * (points != nullptr ? 3 : 2), -kMaxCoordinate);
}

}  // namespace

bool allInRange(const float* values, size_t count, float least) {
  I32x4 good = simd::splat(-1);
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const auto four = simd::load<F32x4>(values + i);
    good &= (four >= least) & (four <= kMaxCoordinate);
  }
  for (; i < count; ++i) {
    if (!(values[i] >= least && values[i] <= kMaxCoordinate)) return false;
  }
  return simd::bitmask(good) == 0xF;
}

Status TargetIndex::update(const Targets& targets, const Vec3* points) {
  const uint32_t count = targets.count;
  if (count > kMaxTargets) return Status::kLimit;
  if (!arePositions(targets.positions, points, count)) return Status::kBadData;
  if (targets.radii != nullptr && !allInRange(targets.radii, count, 0)) return Status::kBadData;
  Buffer<Vec2> positions;
  Buffer<float> depths;
  Buffer<float> radii;
  Buffer<uint32_t> teamBits;
  if (!roomFor(positions, positions_, true, count) || !roomFor(depths, depths_, points != nullptr, count) ||
      !roomFor(radii, radii_, targets.radii != nullptr, count) ||
      !roomFor(teamBits, teamBits_, targets.teamBits != nullptr, count)) {
    return Status::kOutOfMemory;
  }
  Vec2* const flat = grown(positions_, positions);
  if (points != nullptr) {
    projection_ = project({points, count}, flat, grown(depths_, depths));
  } else {
    std::copy_n(targets.positions, count, flat);
  }
  borrow({count, flat, copied(radii_, radii, targets.radii, count),
          copied(teamBits_, teamBits, targets.teamBits, count)});
  in3D_ = points != nullptr;
  return Status::kOk;
}

void TargetIndex::borrow(const Targets& targets) {
  targets_ = targets;
  in3D_ = false;
  gridsBuilt_ = 0;
}

const TargetGrid* TargetIndex::gridFor(const Shape& shape) {
  // A float's bits are nearly its logarithm, so this is a factor of about three.
  constexpr int32_t kCloseEnough = 3 << 22;
  const float size = TargetGrid::querySizeOf(shape);
  uint32_t closest = 0;
  int32_t leastGap = INT32_MAX;
  for (uint32_t built = 0; built < gridsBuilt_; ++built) {
    const int32_t gap =
        std::abs(std::bit_cast<int32_t>(size) - std::bit_cast<int32_t>(grids_[built].querySize()));
    closest = gap < leastGap ? built : closest;
    leastGap = std::min(gap, leastGap);
  }
  if (leastGap <= kCloseEnough || gridsBuilt_ == grids_.size()) return &grids_[closest];

  TargetGrid& grid = grids_[gridsBuilt_];
  if (!grid.reserve(count())) return nullptr;
  grid.build(targets_, size);
  if (in3D_ && !grid.addDepths(depths_.data(), projection_)) return nullptr;
  ++gridsBuilt_;
  return &grid;
}

// Fills batch_ with the attackers from `first` on that one grid can answer at once.
Status TargetIndex::gather(const Attackers& attackers, uint32_t first, const TargetGrid*& grid) {
  const uint32_t* const indices = attackers.shapeIndices;
  const Shape& leading = plans_[indices != nullptr ? indices[first] : 0].shape;
  const bool in3D = attackers.poses.positions != nullptr;
  const uint32_t most = std::min(attackers.count - first, QueryBatch::kMost);
  uint32_t count = 0;
  while (count < most) {
    Plan& plan = plans_[indices != nullptr ? indices[first + count] : 0];
    if (plan.grid == nullptr) plan.grid = gridFor(plan.shape);
    if (plan.grid == nullptr) return Status::kOutOfMemory;
    if (&plan.shape != &leading && (in3D || plan.grid != grid || plan.shape.kind != leading.kind)) break;
    grid = plan.grid;
    batch_.shapes[count++] = &plan.shape;
    if (indices != nullptr) continue;
    batch_.shapes.fill(&leading);
    count = most;
  }
  batch_.count = count;
  batch_.filtered = attackers.teams != nullptr || attackers.excluded != nullptr || attackers.keepTeams;
  for (uint32_t q = 0; batch_.filtered && q < count; ++q) {
    batch_.filters[q] = {
        attackers.teams != nullptr ? attackers.teams[first + q] : 0, attackers.keepTeams,
        attackers.excluded != nullptr ? attackers.excluded[first + q] : TargetFilter::kNobody};
  }
  if (in3D) return Status::kOk;
  std::copy_n(attackers.positions + first, count, batch_.positions.data());
  if (leading.kind == ShapeKind::kCircle || attackers.forwards == nullptr) {
    if (leading.kind != ShapeKind::kCircle) batch_.forwards.fill({1, 0});
    return Status::kOk;
  }
  std::copy_n(attackers.forwards + first, count, batch_.forwards.data());
  I32x4 bad{};
  for (uint32_t q = 0; q < count; q += 4) {
    const auto [x, y] = simd::loadPoints(&batch_.forwards[q]);
    bad |= ~isDirection(simd::abs(x), simd::abs(y)) & (I32x4{0, 1, 2, 3} < static_cast<int32_t>(count - q));
  }
  return simd::bitmask(bad) == 0 ? Status::kOk : Status::kBadData;
}

// Queries attackers from `next` on, advancing it, and stops with kLimit once the hits are above `most`.
// Unless told to keep the hits, it only counts them.
Status TargetIndex::run(const Attackers& attackers, uint32_t& next, size_t most, bool keep) {
  size_t total = hits_.size();
  while (next < attackers.count) {
    const uint32_t first = next;
    const TargetGrid* grid = nullptr;
    if (const Status status = gather(attackers, first, grid); status != Status::kOk) return status;
    uint32_t* const ends = offsets_.data() + first + 1;
    for (uint32_t q = 0; q < batch_.count;) {
      if (!hits_.reserveMore(grid->roomForHits())) return Status::kOutOfMemory;
      const uint32_t left = attackers.poses.positions != nullptr
                                ? grid->collect(batch_, q, attackers.poses, first, hits_.end(), ends)
                                : grid->collect(batch_, q, hits_.end(), ends);
      if (left == q) return Status::kBadData;
      for (; q + 4 <= left; q += 4)
        simd::store(ends + q, simd::load<simd::U32x4>(ends + q) + static_cast<uint32_t>(total));
      for (; q < left; ++q) ends[q] += total;
      total = ends[left - 1];
      next = first + left;
      if (keep) hits_.resizeReserved(total);
      if (total > most) return Status::kLimit;
    }
  }
  return Status::kOk;
}

Status TargetIndex::queryAll(std::span<const ShapeSpec> shapes, const Attackers& attackers) {
  assert(count() == 0 || attackers.count == 0 || in3D_ == (attackers.poses.positions != nullptr));
  if (!arePositions(attackers.positions, attackers.poses.positions, attackers.count)) return Status::kBadData;
  if (!plans_.resize(shapes.size()) || !offsets_.resize(attackers.count + 1)) return Status::kOutOfMemory;
  for (size_t i = 0; i < shapes.size(); ++i) {
    plans_[i] = {Shape(shapes[i]), nullptr};
    if (attackers.halfHeights != nullptr) plans_[i].shape.setHalfHeight(attackers.halfHeights[i]);
  }
  hits_.clear();
  offsets_[0] = 0;

  // A very large answer is counted before it is stored, so that one over the limit takes no great memory.
  uint32_t stored = 0;
  Status status = run(attackers, stored, kMaxHits / 8, true);
  if (status != Status::kLimit) return status;
  uint32_t counted = stored;
  status = run(attackers, counted, kMaxHits, false);
  if (status != Status::kOk) return status;
  if (!hits_.reserve(offsets_.back() + grids_[0].roomForHits())) return Status::kOutOfMemory;
  return run(attackers, stored, kMaxHits, true);
}

Status TargetIndex::splitWarnings() {
  constexpr size_t kBlock = 16;
  const size_t total = hits_.size();
  warnings_.clear();
  if (!hits_.reserveMore(kBlock) || !warnings_.reserveMore(total + kBlock)) return Status::kOutOfMemory;
  warnings_.resizeReserved(total);
  Hit* const hits = hits_.data();
  uint8_t* const warnings = warnings_.data();
  if (std::ranges::none_of(plans_,
                           [](const Plan& plan) { return plan.shape.warnReach > plan.shape.reach; })) {
    std::fill_n(warnings, total, 0);
    return Status::kOk;
  }
  for (size_t i = 0; i < total; i += kBlock) {
    const auto topBytes = [&](size_t at) {
      const auto a = simd::load<U8x16>(hits + at);
      const auto b = simd::load<U8x16>(hits + at + 4);
      simd::store(hits + at, simd::load<I32x4>(&a) & int32_t{kHitIndexMask});
      simd::store(hits + at + 4, simd::load<I32x4>(&b) & int32_t{kHitIndexMask});
      return __builtin_shufflevector(a, b, 3, 7, 11, 15, 19, 23, 27, 31, 0, 0, 0, 0, 0, 0, 0, 0);
    };
    const U8x16 low = topBytes(i);
    const U8x16 high = topBytes(i + 8);
    const U8x16 all =
        __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23);
    simd::store(warnings + i, all >> 7);
  }
  return Status::kOk;
}

}  // namespace gs
