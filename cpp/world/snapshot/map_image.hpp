#pragma once

#include <optional>

#include "grid/grid.hpp"
#include "world/snapshot/archive.hpp"

namespace gs {

// A grid's cells as a snapshot holds them, kept tile by tile. Saving, hashing and loading then pack or unpack
// only the tiles that have changed.
class MapImage {
 public:
  // A tile of a snapshot that differs from the grid's.
  struct Patch {
    uint32_t tile;
    const uint32_t* words;
  };

  explicit MapImage(Grid& grid) : grid_(grid) {}

  void writeCells(Archive& archive);
  void writeLinks(Archive& archive);

  // Checks a snapshot's cells, and changes nothing. The patches point into the archive's input.
  void readCells(Archive& archive, Buffer<Patch>& patches);
  void apply(std::span<const Patch> patches);

 private:
  struct Tile {
    uint32_t first = 0;
    uint32_t count = 0;
    uint64_t checksum = 0;
  };

  [[nodiscard]] bool refresh();
  [[nodiscard]] bool pack(uint32_t tile);
  std::span<const uint32_t> wordsOf(const Tile& tile) const {
    return words_.span().subspan(tile.first, tile.count);
  }

  Grid& grid_;
  Buffer<Tile> tiles_;
  Buffer<uint32_t> words_;  // Among those of tiles as they used to be.
  size_t wordsInUse_ = 0;
  uint64_t sum_ = 0;  // Of the tiles' checksums.
  std::optional<uint64_t> seen_;
  uint64_t linksSeen_ = 0;
  std::optional<uint64_t> linksChecksum_;
};

}  // namespace gs
