#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "grid/walkable.hpp"

namespace gs {

// Where movers larger than one cell fit: a Walkable for each size in recent use, in which a cell is open when
// the size × size block that has it at the top left is. Each catches up with edits when it is next asked for.
class Clearance {
 public:
  void noteWallEdit(const CellBox& box) { recentEdits_[editCount_++ % recentEdits_.size()] = box; }

  // Null when out of memory. Asking for other sizes may reuse the layer, so do not keep it.
  Walkable* layerFor(int32_t size, const Walkable& cells);

 private:
  struct Layer {
    std::unique_ptr<Walkable> walkable;
    int32_t size = 0;
    uint64_t editsSeen = 0;
    uint64_t lastUse = 0;
  };

  std::array<Layer, 6> layers_;
  std::array<CellBox, 64> recentEdits_;
  uint64_t editCount_ = 0;
  uint64_t useCount_ = 0;
};

}  // namespace gs
