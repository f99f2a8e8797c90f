#pragma once

#include <cstdint>
#include <span>

namespace gs {

// Sorts ascending, in place. Callers pack what they sort into integers, because each instantiation of
// std::sort adds kilobytes to the module.
void sortKeys(std::span<uint64_t> keys);

// Sorts by a 32-bit key, and leaves ties as they were. `room` is for a word an item.
template <class KeyOf>
void sortStably(std::span<uint32_t> items, uint64_t* room, const KeyOf& keyOf) {
  for (size_t i = 0; i < items.size(); ++i) room[i] = uint64_t{keyOf(items[i])} << 32 | i;
  sortKeys({room, items.size()});
  for (size_t i = 0; i < items.size(); ++i) room[i] = items[static_cast<uint32_t>(room[i])];
  for (size_t i = 0; i < items.size(); ++i) items[i] = room[i];
}

}  // namespace gs
