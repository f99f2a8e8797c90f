#include "path/even_ground.hpp"

namespace gs {

bool EvenGround::build(const Ground& ground, Diagonals diagonals) {
  if (!even_.assign(ground.layout().paddedCount(), 0)) return false;
  for (int32_t y = 0; y < ground.height(); ++y) {
    for (int32_t x = 0; x < ground.width(); ++x) {
      const Cell cell{x, y};
      const auto matches = [&](Cell step) { return ground.cost(cell + step) == ground.cost(cell); };
      const int32_t index = ground.layout().indexOf(cell);
      // The sides between the outer cells meet the corners of the middle one.
      const bool isBarred = ground.bars().any() && ground.bars().barredEitherWay(index) != 0;
      even_[index] = ground.isOpen(cell) && !isBarred && std::all_of(kSteps.begin(), kSteps.end(), matches) &&
                     ground.links().leaving(cell).empty();
    }
  }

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

}  // namespace gs
