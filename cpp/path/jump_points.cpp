#include "path/jump_points.hpp"

#include <bit>

namespace gs {

bool JumpPoints::rehash(size_t slotsNeeded) {
  const auto bits = std::max(slotBits_, static_cast<int32_t>(std::bit_width(slotsNeeded)));
  if (slots_.size() < size_t{1} << bits && !slots_.assign(size_t{1} << bits, 0)) return false;
  slotBits_ = bits;
  const size_t count = points_.size();
  points_.clear();
  for (size_t number = 0; number < count; ++number) {
    Point point = points_.data()[number];
    point.slot = points_[numberOf(point.cell)].slot;
    points_[number] = point;
  }
  return true;
}

}  // namespace gs
