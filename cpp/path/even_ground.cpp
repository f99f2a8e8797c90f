#include "path/even_ground.hpp"

namespace gs {

bool EvenGround::build(const Grid& grid, Diagonals diagonals) {
  if (!even_.assign(grid.layout().paddedCount(), 0)) return false;
  for (int32_t y = 0; y < grid.height(); ++y) {
    for (int32_t x = 0; x < grid.width(); ++x) {
      const Cell cell{x, y};
      const auto matches = [&](Cell step) { return grid.cost(cell + step) == grid.cost(cell); };
      even_[grid.layout().indexOf(cell)] = grid.isOpen(cell) &&
                                           std::all_of(kSteps.begin(), kSteps.end(), matches) &&
                                           grid.links().leaving(cell).empty();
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
