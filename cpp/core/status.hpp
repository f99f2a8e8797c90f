#pragma once

#include <cstdint>

namespace gs {

// The failures that checking arguments in TypeScript cannot rule out.
enum class [[nodiscard]] Status : int32_t{kOk = 0, kOutOfMemory = 1, kLimit = 2, kBadData = 3};

inline Status allocated(bool succeeded) { return succeeded ? Status::kOk : Status::kOutOfMemory; }

}  // namespace gs
