#include "core/sort_keys.hpp"

#include <algorithm>

namespace gs {

void sortKeys(std::span<uint64_t> keys) {
  if (std::is_sorted(keys.begin(), keys.end())) return;
  std::make_heap(keys.begin(), keys.end());
  std::sort_heap(keys.begin(), keys.end());
}

}  // namespace gs
