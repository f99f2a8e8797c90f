#include "path/open_list.hpp"

namespace gs {

void OpenList::restart(int32_t bucketBits, uint64_t firstKey) {
  for (; usedWords_ != 0; usedWords_ &= usedWords_ - 1) {
    const int32_t word = std::countr_zero(usedWords_);
    for (uint64_t& slots = usedSlots_[word]; slots != 0; slots &= slots - 1) {
      heads_[word * 64 + std::countr_zero(slots)] = kNone;
    }
  }
  pool_.clear();
  heap_.clear();
  free_ = kNone;
  ringCount_ = 0;
  smallestOnHeap_ = UINT64_MAX;
  overflowed_ = false;
  bucketBits_ = bucketBits;
  cursor_ = firstKey >> bucketBits;
}

bool OpenList::growPool() {
  constexpr uint32_t kBatch = 16;
  if (!pool_.reserveMore(kBatch + 1)) {
    // The heap could take over, but equal keys would then come out in another order than with enough memory.
    overflowed_ = true;
    return false;
  }
  if (pool_.empty()) pool_.pushReserved({UINT64_MAX, 0, kNone});
  for (uint32_t added = 0; added < kBatch; ++added) {
    pool_.pushReserved({0, 0, free_});
    free_ = pool_.size() - 1;
  }
  return true;
}

void OpenList::pushOnHeap(uint64_t key, uint32_t item) {
  size_t hole = heap_.size();
  if (!heap_.push({})) {
    overflowed_ = true;
    return;
  }
  for (; hole > 0 && heap_[(hole - 1) / 2].key >= key; hole = (hole - 1) / 2)
    heap_[hole] = heap_[(hole - 1) / 2];
  heap_[hole] = {key, item, kNone};
  smallestOnHeap_ = heap_[0].key;
}

uint32_t OpenList::popFromHeap() {
  const Entry top = heap_[0];
  const Entry moved = heap_.pop();
  const size_t size = heap_.size();
  Entry* heap = heap_.data();
  size_t hole = 0;
  // heap[size] still holds `moved`, so a lone last child can be compared with it.
  for (size_t child = 1; child < size; hole = child, child = 2 * child + 1) {
    child += size_t{heap[child + 1].key < heap[child].key};
    if (moved.key <= heap[child].key) break;
    heap[hole] = heap[child];
  }
  heap[hole] = moved;
  smallestOnHeap_ = size == 0 ? UINT64_MAX : heap[0].key;
  cursor_ = std::max(cursor_, top.key >> bucketBits_);
  return top.item;
}

}  // namespace gs
