// The eight steps, and which of them each rule for diagonals allows.
#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "grid/cell.hpp"

namespace gs {

enum class Diagonals : int32_t { kNever, kNoCorners, kOneCorner, kAlways };

// In reading order, so that the opposite of step i is step 7 - i.
inline constexpr std::array<Cell, 8> kSteps{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

inline constexpr double kSqrt2 = std::numbers::sqrt2;

// What each step multiplies the entered cell's cost by.
using StepLengths = std::array<double, 8>;
constexpr StepLengths stepLengths(double diagonal) {
  return {diagonal, 1, diagonal, 1, 1, diagonal, 1, diagonal};
}

constexpr uint32_t stepNumber(Cell step) {
  const int32_t place = (step.y + 1) * 3 + step.x + 1;
  return place > 4 ? place - 1 : place;
}

// A set of steps has bit i for step i.
constexpr uint32_t stepBit(int32_t dx, int32_t dy) { return 1U << stepNumber({dx, dy}); }

inline constexpr uint32_t kStraightSteps = stepBit(0, -1) | stepBit(-1, 0) | stepBit(1, 0) | stepBit(0, 1);

// Maps a cell's set of open neighbours to its set of legal steps.
const uint8_t* legalStepTable(Diagonals diagonals);

// What each step adds to a CellLayout index.
inline std::array<int32_t, 8> stepOffsets(CellLayout layout) {
  const int32_t row = layout.stride();
  return {-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1};
}

}  // namespace gs
