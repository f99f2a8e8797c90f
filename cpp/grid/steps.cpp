#include "grid/steps.hpp"

namespace gs {

// A large body has no bar inside it, before a step or after. That leaves the two sides that one of its corner
// cells crosses on each way round a corner.
uint32_t Steps::barsOfLarge(int32_t index) const {
  const auto waysOf = [](int32_t x, int32_t y) { return (stepBit(x, -y) | stepBit(-x, y) << 8) * 0x10001; };
  const uint32_t* const top = bars_ + index;
  return (top[0] & waysOf(-1, -1)) | (top[right_] & waysOf(1, -1)) | (top[bottom_] & waysOf(-1, 1)) |
         (top[bottom_ + right_] & waysOf(1, 1));
}

uint32_t Steps::barredByOneCorner(uint32_t ways, uint32_t open) {
  for (const int32_t side : {-1, 1}) {
    if ((open & stepBit(side, 0)) == 0) ways |= stepBit(side, -1) | stepBit(side, 1);
    if ((open & stepBit(0, side)) == 0) ways |= (stepBit(-1, side) | stepBit(1, side)) << 8;
  }
  return ways & ways >> 8;
}

}  // namespace gs
