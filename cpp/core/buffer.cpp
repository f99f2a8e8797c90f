#include "core/buffer.hpp"

namespace gs {

bool RawBuffer::growTo(size_t capacity, size_t itemBytes) {
  if (capacity > PTRDIFF_MAX / itemBytes) return false;
  void* moved = memory::reallocate(data_, capacity_ * itemBytes, capacity * itemBytes);
  if (moved == nullptr) return false;
  data_ = moved;
  capacity_ = capacity;
  return true;
}

bool RawBuffer::growForMore(size_t extra, size_t itemBytes) {
  if (extra > PTRDIFF_MAX) return false;
  return growTo(std::max({size_ + extra, capacity_ + capacity_ / 2, size_t{16}}), itemBytes);
}

}  // namespace gs
