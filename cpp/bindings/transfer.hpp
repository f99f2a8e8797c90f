// Arrays cross the boundary as addresses, which TypeScript reads and writes through typed views of the
// module's memory. Embind's objects and vectors cost a hundred times more than its scalars.
#pragma once

#include <cstdint>
#include <span>

#include "core/status.hpp"

namespace gs::bindings {

using Address = uint32_t;

inline Address addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

// Null for address 0, which stands for an array that was left out.
template <class T>
T* pointerAt(Address address) {
  return reinterpret_cast<T*>(static_cast<uintptr_t>(address));
}

template <class T>
std::span<T> spanAt(Address address, uint32_t count) {
  return {pointerAt<T>(address), count};
}

inline int32_t codeOf(Status status) { return static_cast<int32_t>(status); }

}  // namespace gs::bindings
