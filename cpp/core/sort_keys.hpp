#pragma once

#include <cstdint>
#include <span>

namespace gs {

// Sorts ascending, in place. Callers pack what they sort into integers, because each instantiation of
// std::sort adds kilobytes to the module.
void sortKeys(std::span<uint64_t> keys);

}  // namespace gs
