// Walks the cells that a segment crosses (Amanatides and Woo, 1987), in integers, so that the same cells come
// up in both directions and passing exactly through a corner is known for certain.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "grid/cell.hpp"

namespace gs {

// A point on the grid in 65,536ths of a cell. It never lies on a grid line.
struct FinePoint {
  static constexpr int32_t kBits = 16;
  static constexpr int32_t kOne = 1 << kBits;

  static FinePoint centreOf(Cell cell) { return {cell.x * kOne + kOne / 2, cell.y * kOne + kOne / 2}; }
  static FinePoint at(double x, double y) { return {offTheLine(x), offTheLine(y)}; }
  Cell cell() const { return {x >> kBits, y >> kBits}; }

  int32_t x;
  int32_t y;

 private:
  static int32_t offTheLine(double coordinate) {
    const auto fine = static_cast<int32_t>(coordinate * kOne);
    return fine % kOne == 0 ? fine + 1 : fine;
  }
};

// Calls mayEnter(from, to) for each move between cells, which is diagonal only exactly through a corner.
// Returns false as soon as that does.
template <class MayEnter>
bool walkSegment(FinePoint from, FinePoint to, const MayEnter& mayEnter) {
  const Cell step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  const int64_t spanX = std::abs(to.x - from.x);
  const int64_t spanY = std::abs(to.y - from.y);
  const auto toNextLine = [](int32_t fine, int32_t sign) { return (-sign * fine) & (FinePoint::kOne - 1); };
  // Negative when the segment meets a vertical grid line before a horizontal one.
  int64_t lead = toNextLine(from.x, step.x) * spanY - toNextLine(from.y, step.y) * spanX;
  for (Cell cell = from.cell(), last = to.cell(); cell != last;) {
    const bool across = lead <= 0;
    const bool down = lead >= 0;
    const Cell next{cell.x + (across ? step.x : 0), cell.y + (down ? step.y : 0)};
    if (!mayEnter(cell, next)) return false;
    lead += ((across ? spanY : 0) - (down ? spanX : 0)) * FinePoint::kOne;
    cell = next;
  }
  return true;
}

}  // namespace gs
