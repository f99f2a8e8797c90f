#include "path/even_ground.hpp"

namespace gs {

bool EvenGround::build(const Ground& ground, Diagonals diagonals) {
  if (!even_.assign(ground.layout().paddedCount(), 0)) return false;
  refresh(ground, ground.layout().bounds());
  for (uint32_t step = 0; step < kNoStep; ++step) {
    const auto [dx, dy] = kSteps[step];
    onward_[step] = 1U << step;
    if (dx != 0 && dy != 0) onward_[step] |= stepBit(dx, 0) | stepBit(0, dy);
    // Without diagonals, vertical steps come first.
    if (dx == 0 && diagonals == Diagonals::kNever) onward_[step] |= stepBit(-1, 0) | stepBit(1, 0);
  }
  onward_[kNoStep] = 0xFF;
  return true;
}

void EvenGround::refresh(const Ground& ground, const CellBox& box) {
  const std::array<int32_t, 8> offsets = stepOffsets(ground.layout());
  forCellsIn(box, [&](Cell cell) {
    const int32_t index = ground.layout().indexOf(cell);
    const float* const cost = ground.costs() + index;
    // The sides between the outer cells meet the corners of the middle one.
    const bool isBarred = ground.bars().any() && ground.bars().barredEitherWay(index) != 0;
    even_[index] = *cost != kBlocked && !isBarred &&
                   std::ranges::all_of(offsets, [cost](int32_t offset) { return cost[offset] == *cost; }) &&
                   ground.links().leaving(cell).empty();
  });
}

}  // namespace gs
