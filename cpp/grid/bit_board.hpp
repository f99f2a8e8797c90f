#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "core/buffer.hpp"

namespace gs {

// A view of one line of a BitBoard. Inner loops step one from line to line, which is cheaper than finding
// each anew.
class BitLine {
 public:
  BitLine(const uint64_t* words, int32_t wordsPerLine)
      : bytes_(reinterpret_cast<const uint8_t*>(words)), bytesPerLine_(wordsPerLine * 8) {}

  BitLine after(int32_t lines) const {
    BitLine other = *this;
    other.bytes_ += lines * bytesPerLine_;
    return other;
  }

  bool test(int32_t place) const { return (bytes_[place >> 3] >> (place & 7) & 1) != 0; }
  // At least 57 bits, the lowest of which is `place`.
  uint64_t window(int32_t place) const { return load(bytes_ + (place >> 3)) >> (place & 7); }

  // The first bit with this value from `place` on, going up (kSign 1) or down (-1). There must be one.
  template <int kSign, bool kValue>
  int32_t find(int32_t place) const {
    constexpr uint64_t kFlip = kValue ? 0 : ~uint64_t{0};
    const auto distance = [](uint64_t bits) {
      return kSign > 0 ? std::countr_zero(bits) : -std::countl_zero(bits);
    };
    const uint8_t* at = bytes_ + (place >> 3) - (kSign > 0 ? 0 : 7);
    uint64_t bits = kSign > 0 ? (load(at) ^ kFlip) >> (place & 7) : (load(at) ^ kFlip) << (~place & 7);
    if (bits != 0) return place + distance(bits);
    place = kSign > 0 ? place & ~7 : place | 7;
    do {
      place += 64 * kSign;
      bits = load(at += 8 * kSign) ^ kFlip;
    } while (bits == 0);
    return place + distance(bits);
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  static uint64_t load(const uint8_t* from) {
    uint64_t bits = 0;
    std::memcpy(&bits, from, sizeof bits);
    return bits;
  }

  const uint8_t* bytes_;
  int32_t bytesPerLine_;
};

// One bit a cell, in lines that are a grid's rows or its columns. There is a spare line on each side and a
// spare word at each end of a line, so lines -1 to `lines` and places -64 to `length` can all be read.
class BitBoard {
 public:
  [[nodiscard]] bool allocate(int32_t length, int32_t lines, bool value) {
    wordsPerLine_ = (length + 63) / 64 + 2;
    return words_.assign(static_cast<size_t>(wordsPerLine_) * (lines + 2), value ? ~uint64_t{0} : 0);
  }

  [[nodiscard]] bool copyFrom(const BitBoard& other) {
    wordsPerLine_ = other.wordsPerLine_;
    return words_.copyFrom(other.words_.span());
  }

  BitLine lineAt(int32_t line) const { return {words(line), wordsPerLine_}; }
  bool test(int32_t place, int32_t line) const { return lineAt(line).test(place); }
  uint64_t window(int32_t place, int32_t line) const { return lineAt(line).window(place); }
  template <int kSign>
  int32_t findSet(int32_t place, int32_t line) const {
    return lineAt(line).find<kSign, true>(place);
  }
  template <int kSign>
  int32_t findClear(int32_t place, int32_t line) const {
    return lineAt(line).find<kSign, false>(place);
  }

  void flip(int32_t place, int32_t line) { words(line)[place >> 6] ^= uint64_t{1} << (place & 63); }
  void set(int32_t place, int32_t line) { words(line)[place >> 6] |= uint64_t{1} << (place & 63); }
  void assign(int32_t place, int32_t line, bool value) {
    if (test(place, line) != value) flip(place, line);
  }

  // Word 0 holds places 0 to 63.
  uint64_t* words(int32_t line) { return words_.data() + (line + 1) * wordsPerLine_ + 1; }
  const uint64_t* words(int32_t line) const { return words_.data() + (line + 1) * wordsPerLine_ + 1; }
  int32_t usedWordsPerLine() const { return wordsPerLine_ - 2; }
  size_t bytesHeld() const { return words_.bytes(); }

 private:
  Buffer<uint64_t> words_;
  int32_t wordsPerLine_ = 0;
};

}  // namespace gs
