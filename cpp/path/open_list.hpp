// The priority queue of every search. Keys near the smallest go in a ring of narrow buckets (Dial, 1969),
// each a sorted stack, and the rest in a heap. The order is exact whatever the bucket width, which only sets
// the speed.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/buffer.hpp"

namespace gs {

class OpenList {
 public:
  static constexpr int32_t kRingBits = 11;

  // Empties the list. Buckets are 2^bucketBits keys wide, and `firstKey` is about the smallest to come.
  void restart(int32_t bucketBits, uint64_t firstKey);

  bool empty() const { return ringCount_ == 0 && heap_.empty(); }
  // Whether a push was dropped for want of memory. Searches ask once, at the end.
  bool overflowed() const { return overflowed_; }

  // Among equal keys the latest tends to come out first, which takes A* straight across open ground.
  [[gnu::always_inline]] void push(uint64_t key, uint32_t item) {
    const uint64_t bucket = key >> bucketBits_;
    if (bucket - cursor_ >= kRingSize || (free_ == kNone && !growPool())) return pushOnHeap(key, item);
    const uint32_t slot = bucket & kSlotMask;
    Entry* pool = pool_.data();
    uint32_t* link = &heads_[slot];
    for (int32_t passed = 0; pool[*link].key < key; link = &pool[*link].next) {
      if (++passed > kLongestWalk) return pushOnHeap(key, item);
    }
    const uint32_t entry = free_;
    free_ = pool[entry].next;
    pool[entry] = {key, item, *link};
    *link = entry;
    usedSlots_[slot / 64] |= uint64_t{1} << (slot % 64);
    usedWords_ |= 1U << (slot / 64);
    ++ringCount_;
  }

  [[gnu::always_inline]] uint32_t pop() {
    if (ringCount_ == 0) return popFromHeap();
    uint32_t slot = cursor_ & kSlotMask;
    while (heads_[slot] == kNone) slot = leaveEmptySlot(slot);
    const uint32_t head = heads_[slot];
    Entry& entry = pool_.data()[head];
    if (smallestOnHeap_ < entry.key) return popFromHeap();
    cursor_ = entry.key >> bucketBits_;
    heads_[slot] = entry.next;
    entry.next = free_;
    free_ = head;
    --ringCount_;
    return entry.item;
  }

 private:
  static constexpr uint32_t kRingSize = 1U << kRingBits;
  static constexpr uint32_t kSlotMask = kRingSize - 1;
  static constexpr int32_t kLongestWalk = 6;
  // Entry 0 ends every list. Its key is the largest, so that walks stop there unasked.
  static constexpr uint32_t kNone = 0;

  struct Entry {
    uint64_t key;
    uint32_t item;
    uint32_t next;
  };

  // Marks the slot unused and returns the next one round the ring that may be in use.
  uint32_t leaveEmptySlot(uint32_t slot) {
    uint32_t word = slot / 64;
    usedSlots_[word] &= ~(uint64_t{1} << (slot % 64));
    const uint64_t later = usedSlots_[word] >> (slot % 64);
    if (later != 0) return slot + std::countr_zero(later);
    if (usedSlots_[word] == 0) usedWords_ &= ~(1U << word);
    word =
        (word + 1 + std::countr_zero(std::rotr(usedWords_, static_cast<int>(word + 1)))) % (kRingSize / 64);
    return word * 64 + std::countr_zero(usedSlots_[word]);
  }

  bool growPool();
  void pushOnHeap(uint64_t key, uint32_t item);
  uint32_t popFromHeap();

  Buffer<Entry> pool_;
  Buffer<Entry> heap_;
  uint64_t cursor_ = 0;  // the ring holds buckets cursor_ to cursor_ + kRingSize - 1
  uint64_t smallestOnHeap_ = UINT64_MAX;
  uint32_t usedWords_ = 0;  // a bit for each word of usedSlots_
  uint32_t ringCount_ = 0;
  uint32_t free_ = kNone;
  int32_t bucketBits_ = 0;
  bool overflowed_ = false;
  std::array<uint64_t, kRingSize / 64> usedSlots_{};
  std::array<uint32_t, kRingSize> heads_{};
};

}  // namespace gs
