#pragma once

#include <bit>

#include "core/buffer.hpp"

namespace gs {

// A hash table for one pass over some items, from keys other than 0.
template <class Value>
class KeyTable {
 public:
  // Empties it, with room for this many keys. False when out of memory.
  [[nodiscard]] bool restart(size_t keys) { return entries_.assign(std::bit_ceil(2 * keys + 2), {}); }

  Value& operator[](uint64_t key) {
    Entry& entry = entries_[slotOf(key)];
    entry.key = key;
    return entry.value;
  }
  // Null if there is none.
  Value* find(uint64_t key) {
    Entry& entry = entries_[slotOf(key)];
    return entry.key != 0 ? &entry.value : nullptr;
  }

 private:
  struct Entry {
    uint64_t key = 0;
    Value value{};
  };

  size_t slotOf(uint64_t key) const {
    const size_t mask = entries_.size() - 1;
    size_t slot = (key * 0x9E3779B97F4A7C15 >> 40) & mask;
    while (entries_[slot].key != key && entries_[slot].key != 0) slot = (slot + 1) & mask;
    return slot;
  }

  Buffer<Entry> entries_;
};

}  // namespace gs
