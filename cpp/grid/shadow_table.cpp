#include "grid/shadow_table.hpp"

#include <cmath>
#include <numeric>

namespace gs {
namespace {

constexpr uint32_t kOwn = 1U << ShadowTable::kRings;
constexpr uint32_t kLeft = kOwn - 1;

// The corners between two rows that a pair of cells seals against the eye, each by the column on its left.
// One that has an opaque cell before it is left out, as no line gets that far.
uint32_t cornersBetween(uint32_t near, uint32_t far) {
  const uint32_t stops = near & ~kOwn;
  return (near & far >> 1 & ~(stops >> 1) & kLeft) | (near >> 1 & far & ~stops & ~kLeft);
}

}  // namespace

ShadowTable::ShadowTable() {
  const Cell eye{kRings, 0};
  forCellsIn({{1, 0}, {2 * kRings - 1, kRings - 1}}, [&](Cell end) {
    walkSegment(FinePoint::centreOf(eye), FinePoint::centreOf(end), [&](Cell /*cell*/, Cell next) {
      shadows_[next.y * 2 * kRings + next.x].rows[end.y] |= 1U << end.x;
      return true;
    });
  });
}

ShadowTable::Half ShadowTable::shadowsOf(const Half& opaque, int32_t rings) const {
  // A cell behind others on both of its near sides adds no shadow. Listing the rest in words of two rows has
  // fewer loops to mispredict.
  std::array<uint32_t, kRings> casting;
  uint32_t anyCorners = 0;
  for (uint32_t y = 0, nearer = ~0U; y < kRings; ++y) {
    const uint32_t row = opaque.rows[y] & ~(y == 0 ? kOwn : 0);
    casting[y] = row & ~(nearer & ((row << 1 & ~kLeft) | (row >> 1 & kLeft) | kOwn));
    anyCorners |= y > 0 ? cornersBetween(nearer, row) : 0;
    nearer = row;
  }
  std::array<simd::U32x4, kRings / 4> sum{};
  for (int32_t y = 0; y <= rings; y += 2) {
    for (uint64_t bits = casting[y] | uint64_t{casting[y + 1]} << 32; bits != 0; bits &= bits - 1) {
      const Half& shadow = shadows_[y * 2 * kRings + std::countr_zero(bits)];
      for (size_t part = 0; part < sum.size(); ++part)
        sum[part] |= simd::load<simd::U32x4>(&shadow.rows[4 * part]);
    }
  }
  auto shadows = std::bit_cast<Half>(sum);

  // Two cells that touch at a corner also stop the line that passes exactly between them.
  for (int32_t y = 0; anyCorners != 0 && y < rings; ++y) {
    for (uint32_t corners = cornersBetween(opaque.rows[y], opaque.rows[y + 1]); corners != 0;
         corners &= corners - 1) {
      const Cell twice{2 * (std::countr_zero(corners) - kRings) + 1, 2 * y + 1};
      const int32_t common = std::gcd(twice.x, twice.y);
      const Cell step{twice.x / common, twice.y / common};
      for (Cell cell = step; cell.y <= rings && std::abs(cell.x) <= rings; cell = cell + step)
        shadows.rows[cell.y] |= uint32_t{cell.y > y} << (kRings + cell.x);
    }
  }
  return shadows;
}

void ShadowTable::find(const Sight& sight, Cell eye, double radius, const CellBox& box,
                       uint64_t* words) const {
  const Grid& grid = sight.grid;
  const auto rings = static_cast<int32_t>(radius);
  // The root decides, not the squared radius, as for `within`.
  auto farthest = static_cast<int32_t>(radius * radius) + 1;
  while (std::sqrt(farthest) > radius) --farthest;
  const int32_t left = eye.x - kRings;
  const auto columns = [left](int32_t first, int32_t last) {
    return (uint64_t{2} << std::clamp(last - left, 0, 2 * kRings)) -
           (uint64_t{1} << std::clamp(first - left, 0, 2 * kRings));
  };
  const uint64_t onGrid = columns(0, grid.width() - 1);
  const uint64_t own = columns(sight.from.min.x, sight.from.max.x);

  // By row, with the eye's in the middle and a spare one at each end.
  constexpr int32_t kMiddle = kRings + 1;
  std::array<uint64_t, 2 * kMiddle + 1> opaque{};
  std::array<uint64_t, 2 * kMiddle + 1> seen{};
  for (int32_t y = box.min.y; y <= box.max.y; ++y)
    opaque[kMiddle + y - eye.y] = grid.opaqueWindow({left, y}) & onGrid;
  for (const int32_t sign : {-1, 1}) {
    const int32_t rows = std::min(rings, sign < 0 ? eye.y : grid.height() - 1 - eye.y);
    Half stopping;
    Half disc;
    for (int32_t row = 0, widest = rings; row <= rows; ++row) {
      while (row * row + widest * widest > farthest) --widest;
      const int32_t y = eye.y + sign * row;
      disc.rows[row] = onGrid & ((uint64_t{2} << 2 * widest) - 1) << (kRings - widest);
      stopping.rows[row] = opaque[kMiddle + sign * row] & disc.rows[row] &
                           ~(y >= sight.from.min.y && y <= sight.from.max.y ? own : 0);
    }
    const Half shadows = shadowsOf(stopping, rings);
    for (int32_t row = 0; row <= rows; ++row)
      seen[kMiddle + sign * row] = disc.rows[row] & ~(shadows.rows[row] | stopping.rows[row]);
  }

  const int32_t shift = left - 64 * box.min.x;
  for (int32_t row = kMiddle + box.min.y - eye.y; row <= kMiddle + box.max.y - eye.y; ++row) {
    const uint64_t near = seen[row - 1] | seen[row] | seen[row + 1];
    const uint64_t bits = seen[row] | ((near << 1 | near | near >> 1) & opaque[row]);
    *words++ = shift < 0 ? bits >> -shift : bits << shift;
    if (box.max.x > box.min.x) *words++ = bits >> (64 - shift);
  }
}

}  // namespace gs
