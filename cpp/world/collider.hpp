#pragma once

#include <bit>
#include <optional>

#include "core/vec2.hpp"
#include "grid/grid.hpp"
#include "world/unit.hpp"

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

inline bool isOnGrid(const Ground& ground, Vec2 point) {
  return point.x >= 0 && point.y >= 0 && point.x < static_cast<float>(ground.width()) &&
         point.y < static_cast<float>(ground.height());
}

// The nearest point that is on the grid.
Vec2 clampToGrid(const Ground& ground, Vec2 point);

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

  // `layer`, the ground's Walkable for the body's size, changes no answer. It makes a large body's faster.
  Collider(const Ground& ground, float radius, bool flies = false, const Walkable* layer = nullptr)
      : ground_(ground),
        size_(flies ? 1 : sizeFor(radius)),
        layer_(size_ == 1 ? &ground.cells() : layer),
        shift_(shiftFor(size_)),
        rim_(std::min(radius - shift_.x, 0.5F)),
        flies_(flies),
        hasBars_(size_ == 1 && !flies && ground.bars().any()) {}
  Collider(const Grid& grid, const Body& body)
      : Collider(grid.groundOf(body.moverOnGround()), body.radius, body.flying) {}

  const Ground& ground() const { return ground_; }
  int32_t size() const { return size_; }
  Vec2 shift() const { return shift_; }
  float rim() const { return rim_; }
  bool flies() const { return flies_; }
  // Whether bars matter. They do not to a large body, as none is inside it wherever it fits.
  bool hasBars() const { return hasBars_; }
  // A body slides along a ledge as along a wall, so that no push sends it over, but for these straight steps.
  void takeLedges(uint32_t steps) { ledges_ = steps; }
  bool isOpen(Cell cell) const {
    if (!ground_.contains(cell)) return false;
    return flies_ || (layer_ != nullptr ? layer_->isOpen(cell) : areOpen(CellBox::of(cell)));
  }

  // These take open cells, or points in them.
  // What a route pays for a cell.
  float costAt(Cell cell) const { return flies_ ? 1 : ground_.scatteredCost(cell); }
  // What slows the body: the cost under its centre.
  float dragAt(const Vec2& point) const { return costAt(cellOf(point + shift_)); }
  // Sets of steps: to the open cells with no bar in between, to those that it may go to, and to those that
  // its disc may lean into.
  uint32_t openAround(Cell cell) const;
  // Most bodies are told without a call.
  bool isInTheOpen(Cell cell) const {
    return (layer_ != nullptr && !hasBars_ ? layer_->openNeighbours()[indexOf(cell)] : openAround(cell)) ==
           0xFF;
  }
  uint32_t exitsFrom(Cell cell) const {
    return hasBars_ ? fitsAround(cell) & ~ground_.bars().barredFrom(indexOf(cell)) : fitsAround(cell);
  }
  uint32_t roomAround(Cell cell) const {
    return fitsAround(cell) &
           ~(hasBars_ ? ground_.bars().wallsAround(indexOf(cell), ground_.layout().stride()) : 0);
  }
  // The straight steps that it may take, but not take back.
  uint32_t ledgesFrom(Cell cell) const { return exitsFrom(cell) & ~openAround(cell) & kStraightSteps; }
  // Whether a line may go on to a neighbouring cell. Through a corner, both ways round must be free.
  bool allows(Cell cell, Cell next) const {
    return isOpen(next) &&
           (cell.x == next.x || cell.y == next.y || (isOpen({cell.x, next.y}) && isOpen({next.x, cell.y}))) &&
           (!hasBars_ || (ground_.bars().barredFrom(indexOf(cell)) >> stepNumber(next - cell) & 1) == 0);
  }
  // Where a body gets to that heads for a point at most half a cell away, sliding along walls.
  Vec2 slide(const Vec2& from, const Vec2& to) const {
    // The result is built from x and y, to avoid the stall that core/vec2.hpp describes.
    if (!flies_ && isInTheOpen(cellOf(from)) && isInTheOpen(cellOf(to))) return {to.x, to.y};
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
  int32_t indexOf(Cell cell) const { return ground_.layout().indexOf(cell); }
  uint32_t fitsAround(Cell cell) const {
    return layer_ != nullptr ? layer_->openNeighbours()[indexOf(cell)] : findOpenAround(cell);
  }
  bool slidesInto(Cell cell, Cell next) const;
  bool areOpen(const CellBox& cells) const;
  bool isEvenAndOpenBetween(Vec2 a, Vec2 b, float margin) const;
  uint32_t findOpenAround(Cell cell) const;
  Vec2 moveFar(Vec2 from, Vec2 step) const;
  Vec2 slideNearWalls(Vec2 from, Vec2 to) const;
  Vec2 clearOfWalls(Vec2 point, Cell cell, uint32_t open) const;

  const Ground& ground_;
  int32_t size_;
  const Walkable* layer_;
  Vec2 shift_;
  float rim_;
  bool flies_;
  bool hasBars_;
  uint8_t ledges_ = 0;
};

}  // namespace gs
