#include <emscripten/bind.h>

#include "bindings/transfer.hpp"
#include "core/buffer.hpp"

namespace gs::bindings {
namespace {

Buffer<uint8_t> staging;

// Room for one call's array arguments, valid until the next call. 0 when out of memory.
Address stage(uint32_t bytes) {
  constexpr uint32_t kSmallest = 4096;
  if (bytes > staging.capacity()) staging.reset();  // Growing would copy contents that nobody needs.
  return staging.reserve(std::max(bytes, kSmallest)) ? addressOf(staging.data()) : 0;
}

void releaseStaging() { staging.reset(); }

uint32_t bytesInUse() { return memory::bytesInUse(); }

}  // namespace

EMSCRIPTEN_BINDINGS(core) {
  emscripten::function("stage", &stage);
  emscripten::function("releaseStaging", &releaseStaging);
  emscripten::function("bytesInUse", &bytesInUse);
}

}  // namespace gs::bindings
