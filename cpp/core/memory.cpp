#include "core/memory.hpp"

#include <cstdlib>

namespace gs::memory {
namespace {

size_t inUse = 0;
int allocationsLeft = -1;

}  // namespace

void* reallocate(void* block, size_t oldBytes, size_t newBytes) {
  if (allocationsLeft == 0) return nullptr;
  if (allocationsLeft > 0) --allocationsLeft;
  void* moved = std::realloc(block, newBytes);
  if (moved != nullptr) inUse += newBytes - oldBytes;
  return moved;
}

void release(void* block, size_t bytes) {
  if (block == nullptr) return;
  inUse -= bytes;
  std::free(block);
}

size_t bytesInUse() { return inUse; }

void failAfter(int count) { allocationsLeft = count; }

}  // namespace gs::memory
