#include "world/fight/short_sort.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace gs {
namespace {

// A network that sorts every list of zeros and ones sorts every list (Knuth, TAOCP 3, 5.3.4).
TEST(ShortSort, SortsEveryListOfTwoValuesAtEveryLength) {
  constexpr uint32_t kLow = 1;
  constexpr uint32_t kHigh = INT32_MAX - 1;
  for (uint32_t count = 0; count <= short_sort::kLength; ++count) {
    for (uint32_t bits = 0; bits < 1U << count; ++bits) {
      std::array<uint32_t, short_sort::kLength> list{};
      for (uint32_t k = 0; k < count; ++k) list[k] = (bits >> k & 1) != 0 ? kHigh : kLow;
      std::array<uint32_t, short_sort::kLength> expected = list;
      std::sort(expected.begin(), expected.begin() + count);
      short_sort::sort(list.data(), count);
      ASSERT_TRUE(std::equal(list.begin(), list.begin() + count, expected.begin())) << count << ", " << bits;
    }
  }
}

}  // namespace
}  // namespace gs
