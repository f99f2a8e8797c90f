#include "world/snapshot/archive.hpp"

namespace gs {

static_assert(std::endian::native == std::endian::little);

void Archive::write(const void* data, size_t count) {
  const size_t words = (count + 3) / 4;
  if (words == 0 || !allocate(output_->reserveMore(words))) return;
  output_->end()[words - 1] = 0;
  std::memcpy(output_->end(), data, count);
  output_->resizeReserved(output_->size() + words);
}

void Archive::read(void* data, size_t count) {
  const uint32_t* const from = input_.data();
  if (count == 0) return;
  skip((count + 3) / 4) ? std::memcpy(data, from, count) : std::memset(data, 0, count);
}

bool Archive::skip(size_t words) {
  if (require(words <= input_.size())) input_ = input_.subspan(words);
  return ok();
}

uint32_t Archive::bounded(uint32_t value, uint32_t last) {
  (*this)(value);
  return require(value <= last) || !reading() ? value : 0;
}

void Archive::flags(std::initializer_list<bool*> flags) {
  uint32_t word = 0;
  uint32_t bit = 0;
  for (const bool* flag : flags) word |= uint32_t{*flag} << bit++;
  word = bounded(word, (1U << bit) - 1);
  for (bool* flag : flags) {
    *flag = (word & 1) != 0;
    word >>= 1;
  }
}

uint32_t Archive::count(size_t value, size_t wordsEach) { return bounded(value, input_.size() / wordsEach); }

uint64_t checksumOf(std::span<const uint32_t> words, uint64_t seed) {
  uint64_t sum = seed + words.size();
  for (const uint32_t word : words) sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15, 29);
  return sum;
}

}  // namespace gs
