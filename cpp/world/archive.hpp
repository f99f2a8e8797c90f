#pragma once

#include <bit>
#include <span>
#include <type_traits>

#include "core/buffer.hpp"
#include "core/status.hpp"
#include "core/vec2.hpp"
#include "grid/cell.hpp"

namespace gs {

// A stream of 32-bit words, written or read by the same calls, so that one list of fields defines the format.
// After a failure every read gives zeros and every count is 0.
class Archive {
 public:
  explicit Archive(Buffer<uint32_t>& output) : output_(&output) {}
  explicit Archive(std::span<const uint32_t> input) : input_(input) {}

  bool reading() const { return output_ == nullptr; }
  bool ok() const { return status_ == Status::kOk; }
  Status status() const { return status_; }
  size_t wordsLeft() const { return input_.size(); }

  // Each returns whether all is still well. Writing requires nothing.
  bool require(bool condition) { return note(condition || !reading(), Status::kBadData); }
  bool allocate(bool succeeded) { return note(succeeded, Status::kOutOfMemory); }

  // Padded with zeros to a whole word.
  void bytes(void* data, size_t count);

  // Numbers and points, by their bits.
  template <class... Fields>
  void operator()(Fields&... fields) {
    static_assert(((sizeof(Fields) % 4 == 0 && sizeof(Fields) <= 8) && ...));
    (bytes(&fields, sizeof fields), ...);
  }

  // An enumerator or a small number, from 0 to `last`.
  template <class Choice>
  void choice(Choice& value, Choice last) {
    value = static_cast<Choice>(bounded(static_cast<uint32_t>(value), static_cast<uint32_t>(last)));
  }
  // One word, with a bit for each flag from the lowest up.
  void flags(std::initializer_list<bool*> flags);
  // How many records follow. It cannot promise more of `wordsEach` words than there are left to read.
  uint32_t count(size_t value, size_t wordsEach);

 private:
  uint32_t bounded(uint32_t value, uint32_t last);
  bool note(bool good, Status otherwise);

  Buffer<uint32_t>* output_ = nullptr;
  std::span<const uint32_t> input_;
  Status status_ = Status::kOk;
};

// Each step is one to one, so damage to any one word always changes the result.
uint64_t checksumOf(std::span<const uint32_t> words);

}  // namespace gs
