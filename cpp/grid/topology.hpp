// How cells lie. Hexes keep their column and row, so their six neighbours are among a square's eight.
#pragma once

#include <cstdlib>

#include "grid/moves.hpp"

namespace gs {

enum class Topology : int32_t { kSquare, kHexOddR, kHexEvenR, kHexOddQ, kHexEvenQ };

// Hexes as points that directions can be added to: x counts half cells along the shifted rows or columns, and
// y counts those lines. Squares are such points as they are.
class Lattice {
 public:
  static constexpr std::array<Cell, 6> kHexDirections{{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}};

  explicit Lattice(Topology topology = Topology::kSquare) : topology_(topology) {}

  Topology topology() const { return topology_; }
  bool isHex() const { return topology_ != Topology::kSquare; }
  bool shiftsColumns() const { return topology_ >= Topology::kHexOddQ; }
  // 1 for a shifted line of hexes.
  int32_t shiftOf(int32_t line) const { return ~(line ^ static_cast<int32_t>(topology_)) & 1; }

  Cell pointOf(Cell cell) const {
    if (!isHex()) return cell;
    const Cell upright = turned(cell);
    return {2 * upright.x + shiftOf(upright.y), upright.y};
  }
  Cell cellAt(Cell point) const { return isHex() ? turned({point.x >> 1, point.y}) : point; }
  // Holds the points of all of the cells.
  CellBox pointsOf(const CellBox& cells) const {
    const CellBox box{pointOf(cells.min), pointOf(cells.max)};
    if (!isHex() || box.min.y == box.max.y) return box;
    return {{box.min.x & ~1, box.min.y}, {box.max.x | 1, box.max.y}};
  }

  // The steps that cross a side of the cell.
  uint32_t sidesOf(Cell cell) const {
    if (!isHex()) return kStraightSteps;
    const int32_t toward = 2 * shiftOf(turned(cell).y) - 1;
    return kStraightSteps | stepBit(toward, toward) |
           (shiftsColumns() ? stepBit(-toward, toward) : stepBit(toward, -toward));
  }
  // Numbers the directions from 0 to 7, alike in every line, which the steps between hexes are not.
  uint32_t headingOf(Cell from, Cell to) const {
    const Cell offset = pointOf(to) - pointOf(from);
    return stepNumber({std::clamp(offset.x, -1, 1), offset.y});
  }
  Cell cellAhead(Cell from, uint32_t heading) const {
    const Cell step = kSteps[heading];
    return cellAt(pointOf(from) + Cell{isHex() && step.y == 0 ? 2 * step.x : step.x, step.y});
  }

  // Twice the steps between hexes whose points are this far apart.
  static int32_t halfSteps(int32_t dx, int32_t dy) { return std::max(dx, dy) + dy; }
  int32_t hexDistance(Cell from, Cell to) const {
    const Cell offset = pointOf(to) - pointOf(from);
    return halfSteps(std::abs(offset.x), std::abs(offset.y)) / 2;
  }

 private:
  Cell turned(Cell cell) const { return shiftsColumns() ? Cell{cell.y, cell.x} : cell; }

  Topology topology_;
};

}  // namespace gs
