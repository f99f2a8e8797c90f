// Sorts sixteen numbers with no branch: four columns first, then two rounds of Batcher's bitonic merge
// ("Sorting Networks and Their Applications", 1968).
#pragma once

#include "core/simd.hpp"

namespace gs::short_sort {

using simd::I32x4;

inline constexpr uint32_t kLength = 16;

inline void order(I32x4& low, I32x4& high) {
  const I32x4 least = low < high ? low : high;
  high = simd::max(low, high);
  low = least;
}

inline void interleave(I32x4& a, I32x4& b) {
  const I32x4 front = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  b = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  a = front;
}

inline I32x4 reversed(I32x4 a) { return __builtin_shufflevector(a, a, 3, 2, 1, 0); }

// Sorts eight that rise and then fall, or are a rotation of such.
inline void sortBitonic(I32x4& low, I32x4& high) {
  order(low, high);
  interleave(low, high);
  order(low, high);
  interleave(low, high);
  order(low, high);
  interleave(low, high);
}

// Sorts the first `count` numbers of a list that has room for kLength, and spoils the rest of that room.
inline void sort(uint32_t* list, uint32_t count) {
  const auto four = [&](int32_t first) {
    const I32x4 isSpare = I32x4{1, 2, 3, 4} + first > static_cast<int32_t>(count);
    return (simd::load<I32x4>(list + first) | isSpare) & INT32_MAX;
  };
  I32x4 a = four(0);
  I32x4 b = four(4);
  I32x4 c = four(8);
  I32x4 d = four(12);
  order(a, b);
  order(c, d);
  order(a, c);
  order(b, d);
  order(b, c);
  // Two rounds of interleaving transpose the sorted columns into rows.
  interleave(a, c);
  interleave(b, d);
  interleave(a, b);
  interleave(c, d);

  b = reversed(b);
  d = reversed(d);
  sortBitonic(a, b);
  sortBitonic(c, d);

  I32x4 third = reversed(d);
  I32x4 fourth = reversed(c);
  order(a, third);
  order(b, fourth);
  sortBitonic(a, b);
  sortBitonic(third, fourth);
  simd::store(list, a);
  simd::store(list + 4, b);
  simd::store(list + 8, third);
  simd::store(list + 12, fourth);
}

}  // namespace gs::short_sort
