// Where all nine cells around one have the same cost and no bar between them, most routes through it have an
// equal twin. A* then needs to follow only those that go diagonally first (Sturtevant and Rabin, "Canonical
// Orderings on Grids", 2016), and can run straight ahead without queueing each cell.
#pragma once

#include <array>

#include "grid/ground.hpp"

namespace gs {

class EvenGround {
 public:
  // For a cell that was not reached by a step.
  static constexpr uint32_t kNoStep = 8;

  // False when out of memory.
  [[nodiscard]] bool build(const Ground& ground, Diagonals diagonals);
  // The box must reach one cell past an edit.
  void refresh(const Ground& ground, const CellBox& box);

  // By CellLayout index.
  bool isEven(int32_t index) const { return even_[index] != 0; }
  // The steps worth taking from a cell that was reached by `step`.
  uint32_t stepsAfter(uint32_t step, int32_t index) const { return onward_[step] | (even_[index] - 1U); }
  // Whether the only step worth taking after this one, on even ground, is the same again.
  bool onlyRepeats(uint32_t step) const { return onward_[step] == 1U << step; }

 private:
  Buffer<uint8_t> even_;
  std::array<uint8_t, kNoStep + 1> onward_{};
};

}  // namespace gs
