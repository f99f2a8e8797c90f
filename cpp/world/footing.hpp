#pragma once

#include <bit>
#include <optional>

#include "core/vec2.hpp"
#include "grid/grid.hpp"

namespace gs {

// A point millions of cells away gives some other cell that is off the grid.
inline Cell cellOf(const Vec2& point) {
  // The sum's low bits are the whole number. A cast is slower in WebAssembly, which checks its range.
  static constexpr float kBias = 3 << 22;
  const auto whole = [](float value) {
    return static_cast<int32_t>(std::bit_cast<uint32_t>(std::floor(value) + kBias) -
                                std::bit_cast<uint32_t>(kBias));
  };
  return {whole(point.x), whole(point.y)};
}

inline Vec2 centreOf(Cell cell) {
  return {static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F};
}

inline bool isOnGrid(const Grid& grid, Vec2 point) {
  return point.x >= 0 && point.y >= 0 && point.x < static_cast<float>(grid.width()) &&
         point.y < static_cast<float>(grid.height());
}

// Between two points on the grid.
bool sees(const Grid& grid, Vec2 from, Vec2 to);

// The nearest point that is on the grid.
Vec2 clampToGrid(const Grid& grid, Vec2 point);

// The ground as one body meets it. A body that needs size × size cells stands in the Walkable of that size,
// shifted by (size - 1) / 2 cells. What is left of its radius is then at most half a cell, so a body of any
// size can touch only the eight cells around it. Points here are in those shifted coordinates.
class Footing {
 public:
  static constexpr int32_t kLargestSize = 64;
  static int32_t sizeFor(float radius) {
    return radius <= 0.5F ? 1 : static_cast<int32_t>(std::min(std::ceil(2 * radius), float{kLargestSize}));
  }
  static Vec2 shiftFor(int32_t size) { return Vec2{0.5F, 0.5F} * static_cast<float>(size - 1); }

  // `walkable` is the one for the body's size, or null for a body that flies.
  Footing(const Grid& grid, const Walkable* walkable, float radius)
      : grid_(grid),
        walkable_(walkable),
        shift_(walkable != nullptr ? shiftFor(sizeFor(radius)) : Vec2{}),
        rim_(std::min(radius - shift_.x, 0.5F)) {}

  const Grid& grid() const { return grid_; }
  Vec2 shift() const { return shift_; }
  float rim() const { return rim_; }
  bool flies() const { return walkable_ == nullptr; }
  bool isOpen(Cell cell) const { return grid_.contains(cell) && (flies() || walkable_->isOpen(cell)); }

  // These take open cells, or points in them.
  float costAt(Cell cell) const { return flies() ? 1 : grid_.cost(cell); }
  uint32_t openAround(Cell cell) const { return walkable_->openNeighbours()[grid_.layout().indexOf(cell)]; }
  // Where a body gets to that heads for a point at most half a cell away, sliding along walls.
  Vec2 slide(const Vec2& from, const Vec2& to) const {
    // The result is built from x and y, to avoid the stall that core/vec2.hpp describes.
    if (!flies() && openAround(cellOf(from)) == 0xFF && openAround(cellOf(to)) == 0xFF) return {to.x, to.y};
    const Vec2 slid = slideNearWalls(from, to);
    return {slid.x, slid.y};
  }
  // Whether a straight walk meets no wall, and no cell dearer than both of its ends.
  bool isClear(Vec2 from, Vec2 to) const { return isClear(from, to, -1); }
  // The same, but its start counts as this dear.
  bool isClear(Vec2 from, Vec2 to, float startCost) const;
  // The same for both flanks of the body, so that no wall turns it off the line.
  bool hasRoomToWalk(Vec2 from, Vec2 to, float startCost) const;
  // The nearest place to a point where the body can stand with its centre in this cell.
  Vec2 spotNear(Cell cell, Vec2 point) const;

  // Nothing if there is no such link, or its exit is closed.
  std::optional<float> costOfLink(Cell from, Cell to) const;
  std::optional<Vec2> nearestOpen(Vec2 point) const;

 private:
  Vec2 slideNearWalls(Vec2 from, Vec2 to) const;
  Vec2 clearOfWalls(Vec2 point, Cell cell, uint32_t open) const;

  const Grid& grid_;
  const Walkable* walkable_;
  Vec2 shift_;
  float rim_;
};

}  // namespace gs
