#pragma once

#include <optional>

#include "world/collider.hpp"

namespace gs {

// Some tiles of a map, and where each of their cells is in a field's arrays. Those begin with one more tile,
// which stands for all the rest of the map.
class FieldTiles {
 public:
  static constexpr int32_t kBits = 4;
  static constexpr int32_t kSide = 1 << kBits;
  static constexpr uint32_t kCells = kSide * kSide;

  static Cell tileOf(Cell cell) { return {cell.x >> kBits, cell.y >> kBits}; }
  static CellBox cellsOf(Cell tile) {
    return CellBox::of({tile.x * kSide, tile.y * kSide}).grown(0, kSide - 1);
  }

  // Packed, in ascending order, and at least one. False when out of memory.
  [[nodiscard]] bool assign(std::span<const uint32_t> tiles);
  std::span<const uint32_t> all() const { return tiles_.span(); }
  uint32_t arrayLength() const { return (tiles_.size() + 1) * kCells; }

  // 0 for a tile that is not here.
  uint32_t firstIndexOf(Cell tile) const {
    const auto x = static_cast<uint32_t>(tile.x - corner_.x);
    const auto y = static_cast<uint32_t>(tile.y - corner_.y);
    return x < across_ && y < down_ ? firstIndices_[y * across_ + x] : 0;
  }
  uint32_t indexOf(Cell cell) const {
    return firstIndexOf(tileOf(cell)) + (cell.y & (kSide - 1)) * kSide + (cell.x & (kSide - 1));
  }
  bool contains(Cell cell) const { return firstIndexOf(tileOf(cell)) != 0; }
  bool meets(const CellBox& cells) const;

 private:
  Buffer<uint32_t> tiles_;
  Cell corner_;
  uint32_t across_ = 0;
  uint32_t down_ = 0;
  Buffer<uint32_t> firstIndices_;
};

// A direction, in 127ths.
struct Heading {
  static constexpr int8_t kByLink = -128;  // As x.

  static Heading toward(Vec2 offset);
  Vec2 vector() const { return Vec2{static_cast<float>(x), static_cast<float>(y)} * (1.0F / 127); }

  int8_t x = 0;
  int8_t y = 0;
};

// A crowd as it marches straight on its goal.
struct Column {
  Vec2 axis;         // From its centre toward the goal, of length 1.
  float radius = 0;  // Of the round crowd that it will make there.
  float kept = 0;    // The part of its present width that it can keep.
};

// The way to one goal from every cell near a crowd. It never changes once it is built. Its cells and points
// are in the coordinates of a Collider.
struct CrowdField : HeapObject {
  static constexpr uint32_t kBytesPerCell = sizeof(float) + sizeof(Heading);

  struct Sample {
    Vec2 heading;  // Of length 1, or zero where the way ends or goes on by a link.
    float wayLeft;
    std::optional<Cell> linkExit;
  };
  // For a body at an open cell. Nothing if the field knows no way from there that is still open.
  std::optional<Sample> sample(const Collider& collider, const Vec2& point) const;
  int64_t bytes() const { return int64_t{tiles.arrayLength()} * kBytesPerCell; }

  FieldTiles tiles;
  Vec2 goal;
  Column column;
  bool avoidsJams = false;
  Buffer<float> wayLeft;  // Without what jams add. Endless where there is no way.
  Buffer<Heading> headings;
  Buffer<uint64_t> linkExits;  // Ascending: a cell's index, above the packed cell that its link leads to.
  mutable std::optional<uint64_t> checksum;
};

}  // namespace gs
