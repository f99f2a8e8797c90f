// The searching half of TargetGrid.
#include <bit>

#include "combat/kernels.hpp"
#include "combat/target_grid.hpp"
#include "combat/zone.hpp"

namespace gs {

using simd::F32x4;
using simd::I32x4;

// Asks the exact rule about some lanes of one vector.
[[gnu::noinline]] Hit* TargetGrid::settle(const Shape& shape, const Pose& attacker, uint32_t first,
                                          uint32_t lanes, Hit* hits) const {
  for (; lanes != 0; lanes &= lanes - 1) {
    const uint32_t place = first + std::countr_zero(lanes);
    const float radius = hasDiscs_ ? radii_.data()[place] : 0;
    const Zone zone = zoneOf(shape, attacker, {x_.data()[place], y_.data()[place]}, radius);
    if (zone != Zone::kOutside) *hits++ = labels_.data()[place] | (zone == Zone::kWarn ? kHitWarning : 0);
  }
  return hits;
}

template <class Kernel, bool kDiscs>
Hit* TargetGrid::collectWith(const Shape& shape, const Pose& attacker, const TargetFilter& filter,
                             Hit* hits) const {
  const Kernel kernel(shape, attacker.forward);
  const Box box = kernel.bounds();
  const Vec2 from = attacker.position;
  const bool filtered = !filter.passesAll();
  const bool warns = shape.warnReach > shape.reach;
  const bool isRect = std::is_same_v<Kernel, kernels::Rect>;
  // A rect of no length is empty, however near a disc comes.
  const F32x4 reach = simd::splat(isRect && shape.reach == 0 ? -4 * kMaxCoordinate : shape.reach);
  const F32x4 warnReach = simd::splat(shape.warnReach);
  const float* const x = x_.data();
  const float* const y = y_.data();
  const Hit* const labels = labels_.data();

  for (uint32_t levels = usedLevels_; levels != 0; levels &= levels - 1) {
    const Level& level = levels_[std::countr_zero(levels)];
    const float tolerance =
        kernels::toleranceFor(shape.warnReach + (isRect ? shape.spread : 0) + level.largestRadius);
    const F32x4 margin = F32x4{-1, -1, 1, 1} * (level.largestRadius + tolerance);
    const I32x4 cells = level.cellsOf(F32x4{box.min.x, box.min.y, box.max.x, box.max.y} + margin +
                                      F32x4{from.x, from.y, from.x, from.y});
    const uint32_t* const starts = cellStarts_.data() + level.firstCell;
    uint32_t columns = cells[2] - cells[0] + 1;
    uint32_t rowsLeft = cells[3] - cells[1] + 1;
    uint32_t row = cells[1];
    uint32_t slot = level.slotOf(cells[0], row);
    // Any n rows start at least 0.38 / n of the table apart. Wider runs could overlap, so read it all once.
    if (uint64_t{columns + 1} * rowsLeft > level.cellCount / 3) {
      columns = level.cellCount;
      rowsLeft = 1;
      slot = 0;
    }

    for (uint32_t width = columns;;) {
      const uint32_t stop = std::min(slot + width, level.cellCount);
      const uint32_t end = starts[stop];
      for (uint32_t first = starts[slot]; first < end; first += kLanes) {
        const auto label = simd::load<I32x4>(labels + first);
        I32x4 wanted = I32x4{0, 1, 2, 3} < static_cast<int32_t>(end - first);
        if (filtered) {
          const I32x4 team = hasTeams_ ? simd::load<I32x4>(teamBits_.data() + first) : I32x4{};
          wanted &= ((team & static_cast<int32_t>(filter.teams)) == 0) ^ -int32_t{filter.keepTeams};
          wanted &= (label & int32_t{kHitIndexMask}) != static_cast<int32_t>(filter.excludedIndex);
          wanted &= (label & static_cast<int32_t>(filter.skippedFlags)) == 0;
        }
        const F32x4 dx = simd::load<F32x4>(x + first) - from.x;
        const F32x4 dy = simd::load<F32x4>(y + first) - from.y;
        const F32x4 radius = kDiscs ? simd::load<F32x4>(radii_.data() + first) : F32x4{};
        const F32x4 outer = kernel.template gap<kDiscs>(dx, dy, warnReach) - radius;
        F32x4 clearance = simd::abs(outer);
        I32x4 hit = label;
        if (warns) {
          const F32x4 inner = kernel.template gap<kDiscs>(dx, dy, reach) - radius;
          clearance = simd::min(clearance, simd::abs(inner));
          hit |= (inner > 0) & static_cast<int32_t>(kHitWarning);
        }
        uint32_t inside = simd::bitmask(wanted & (outer < 0));
        if (const uint32_t doubtful = simd::bitmask(wanted & (clearance <= tolerance))) [[unlikely]] {
          hits = settle(shape, attacker, first, doubtful, hits);
          inside &= ~doubtful;
        }
        simd::store(hits, simd::compress(hit, inside));
        hits += std::popcount(inside);
      }

      if (slot + width > stop) [[unlikely]] {  // The run goes on at the table's start.
        width -= stop - slot;
        slot = 0;
        continue;
      }
      if (--rowsLeft == 0) break;
      width = columns;
      slot = level.slotOf(cells[0], ++row);
    }
  }
  return hits;
}

Hit* TargetGrid::collect(const Shape& shape, const Pose& attacker, const TargetFilter& filter,
                         Hit* hits) const {
  const auto with = [&]<class Kernel>(const Kernel* /*tag*/) {
    return hasDiscs_ ? collectWith<Kernel, true>(shape, attacker, filter, hits)
                     : collectWith<Kernel, false>(shape, attacker, filter, hits);
  };
  if (shape.kind == ShapeKind::kCircle) return with(static_cast<kernels::Circle*>(nullptr));
  if (shape.kind == ShapeKind::kSector) return with(static_cast<kernels::Sector*>(nullptr));
  if (shape.spread == 0 || shape.warnReach == 0) return hits;
  return with(static_cast<kernels::Rect*>(nullptr));
}

}  // namespace gs
