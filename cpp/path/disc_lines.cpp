#include "path/disc_lines.hpp"

#include <cmath>

#include "grid/segment.hpp"

namespace gs {

// Whether the segment from `middle - half` to `middle + half` comes too near a side or a corner of the cell.
[[gnu::always_inline]] inline bool DiscLines::touchesWall(Cell cell, Spot middle, Spot half) const {
  for (uint32_t left = wallsAround(cell); left != 0; left &= left - 1) {
    const Cell step = kSteps[std::countr_zero(left)];
    const Spot offset = Spot::centreOf(cell) + Spot{step.x / 2.0, step.y / 2.0} - middle;
    const Spot reach{(step.x != 0 ? rim_ : 0.5) - kHair, (step.y != 0 ? rim_ : 0.5) - kHair};
    if (std::abs(cross(half, offset)) <= std::abs(half.x) * reach.y + std::abs(half.y) * reach.x &&
        std::abs(offset.x) < reach.x + std::abs(half.x) && std::abs(offset.y) < reach.y + std::abs(half.y)) {
      return true;
    }
  }
  return false;
}

std::optional<double> DiscLines::cost(Spot from, Spot to, bool isClear) const {
  const Spot offset = to - from;
  const Spot half{offset.x / 2, offset.y / 2};
  const FinePoint end = FinePoint::at(to.x, to.y);
  double paid = 0;
  double share = 0;
  const bool clear = walkSegment(FinePoint::at(from.x, from.y), end, [&](Cell cell, Cell next) {
    if (!isEven_) {
      const double crossed = cell.x != next.x ? (std::max(cell.x, next.x) - from.x) / offset.x
                                              : (std::max(cell.y, next.y) - from.y) / offset.y;
      const double before = std::exchange(share, std::clamp(crossed, share, 1.0));
      paid += (share - before) * ground_.cost(cell);
    }
    return isClear || (steps_.allows(ground_.layout().indexOf(cell), next - cell) &&
                       !touchesWall(cell, from + half, half));
  });
  if (!clear || (!isClear && touchesWall(end.cell(), from + half, half))) return std::nullopt;
  return (paid + (1 - share) * ground_.cost(end.cell())) * length(offset);
}

Spot DiscLines::fit(Cell cell, Spot point, double radius, bool isSquare) const {
  const Spot centre = Spot::centreOf(cell);
  const Cell side{point.x < centre.x ? -1 : 1, point.y < centre.y ? -1 : 1};
  const Spot corner = centre + Spot{side.x / 2.0, side.y / 2.0};
  const Spot wanted{(corner.x - point.x) * side.x, (corner.y - point.y) * side.y};
  const uint32_t walls = wallsAround(cell);
  // A point beyond the cell is brought well inside it.
  Spot gap{std::floor(point.x) == cell.x ? wanted.x : rim_, std::floor(point.y) == cell.y ? wanted.y : rim_};
  if ((walls & stepBit(side.x, 0)) != 0) gap.x = std::max(gap.x, radius);
  if ((walls & stepBit(0, side.y)) != 0) gap.y = std::max(gap.y, radius);
  if ((walls & stepBit(side.x, side.y)) != 0) {
    const double distance = length(gap);
    if (isSquare || distance == 0) {
      (gap.x < gap.y ? gap.y : gap.x) = std::max({gap.x, gap.y, radius});
    } else if (distance < radius) {
      gap = {gap.x * radius / distance, gap.y * radius / distance};
    }
  }
  return {gap.x == wanted.x ? point.x : corner.x - gap.x * side.x,
          gap.y == wanted.y ? point.y : corner.y - gap.y * side.y};
}

}  // namespace gs
