#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "core/memory.hpp"

namespace gs {

// The untyped half of Buffer, so that the module holds one copy of the growth code.
class RawBuffer {
 public:
  RawBuffer() = default;
  RawBuffer(const RawBuffer&) = delete;
  RawBuffer& operator=(const RawBuffer&) = delete;

 protected:
  ~RawBuffer() = default;
  [[nodiscard]] bool growTo(size_t capacity, size_t itemBytes);
  [[nodiscard]] bool growForMore(size_t extra, size_t itemBytes);
  void swap(RawBuffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  void* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

// A vector of plain values. Whatever allocates returns false, and changes nothing, when there is no room.
template <class T>
class Buffer : RawBuffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() {
    static_assert(std::is_trivially_copyable_v<T>);
    memory::release(data_, capacity_ * sizeof(T));
  }

  // Room for exactly `capacity` items, or more if there is already.
  [[nodiscard]] bool reserve(size_t capacity) { return capacity <= capacity_ || growTo(capacity, sizeof(T)); }
  // Room for `extra` more items, growing geometrically.
  [[nodiscard]] bool reserveMore(size_t extra) {
    return extra <= capacity_ - size_ || growForMore(extra, sizeof(T));
  }
  // New items are not initialised.
  [[nodiscard]] bool resize(size_t size) {
    if (!reserve(size)) return false;
    size_ = size;
    return true;
  }
  [[nodiscard]] bool assign(size_t size, T value) {
    if (!resize(size)) return false;
    std::fill_n(data(), size, value);
    return true;
  }
  [[nodiscard]] bool copyFrom(std::span<const T> items) {
    if (!resize(items.size())) return false;
    std::copy(items.begin(), items.end(), data());
    return true;
  }
  [[nodiscard]] bool push(T item) {
    if (!reserveMore(1)) return false;
    pushReserved(item);
    return true;
  }

  void pushReserved(T item) {
    assert(size_ < capacity_);
    data()[size_++] = item;
  }
  void resizeReserved(size_t size) {
    assert(size <= capacity_);
    size_ = size;
  }
  T pop() {
    assert(size_ > 0);
    return data()[--size_];
  }
  void clear() { size_ = 0; }
  void shrinkToFit() {
    // If that fails, the spare room merely stays.
    if (size_ > 0) static_cast<void>(growTo(size_, sizeof(T)));
  }
  // Gives the memory back too.
  void reset() { *this = Buffer(); }

  T* data() { return static_cast<T*>(data_); }
  const T* data() const { return static_cast<const T*>(data_); }
  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  size_t bytes() const { return capacity_ * sizeof(T); }
  bool empty() const { return size_ == 0; }

  T& operator[](size_t index) {
    assert(index < size_);
    return data()[index];
  }
  const T& operator[](size_t index) const {
    assert(index < size_);
    return data()[index];
  }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  std::span<T> span() { return {data(), size_}; }
  std::span<const T> span() const { return {data(), size_}; }
};

}  // namespace gs
