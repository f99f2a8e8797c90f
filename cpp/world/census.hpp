#pragma once

#include "world/units.hpp"

namespace gs {

// Who shares each goal. It is taken on first use after forget(), so a tick that has no use for it pays
// nothing.
class Census {
 public:
  struct Entry {
    uint32_t key;
    uint32_t travellers;  // Walkers on their way.
    float arrivedArea;    // The sum of the squared radii of those that have arrived.
  };

  [[nodiscard]] bool reserve(uint32_t places) { return entries_.reserve(sizeFor(places)); }
  void forget() { entries_.clear(); }

  // Of those with this unit's goal or quarry, and its size.
  const Entry& of(const Units& units, uint32_t place);

 private:
  static uint32_t sizeFor(uint32_t places);
  Entry& entryFor(const Units& units, uint32_t place);

  Buffer<Entry> entries_;
};

}  // namespace gs
