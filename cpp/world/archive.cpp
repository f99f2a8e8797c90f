#include "world/archive.hpp"

namespace gs {

static_assert(std::endian::native == std::endian::little);

bool Archive::note(bool good, Status otherwise) {
  if (!good && ok()) status_ = otherwise;
  return ok();
}

[[gnu::noinline]] void Archive::bytes(void* data, size_t count) {
  const size_t words = (count + 3) / 4;
  // Nearly every field is one word, for which a call to memcpy would be most of the cost.
  const auto copy = [count](void* to, const void* from) {
    count == 4   ? std::memcpy(to, from, 4)
    : count == 8 ? std::memcpy(to, from, 8)
                 : std::memcpy(to, from, count);
  };
  if (words == 0) return;
  if (!reading()) {
    if (!allocate(output_->reserveMore(words))) return;
    output_->end()[words - 1] = 0;
    copy(output_->end(), data);
    output_->resizeReserved(output_->size() + words);
  } else if (require(words <= input_.size())) {
    copy(data, input_.data());
    input_ = input_.subspan(words);
  } else {
    std::memset(data, 0, count);
  }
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

uint64_t checksumOf(std::span<const uint32_t> words) {
  uint64_t sum = words.size();
  for (const uint32_t word : words) sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15, 29);
  return sum;
}

}  // namespace gs
