#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "grid/tile_journal.hpp"
#include "grid/walkable.hpp"

namespace gs {

// Where movers larger than one cell fit: a Walkable for each size in recent use, in which a cell is open when
// the size × size block that has it at the top left is, with no bar inside. Each catches up with edits when
// it is next asked for.
class Clearance {
 public:
  static constexpr size_t kMostLayers = 64;

  // Null when out of memory. Asking for other sizes may reuse the layer, so do not keep it.
  Walkable* layerFor(int32_t size, const Walkable& cells, const TileJournal& journal);

  // How many sizes are kept before one gives way.
  size_t layersKept = 6;

 private:
  struct Layer {
    std::unique_ptr<Walkable> walkable;
    int32_t size = 0;
    uint64_t seen = 0;
    uint64_t lastUse = 0;
  };

  std::array<Layer, kMostLayers> layers_;
  uint64_t useCount_ = 0;
};

}  // namespace gs
