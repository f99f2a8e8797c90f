#pragma once

#include <bit>
#include <optional>

#include "core/vec2.hpp"
#include "grid/grid.hpp"

namespace gs {

// In cells. It is short enough that a stride cannot pass a cell by.
inline constexpr float kLongestStride = 0.5F;
// The most strides that one unit takes in a tick.
inline constexpr int32_t kMostStrides = 2048;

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

// The walls as one body meets them. A body that needs size × size cells is known by the top-left one, so
// points here are its centre less (size - 1) / 2 cells. What is left of its radius, the rim, is then at most
// half a cell, and a body of any size can touch only the eight cells around it.
class Collider {
 public:
  static constexpr int32_t kLargestSize = 64;
  static int32_t sizeFor(float radius) {
    return radius <= 0.5F ? 1 : static_cast<int32_t>(std::min(std::ceil(2 * radius), float{kLargestSize}));
  }
  static Vec2 shiftFor(int32_t size) { return Vec2{0.5F, 0.5F} * static_cast<float>(size - 1); }

  // `layer`, the grid's Walkable for the body's size, changes no answer. It makes a large body's faster.
  Collider(const Grid& grid, float radius, bool flies = false, const Walkable* layer = nullptr)
      : grid_(grid),
        size_(flies ? 1 : sizeFor(radius)),
        layer_(size_ == 1 ? &grid.cells() : layer),
        shift_(shiftFor(size_)),
        rim_(std::min(radius - shift_.x, 0.5F)),
        flies_(flies) {}

  const Grid& grid() const { return grid_; }
  int32_t size() const { return size_; }
  Vec2 shift() const { return shift_; }
  float rim() const { return rim_; }
  bool flies() const { return flies_; }
  bool isOpen(Cell cell) const {
    if (!grid_.contains(cell)) return false;
    return flies_ || (layer_ != nullptr ? layer_->isOpen(cell) : areOpen(CellBox::of(cell)));
  }

  // These take open cells, or points in them.
  // What a route pays for a cell.
  float costAt(Cell cell) const { return flies_ ? 1 : grid_.scatteredCost(cell); }
  // What slows the body: the cost under its centre.
  float dragAt(const Vec2& point) const { return costAt(cellOf(point + shift_)); }
  uint32_t openAround(Cell cell) const {
    return layer_ != nullptr ? layer_->openNeighbours()[grid_.layout().indexOf(cell)] : findOpenAround(cell);
  }
  // Where a body gets to that heads for a point at most half a cell away, sliding along walls.
  Vec2 slide(const Vec2& from, const Vec2& to) const {
    // The result is built from x and y, to avoid the stall that core/vec2.hpp describes.
    if (!flies_ && openAround(cellOf(from)) == 0xFF && openAround(cellOf(to)) == 0xFF) return {to.x, to.y};
    const Vec2 slid = slideNearWalls(from, to);
    return {slid.x, slid.y};
  }
  // The same for a step of any length.
  Vec2 move(const Vec2& from, const Vec2& step) const {
    return lengthSquared(step) <= kLongestStride * kLongestStride ? slide(from, from + step)
                                                                  : moveFar(from, step);
  }
  // How far its centre can move across the lane that it is in, up to about twice its own width.
  float roomAcross(Cell cell) const;

  // Whether a straight walk meets no wall, and no cell dearer than its end and than `startCost`.
  bool isClear(Vec2 from, Vec2 to, float startCost) const;
  // The same for both flanks of the body, so that no wall turns it off the line.
  bool hasRoomToWalk(Vec2 from, Vec2 to, float startCost) const;
  // The nearest place to a point where the body can stand with its centre in this cell.
  Vec2 spotNear(Cell cell, Vec2 point) const;
  // Nothing if there is no such link, or its exit is closed.
  std::optional<float> costOfLink(Cell from, Cell to) const;

 private:
  bool areOpen(const CellBox& cells) const;
  bool isEvenAndOpenBetween(Vec2 a, Vec2 b, float margin) const;
  uint32_t findOpenAround(Cell cell) const;
  Vec2 moveFar(Vec2 from, Vec2 step) const;
  Vec2 slideNearWalls(Vec2 from, Vec2 to) const;
  Vec2 clearOfWalls(Vec2 point, Cell cell, uint32_t open) const;

  const Grid& grid_;
  int32_t size_;
  const Walkable* layer_;
  Vec2 shift_;
  float rim_;
  bool flies_;
};

}  // namespace gs
