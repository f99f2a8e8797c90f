#pragma once

#include <bit>

#include "core/buffer.hpp"

namespace gs {

// A hash table for one pass over some items, from keys other than 0.
template <class Value>
class KeyTable {
 public:
  // Empties it, with room for as many keys as it had. False when out of memory.
  [[nodiscard]] bool restart() {
    return entries_.assign(std::bit_ceil(2 * std::exchange(count_, 0) + 16), {});
  }

  // A key's value, which starts blank and moves when another key is added. Null when out of memory.
  Value* add(uint64_t key) {
    if (Value* found = find(key)) return found;
    if (2 * count_ >= entries_.size() && !grow()) return nullptr;
    ++count_;
    return &(entries_[slotOf(key)] = {key}).value;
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

  bool grow() {
    Buffer<Entry> old;
    if (!old.assign(2 * entries_.size(), {})) return false;
    std::swap(old, entries_);
    for (const Entry& entry : old) {
      if (entry.key != 0) entries_[slotOf(entry.key)] = entry;
    }
    return true;
  }

  Buffer<Entry> entries_;
  size_t count_ = 0;
};

}  // namespace gs
