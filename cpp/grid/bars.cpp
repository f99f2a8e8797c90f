#include "grid/bars.hpp"

#include <cmath>

#include "grid/grid.hpp"

namespace gs {
namespace {

// Heights such as 0.2 and 0.3 are a little more than 0.1 apart as floats.
bool isTooSteep(float from, float to, ClimbLimits limits) {
  const float rounding = std::max(std::abs(from), std::abs(to)) * 0x1p-22F;
  return std::abs(to - from) - rounding > (to > from ? limits.up : limits.down);
}

uint32_t barredSidesOf(const Grid& map, Cell cell, ClimbLimits limits) {
  const uint32_t sides = map.lattice().sidesOf(cell);
  const float height = map.height(cell);
  uint32_t from = map.lattice().isHex() ? ~sides & 0xFF : 0;
  uint32_t into = from;
  for (uint32_t left = sides; left != 0; left &= left - 1) {
    const int step = std::countr_zero(left);
    const Cell other = cell + kSteps[step];
    if (!map.contains(other)) continue;
    from |= uint32_t{map.isShut(cell, step) || isTooSteep(height, map.height(other), limits)} << step;
    into |= uint32_t{map.isShut(other, 7 - step) || isTooSteep(map.height(other), height, limits)} << step;
  }
  return (from << Bars::kFrom | into << Bars::kInto) * 0x101;
}

}  // namespace

bool Bars::refresh(const Grid& map, const CellBox& box, ClimbLimits limits) {
  if (!isAllocated()) return false;
  const bool isHex = map.lattice().isHex();
  const uint32_t sides = isHex ? ~0U : kStraightSteps * kEverySet;
  bool changed = false;
  forCellsIn(box, [&](Cell cell) {
    uint32_t& word = words_[map.layout().indexOf(cell)];
    const uint32_t barred = barredSidesOf(map, cell, limits);
    if (barred == (word & sides)) return;
    count_ += int{barred != 0} - int{(word & sides) != 0};
    word = barred;
    changed = true;
  });
  if (changed && !isHex) refreshCorners(map.layout(), box);
  return changed;
}

uint32_t Bars::wallsAround(int32_t index, int32_t stride) const {
  const auto wallsOf = [this](int32_t at) { return words_[at] & words_[at] >> kInto & kStraightSteps; };
  uint32_t walls = wallsOf(index);
  for (uint32_t left = barredFrom(index) & ~kStraightSteps; left != 0; left &= left - 1) {
    const auto [dx, dy] = kSteps[std::countr_zero(left)];
    if (((wallsOf(index) | wallsOf(index + dy * stride)) & stepBit(dx, 0)) != 0 ||
        ((wallsOf(index) | wallsOf(index + dx)) & stepBit(0, dy)) != 0) {
      walls |= stepBit(dx, dy);
    }
  }
  return walls;
}

// A way round a corner is barred if either of its two straight steps is.
void Bars::refreshCorners(CellLayout layout, const CellBox& box) {
  forCellsIn(box, [&](Cell cell) {
    uint32_t* const own = &words_[layout.indexOf(cell)];
    uint32_t word = *own & kStraightSteps * kEverySet;
    for (const uint32_t step : {0, 2, 5, 7}) {
      const auto [dx, dy] = kSteps[step];
      const uint32_t across = stepNumber({dx, 0});
      const uint32_t down = stepNumber({0, dy});
      const uint32_t acrossFirst = (word >> across | own[dx] >> down) & 0x10001;
      const uint32_t downFirst = (word >> down | own[dy * layout.stride()] >> across) & 0x10001;
      word |= (acrossFirst | downFirst << 8) << step;
    }
    *own = word;
  });
}

}  // namespace gs
