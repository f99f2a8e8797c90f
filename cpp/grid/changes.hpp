// Keeps a copy of a grid, in another thread's memory, up to date from the grid's journal.
#pragma once

#include "grid/grid.hpp"

namespace gs {

// How much of a grid's history a copy has been sent.
class ChangeFeed : public HeapObject {
 public:
  // What has changed since the last call, as words, or at first the whole grid. There are none if nothing
  // has. False, with nothing counted as sent, when out of memory.
  [[nodiscard]] bool take(const Grid& grid, Buffer<uint32_t>& words);

 private:
  struct Versions {
    friend bool operator==(const Versions&, const Versions&) = default;

    uint64_t cells;
    uint64_t links;
    uint64_t legend;
  };

  std::optional<Versions> sent_;
};

// Takes what a feed gave, in order, on a grid that began with the same size and topology. False when out of
// memory, and the copy is then of no more use.
[[nodiscard]] bool applyChanges(Grid& copy, std::span<const uint32_t> words);

}  // namespace gs
