// Every allocation in the engine comes through here and may fail. The module is built without
// exceptions, where `new` and the standard containers would abort it instead.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace gs::memory {

// Resizes `block` (null for a new one). Returns null, with the block intact, when there is no room.
[[nodiscard]] void* reallocate(void* block, size_t oldBytes, size_t newBytes);
void release(void* block, size_t bytes);

size_t bytesInUse();

// Lets tests reach every out-of-memory branch: allocations fail once `count` more have succeeded.
// A negative count ends the failures.
void failAfter(int count);

}  // namespace gs::memory

namespace gs {

// Reads a byte only to bring it into the cache. WebAssembly has no prefetch, but a run of these wait
// together.
inline void touch(const void* address) { static_cast<void>(*static_cast<const volatile char*>(address)); }

// Gives a class a `new` that returns null when there is no room, and counts it in bytesInUse().
struct HeapObject {
  static void* operator new(size_t bytes) noexcept { return memory::reallocate(nullptr, 0, bytes); }
  static void operator delete(void* block, size_t bytes) { memory::release(block, bytes); }
};

// Null when there is no room.
template <class T, class... Args>
[[nodiscard]] std::unique_ptr<T> tryMake(Args&&... args) {
  static_assert(std::is_base_of_v<HeapObject, T>);
  return std::unique_ptr<T>(new T(std::forward<Args>(args)...));
}

}  // namespace gs
