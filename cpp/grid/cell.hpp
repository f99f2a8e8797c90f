#pragma once

#include <algorithm>
#include <cstdint>

namespace gs {

inline constexpr int32_t kSideBits = 13;
inline constexpr int32_t kMaxSide = 1 << kSideBits;

struct Cell {
  int32_t x = 0;
  int32_t y = 0;

  friend bool operator==(Cell, Cell) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

inline constexpr int32_t kPackedCellBits = 2 * kSideBits;

// A cell of any grid in those bits, which sort in row order.
inline uint32_t packCell(Cell cell) {
  return static_cast<uint32_t>(cell.y) << kSideBits | static_cast<uint32_t>(cell.x);
}
inline Cell unpackCell(uint32_t packed) {
  return {static_cast<int32_t>(packed & (kMaxSide - 1)), static_cast<int32_t>(packed >> kSideBits)};
}

// The cells from `min` to `max`, both included.
struct CellBox {
  Cell min;
  Cell max;

  static CellBox of(Cell cell) { return {cell, cell}; }
  friend bool operator==(const CellBox&, const CellBox&) = default;

  bool empty() const { return max.x < min.x || max.y < min.y; }
  bool contains(Cell cell) const {
    return cell.x >= min.x && cell.x <= max.x && cell.y >= min.y && cell.y <= max.y;
  }
  CellBox grown(int32_t before, int32_t after) const {
    return {{min.x - before, min.y - before}, {max.x + after, max.y + after}};
  }
  CellBox clippedTo(const CellBox& other) const {
    return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
            {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
  }
  CellBox joinedWith(const CellBox& other) const {
    return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
            {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
  }
  // How many columns and rows lie from the nearest cell of one box to that of the other.
  Cell gapTo(const CellBox& other) const {
    return {std::max({other.min.x - max.x, min.x - other.max.x, 0}),
            std::max({other.min.y - max.y, min.y - other.max.y, 0})};
  }
  bool meets(const CellBox& other) const { return gapTo(other) == Cell{}; }
  int64_t area() const { return int64_t{max.x - min.x + 1} * (max.y - min.y + 1); }
  Cell nearestTo(Cell cell) const {
    return {std::min(std::max(cell.x, min.x), max.x), std::min(std::max(cell.y, min.y), max.y)};
  }
};

inline constexpr CellBox kNoCells{{0, 0}, {-1, -1}};

// In row order.
template <class Visit>
void forCellsIn(const CellBox& box, const Visit& visit) {
  for (int32_t y = box.min.y; y <= box.max.y; ++y) {
    for (int32_t x = box.min.x; x <= box.max.x; ++x) visit(Cell{x, y});
  }
}

// Where a cell sits in a per-cell array. A border of one cell lets loops read all eight neighbours unchecked.
struct CellLayout {
  int32_t width = 0;
  int32_t height = 0;

  int32_t stride() const { return width + 2; }
  int32_t paddedCount() const { return stride() * (height + 2); }
  int32_t cellCount() const { return width * height; }
  int32_t indexOf(Cell cell) const { return (cell.y + 1) * stride() + cell.x + 1; }
  Cell cellAt(int32_t index) const { return {index % stride() - 1, index / stride() - 1}; }
  CellBox bounds() const { return {{0, 0}, {width - 1, height - 1}}; }
};

}  // namespace gs
