#pragma once

#include "world/snapshot/tile_image.hpp"

namespace gs {

// A grid as the sections of a snapshot.
class MapImage {
 public:
  // What a snapshot has in place of the grid's contents. It points into the archive's input.
  struct Changes {
    Buffer<TileImage::Patch> cells;
    Buffer<TileImage::Patch> details;
    Buffer<Link> links;
    Buffer<uint32_t> legend;
  };

  explicit MapImage(Grid& grid) : grid_(grid) {}

  void write(Archive& archive);
  // These change nothing that shows. The second is for a version that had no details.
  void read(Archive& archive, Changes& changes);
  void readNoDetails(Archive& archive, Changes& changes);
  void applyTiles(const Changes& changes);

 private:
  // Of a list, for as long as the grid has this version of it.
  struct Summary {
    std::optional<uint64_t>& at(uint64_t now) {
      if (std::exchange(version, now) != now) checksum.reset();
      return checksum;
    }

    uint64_t version = 0;
    std::optional<uint64_t> checksum;
  };

  Grid& grid_;
  TileImage cells_{grid_, kBasicPlanes};
  TileImage details_{grid_, kDetailPlanes};
  Summary links_;
  Summary legend_;
};

}  // namespace gs
