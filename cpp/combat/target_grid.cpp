#include "combat/target_grid.hpp"

#include <algorithm>
#include <bit>

namespace gs {
namespace {

using simd::F32x4;
using simd::I32x4;

// As parts of a query's size. Each row costs a query time and a column costs none, so cells are tall and
// narrow. A query spans at most three rows.
constexpr float kRowHeight = 0.505F;
constexpr float kColumnWidth = 0.18F;
constexpr uint32_t kOctavesPerLevel = 3;
constexpr uint32_t kFewestCells = 4;

uint32_t cellsFor(uint32_t targets) { return std::bit_ceil(std::max(targets, kFewestCells)); }

// Copies words of any type.
[[gnu::noinline]] void gather(const void* from, const uint32_t* order, uint32_t count, void* to) {
  for (size_t place = 0; place < count; ++place) {
    simd::store(static_cast<char*>(to) + 4 * place,
                simd::load<uint32_t>(static_cast<const char*>(from) + size_t{4} * order[place]));
  }
}

}  // namespace

bool TargetGrid::reserve(uint32_t count) {
  const uint32_t padded = count + kLanes;
  if (padded <= labels_.capacity()) return true;
  // Slack, so that a count that creeps up does not reallocate every frame.
  const uint32_t room = padded + padded / 8;
  return cellStarts_.reserve(2 * room + kMaxLevels * kFewestCells + 2 * kLanes) &&
         cellOfTarget_.reserve(room) && x_.reserve(room) && y_.reserve(room) && radii_.reserve(room) &&
         teamBits_.reserve(room) && labels_.reserve(room);
}

// A float's bits are nearly its logarithm.
uint32_t TargetGrid::levelOf(float radius) const {
  const float smallEnough = querySize_ / 2;
  if (radius <= smallEnough) return 0;
  const uint32_t octaves = (std::bit_cast<uint32_t>(radius) - std::bit_cast<uint32_t>(smallEnough)) >> 23;
  return std::min(1 + octaves / kOctavesPerLevel, kMaxLevels - 1);
}

void TargetGrid::planLevels(const Targets& targets) {
  levels_ = {};
  Level& finest = levels_[0];
  finest.targetCount = count_;
  float largestSmall = 0;
  for (uint32_t i = 0; targets.radii != nullptr && i < count_; ++i) {
    const float radius = targets.radii[i];
    if (const uint32_t index = levelOf(radius); index == 0) {
      largestSmall = std::max(largestSmall, radius);
    } else {
      --finest.targetCount;
      ++levels_[index].targetCount;
      levels_[index].largestRadius = std::max(levels_[index].largestRadius, radius);
    }
  }
  finest.largestRadius = largestSmall;

  usedLevels_ = 0;
  hasDiscs_ = false;
  uint32_t cells = 0;
  for (uint32_t index = 0; index < kMaxLevels; ++index) {
    Level& level = levels_[index];
    if (level.targetCount == 0) continue;
    usedLevels_ |= 1U << index;
    hasDiscs_ |= level.largestRadius > 0;
    const float span = querySize_ + 2 * level.largestRadius;
    level.cellsPerUnit = {1 / (kColumnWidth * span), 1 / (kRowHeight * span)};
    level.firstCell = cells;
    level.cellCount = cellsFor(level.targetCount);
    level.rowShift = 32 - std::countr_zero(level.cellCount);
    cells += level.cellCount;
  }
  cellStarts_.resizeReserved(cells + kLanes);
}

// Notes each target's cell, and leaves in cellStarts_ where each cell ends.
void TargetGrid::assignCells(const Targets& targets) {
  uint32_t* const starts = cellStarts_.data();
  uint32_t* const cellOf = cellOfTarget_.data();
  const uint32_t count = count_;
  const size_t cells = cellStarts_.size();
  std::fill_n(starts, cells, 0);
  uint32_t i = 0;
  if (usedLevels_ == 1) {
    for (const Level level = levels_[0]; i + kLanes <= count; i += kLanes) {
      const auto [x, y] = simd::loadPoints(targets.positions + i);
      const simd::U32x4 slots = level.slotsOf(level.columnsOf(x), level.rowsOf(y));
      simd::store(cellOf + i, slots);
      ++starts[slots[0]];
      ++starts[slots[1]];
      ++starts[slots[2]];
      ++starts[slots[3]];
    }
  }
  for (; i < count; ++i) {
    const Level& level = levels_[hasDiscs_ ? levelOf(targets.radii[i]) : 0];
    const Vec2& at = targets.positions[i];
    cellOf[i] = level.firstCell +
                level.slotsOf(level.columnsOf(simd::splat(at.x)), level.rowsOf(simd::splat(at.y)))[0];
    ++starts[cellOf[i]];
  }
  simd::accumulate(starts, cells);
}

void TargetGrid::build(const Targets& targets, float querySize) {
  assert(targets.count + kLanes <= labels_.capacity());
  count_ = targets.count;
  querySize_ = querySize;
  hasTeams_ = targets.teamBits != nullptr;
  planLevels(targets);
  assignCells(targets);

  // Scattered reads are cheaper than scattered writes, so only the targets' numbers are sorted.
  const uint32_t count = count_;
  uint32_t* const starts = cellStarts_.data();
  const uint32_t* const cellOf = cellOfTarget_.data();
  uint32_t* const order = labels_.data();
#pragma GCC unroll 4
  for (uint32_t i = count; i-- > 0;) order[--starts[cellOf[i]]] = i;
  simd::store(order + count, I32x4{});
  const Vec2* const positions = targets.positions;
  float* const x = x_.data();
  float* const y = y_.data();
  for (uint32_t place = 0; place < count; place += kLanes) {
    const auto [xs, ys] = simd::gatherPoints(positions, order + place);
    simd::store(x + place, xs);
    simd::store(y + place, ys);
  }
  if (hasDiscs_) gather(targets.radii, order, count, radii_.data());
  if (hasTeams_) gather(targets.teamBits, order, count, teamBits_.data());
  if (targets.labels != nullptr) gather(targets.labels, order, count, order);
  // The padding is masked out, but stray denormals in it would be slow.
  for (float* const column : {x, y, radii_.data()}) simd::store(column + count, F32x4{});
}

bool TargetGrid::addDepths(const float* depths, const Projection& projection) {
  if (!depths_.reserve(labels_.capacity())) return false;
  projection_ = projection;
  gather(depths, labels_.data(), count_, depths_.data());
  simd::store(depths_.data() + count_, F32x4{});
  return true;
}

}  // namespace gs
