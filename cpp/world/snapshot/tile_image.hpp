#pragma once

#include "grid/packed_tiles.hpp"
#include "world/snapshot/archive.hpp"

namespace gs {

// Some planes of a grid as a snapshot holds them, kept tile by tile. Saving, hashing and loading then pack or
// unpack only the tiles that have changed.
class TileImage {
 public:
  // A tile of a snapshot that differs from the grid's.
  struct Patch {
    uint32_t tile;
    const uint32_t* words;
  };

  TileImage(Grid& grid, Planes planes) : grid_(grid), planes_(planes) {}

  // Must come before the rest. False when out of memory.
  [[nodiscard]] bool refresh();
  // Whether every value is 0.
  bool isBlank() const { return filledTiles_ == 0; }
  void write(Archive& archive) const;

  // Checks a snapshot's tiles, and changes nothing that shows. The patches point into the archive's input.
  void read(Archive& archive, Buffer<Patch>& patches);
  // The same for a snapshot that leaves them out.
  [[nodiscard]] bool readBlank(Buffer<Patch>& patches) const;
  void apply(std::span<const Patch> patches);

 private:
  struct Tile {
    uint32_t first = 0;
    uint32_t count = 0;
    uint64_t checksum = 0;
  };

  [[nodiscard]] bool pack(uint32_t tile);
  bool isFilled(const Tile& tile) const;
  std::span<const uint32_t> wordsOf(const Tile& tile) const {
    return words_.span().subspan(tile.first, tile.count);
  }

  Grid& grid_;
  Planes planes_;
  Buffer<Tile> tiles_;
  Buffer<uint32_t> words_;  // Among those of tiles as they used to be.
  size_t wordsInUse_ = 0;
  uint32_t filledTiles_ = 0;
  uint64_t sum_ = 0;  // Of the tiles' checksums.
  std::optional<uint64_t> seen_;
};

}  // namespace gs
