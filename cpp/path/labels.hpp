#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "core/simd.hpp"

namespace gs {

// One number a cell for a search, which needs no clearing between searches. Each search stores its labels
// above all earlier ones. Taking off its base wraps the old ones round to huge values, so that one comparison
// asks both "not reached yet?" and "reached at a higher cost?".
class Labels {
 public:
  static bool isReached(uint64_t label) { return static_cast<int64_t>(label) >= 0; }

  // Forgets every label. False when out of memory.
  [[nodiscard]] bool restart(size_t count) {
    // A search's labels stay below 2^62, so this keeps all sums below 2^63. It takes thousands of
    // searches to get here on the largest grids, and far more on usual ones.
    constexpr uint64_t kHighestBase = uint64_t{1} << 61;
    base_ += (highest_ | 1) + 1;
    highest_ = 0;
    if (values_.size() >= count && base_ < kHighestBase) return true;
    if (!values_.assign(std::max(count, values_.size()), 0)) return false;
    base_ = 2;
    return true;
  }

  uint64_t get(int32_t index) const { return values_[index] - base_; }
  void set(int32_t index, uint64_t label) {
    values_[index] = label + base_;
    highest_ |= label;
  }
  // Searches keep "still open" in the lowest bit.
  void close(int32_t index) { values_[index] &= ~uint64_t{1}; }

  // The set of steps from a cell that lead to a label above `straight` or, diagonally, above `diagonal`.
  uint32_t stepsToHigherLabels(int32_t index, int32_t stride, uint64_t straight, uint64_t diagonal) const {
    using simd::U64x2;
    const uint64_t* above = &values_[index - stride];
    const uint64_t* here = above + stride;
    const uint64_t* below = here + stride;
    const U64x2 base{base_, base_};
    const U64x2 diagonalFirst{diagonal, straight};
    const U64x2 straightFirst{straight, diagonal};
    const auto higher = [base](U64x2 stored, U64x2 offered) {
      const U64x2 label = stored - base;
      return reinterpret_cast<simd::I32x4>(label | (offered - label));
    };
    const auto signs = [](simd::I32x4 a, simd::I32x4 b) {
      return simd::bitmask(simd::I32x4{__builtin_shufflevector(a, b, 1, 3, 5, 7)});
    };
    return signs(higher(simd::load<U64x2>(above - 1), diagonalFirst),
                 higher(U64x2{above[1], here[-1]}, diagonalFirst)) |
           signs(higher(U64x2{here[1], below[-1]}, straightFirst),
                 higher(simd::load<U64x2>(below), straightFirst))
               << 4;
  }

 private:
  Buffer<uint64_t> values_;
  uint64_t base_ = 0;     // even
  uint64_t highest_ = 0;  // no label of this search is above it
};

}  // namespace gs
