#include "path/corner_map.hpp"

#include "path/waypoints.hpp"

namespace gs {
namespace {

bool markWallsAndCorners(const LineBoard& board, int32_t length, int32_t lines, BitBoard& marks) {
  if (!marks.allocate(length, lines, true)) return false;
  for (int32_t line = 0; line < lines; ++line) {
    for (int32_t word = 0; word < marks.usedWordsPerLine(); ++word) {
      const uint64_t* open = board.open().words(line) + word;
      // A corner is where a run that comes from an open cell has to stop.
      marks.words(line)[word] = ~open[0] |
                                (board.stops<1>().words(line)[word] & (open[0] << 1 | open[-1] >> 63)) |
                                (board.stops<-1>().words(line)[word] & (open[0] >> 1 | open[1] << 63));
    }
  }
  return true;
}

}  // namespace

bool CornerMap::build(const Walkable& walkable, bool diagonals) {
  walkable_ = &walkable;
  diagonals_ = diagonals;
  const auto [width, height] = walkable.layout();
  if (!markWallsAndCorners(walkable.rows(), width, height, rowStops_) ||
      !markWallsAndCorners(walkable.columns(), height, width, columnStops_) ||
      !cornersBefore_.reserve(static_cast<size_t>(height) * rowStops_.usedWordsPerLine())) {
    return false;
  }
  for (int32_t y = 0; y < height; ++y) {
    for (int32_t word = 0; word < rowStops_.usedWordsPerLine(); ++word) {
      cornersBefore_.pushReserved(cells_.size());
      for (uint64_t bits = rowStops_.words(y)[word] & walkable.rows().open().words(y)[word]; bits != 0;
           bits &= bits - 1) {
        if (!cells_.push({word * 64 + std::countr_zero(bits), y})) return false;
      }
    }
  }
  return true;
}

uint32_t CornerMap::numberOf(Cell corner) const {
  const int32_t word = corner.x / 64;
  const uint64_t corners = rowStops_.words(corner.y)[word] & walkable_->rows().open().words(corner.y)[word];
  return cornersBefore_[corner.y * rowStops_.usedWordsPerLine() + word] +
         std::popcount(corners & ((uint64_t{1} << (corner.x % 64)) - 1));
}

size_t CornerMap::bytesHeld() const {
  return rowStops_.bytesHeld() + columnStops_.bytesHeld() + cornersBefore_.bytes() + cells_.bytes();
}

class CornerMap::EdgeFinder {
 public:
  EdgeFinder(const CornerMap& map, Cell origin, Buffer<Edge>& edges)
      : map_(map), origin_(origin), edges_(edges) {}

  bool run() {
    const std::array<int32_t, 2> across{look(origin_, {-1, 0}, kMaxSide), look(origin_, {1, 0}, kMaxSide)};
    const std::array<int32_t, 2> down{look(origin_, {0, -1}, kMaxSide), look(origin_, {0, 1}, kMaxSide)};
    for (int32_t quadrant = 0; quadrant < 4; ++quadrant) {
      const Cell sign{quadrant % 2 * 2 - 1, quadrant / 2 * 2 - 1};
      if (map_.diagonals_) {
        sweepDiagonally(sign, across[quadrant % 2], down[quadrant / 2]);
      } else {
        sweepVertically(sign, across[quadrant % 2], down[quadrant / 2]);
      }
    }
    return complete_;
  }

 private:
  // Adds the corner that ends a straight run, if it is at most `room` cells away. Returns the room that is
  // left.
  [[gnu::always_inline]] int32_t look(Cell from, Cell step, int32_t room) {
    const BitBoard& stops = step.y == 0 ? map_.rowStops_ : map_.columnStops_;
    const int32_t place = step.y == 0 ? from.x : from.y;
    const int32_t line = step.y == 0 ? from.y : from.x;
    const int32_t distance = step.x + step.y > 0 ? stops.findSet<1>(place + 1, line) - place
                                                 : place - stops.findSet<-1>(place - 1, line);
    if (distance > room) return room;
    addIfOpen({from.x + step.x * distance, from.y + step.y * distance});
    return distance - 1;
  }

  [[gnu::noinline]] void addIfOpen(Cell stop) {
    if (!map_.walkable_->isOpen(stop)) return;
    complete_ = edges_.push({map_.numberOf(stop), openLength(stop - origin_, map_.diagonals_)}) && complete_;
  }

  void sweepDiagonally(Cell step, int32_t roomAcross, int32_t roomDown) {
    const uint32_t needed = stepBit(step.x, 0) | stepBit(0, step.y) | stepBit(step.x, step.y);
    const Walkable& walkable = *map_.walkable_;
    for (Cell cell = origin_;
         (walkable.openNeighbours()[walkable.layout().indexOf(cell)] & needed) == needed;) {
      cell = cell + step;
      if (map_.rowStops_.test(cell.x, cell.y)) return addIfOpen(cell);
      if (roomAcross > 0) roomAcross = look(cell, {step.x, 0}, roomAcross);
      if (roomDown > 0) roomDown = look(cell, {0, step.y}, roomDown);
    }
  }

  void sweepVertically(Cell step, int32_t roomAcross, int32_t rows) {
    for (int32_t row = 1; row <= rows && roomAcross > 0; ++row) {
      roomAcross = look({origin_.x, origin_.y + row * step.y}, {step.x, 0}, roomAcross);
    }
  }

  const CornerMap& map_;
  Cell origin_;
  Buffer<Edge>& edges_;
  bool complete_ = true;
};

bool CornerMap::appendEdges(Cell from, Buffer<Edge>& edges) const {
  return EdgeFinder(*this, from, edges).run();
}

}  // namespace gs
