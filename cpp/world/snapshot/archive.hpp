#pragma once

#include <array>
#include <bit>
#include <optional>
#include <span>
#include <type_traits>

#include "core/buffer.hpp"
#include "core/status.hpp"
#include "core/vec2.hpp"
#include "grid/cell.hpp"

namespace gs {

// Each step is one to one, so damage to any one word always changes the result.
uint64_t checksumOf(std::span<const uint32_t> words, uint64_t seed = 0);

constexpr uint32_t tagOf(const char (&name)[5]) {
  return name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24;
}

// A stream of 32-bit words, written or read by the same calls, so that one list of fields defines the format.
// After a failure every read gives zeros and every count is 0.
class Archive {
 public:
  // A summary has a checksum in place of each large part that seldom changes.
  enum Extent { kWhole, kSummary };

  Archive(Buffer<uint32_t>& output, Extent extent) : output_(&output), extent_(extent) {}
  explicit Archive(std::span<const uint32_t> input) : input_(input) {}

  bool reading() const { return output_ == nullptr; }
  bool ok() const { return status_ == Status::kOk; }
  Status status() const { return status_; }
  // What is left to read, of the section if it is in one.
  std::span<const uint32_t> rest() const { return input_; }

  // Each returns whether all is still well. Writing requires nothing.
  bool require(bool condition) { return note(condition || !reading(), Status::kBadData); }
  bool allocate(bool succeeded) { return note(succeeded, Status::kOutOfMemory); }

  // Padded with zeros to a whole word.
  void bytes(void* data, size_t count) { reading() ? read(data, count) : write(data, count); }
  void write(const void* data, size_t count);
  bool skip(size_t words);

  // Numbers and points, by their bits.
  template <class... Fields>
  void operator()(Fields&... fields) {
    static_assert(((sizeof(Fields) % 4 == 0 && sizeof(Fields) <= 8) && ...));
    std::array<uint32_t, (sizeof(Fields) + ...) / 4> words;
    auto* next = reinterpret_cast<char*>(words.data());
    if (reading()) {
      read(words.data(), sizeof words);
      ((std::memcpy(static_cast<void*>(&fields), next, sizeof fields), next += sizeof fields), ...);
    } else if (allocate(output_->reserveMore(words.size()))) {
      next = reinterpret_cast<char*>(output_->end());
      ((std::memcpy(next, &fields, sizeof fields), next += sizeof fields), ...);
      output_->resizeReserved(output_->size() + words.size());
    }
  }

  // A count, and that many items by their bits. They must have no padding.
  template <class T>
  void list(Buffer<T>& items) {
    if (!reading()) return constantList(std::as_const(items).span());
    const uint32_t size = bounded(0, input_.size() * 4 / sizeof(T));
    if (allocate(items.resize(size))) read(items.data(), size * sizeof(T));
  }
  template <class T>
  void constantList(std::span<const T> items) {
    count(items.size(), 1);
    write(items.data(), items.size_bytes());
  }

  // A tag, a length in words, and what `transfer` writes or reads, which must be all of them.
  template <class Transfer>
  void section(uint32_t tag, const Transfer& transfer) {
    require(bounded(tag, UINT32_MAX) == tag);
    const size_t length = count(0, 1);
    if (!require(length <= input_.size())) return;
    const size_t first = reading() ? 0 : output_->size();
    const std::span<const uint32_t> after = input_.subspan(length);
    input_ = input_.first(length);
    transfer();
    if (!reading() && ok()) (*output_)[first - 1] = output_->size() - first;
    require(input_.empty());
    input_ = after;
  }

  // One that is written only if it has anything to say, and read only if it is there. Says whether it was.
  template <class Transfer>
  bool optionalSection(uint32_t tag, bool isNeeded, const Transfer& transfer) {
    const bool isThere = reading() ? !input_.empty() && input_[0] == tag : isNeeded;
    if (isThere) section(tag, transfer);
    return isThere;
  }

  // What `transfer` writes or reads or, in a summary, the checksum of that, which it keeps for next time.
  template <class Transfer>
  void summarised(std::optional<uint64_t>& checksum, const Transfer& transfer) {
    if (extent_ == kWhole) return transfer();
    if (!checksum) {
      const size_t first = output_->size();
      transfer();
      if (!ok()) return;
      checksum = checksumOf(output_->span().subspan(first));
      output_->resizeReserved(first);
    }
    (*this)(*checksum);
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
  void read(void* data, size_t count);
  bool note(bool good, Status otherwise) {
    if (!good && ok()) status_ = otherwise;
    return ok();
  }

  Buffer<uint32_t>* output_ = nullptr;
  Extent extent_ = kWhole;
  std::span<const uint32_t> input_;
  Status status_ = Status::kOk;
};

}  // namespace gs
