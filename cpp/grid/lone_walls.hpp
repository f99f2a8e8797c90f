#pragma once

#include <memory>

#include "grid/tile_journal.hpp"
#include "grid/walkable.hpp"

namespace gs {

// The walls whose eight neighbours are all open, such as trees and towers, and a map without them.
class LoneWalls {
 public:
  // False when out of memory.
  [[nodiscard]] bool catchUp(const Walkable& cells, const TileJournal& journal, int32_t openCount);
  // Null if they are too few to slow a search, or too many for a path to slip between. Put back what you
  // change.
  Walkable* mapWithout() const { return areSparse_ ? without_.get() : nullptr; }

 private:
  void refresh(const Walkable& cells, const CellBox& box);

  std::optional<uint64_t> seen_;
  BitBoard lone_;
  int32_t count_ = 0;
  bool areSparse_ = false;
  std::unique_ptr<Walkable> without_;
};

}  // namespace gs
