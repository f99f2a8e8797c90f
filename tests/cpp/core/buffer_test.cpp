#include "core/buffer.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "core/sort_keys.hpp"

namespace gs {
namespace {

TEST(Buffer, KeepsItsContentsWhenItCannotGrow) {
  Buffer<int> buffer;
  ASSERT_TRUE(buffer.assign(3, 7));
  memory::failAfter(0);
  EXPECT_FALSE(buffer.push(8));
  EXPECT_FALSE(buffer.assign(100, 0));
  memory::failAfter(-1);
  EXPECT_EQ(std::vector(buffer.begin(), buffer.end()), std::vector({7, 7, 7}));
}

TEST(Buffer, RefusesASizeThatWouldOverflow) {
  Buffer<uint64_t> buffer;
  EXPECT_FALSE(buffer.resize(SIZE_MAX / 4));
  EXPECT_FALSE(buffer.reserveMore(SIZE_MAX));
}

TEST(Buffer, AccountsForEveryByte) {
  const size_t before = memory::bytesInUse();
  {
    Buffer<int> buffer;
    for (int item = 0; item < 100; ++item) ASSERT_TRUE(buffer.push(item));
    buffer.shrinkToFit();
    EXPECT_EQ(memory::bytesInUse() - before, 100 * sizeof(int));
  }
  EXPECT_EQ(memory::bytesInUse(), before);
}

TEST(SortKeys, SortsAscending) {
  std::vector<uint64_t> keys{5, UINT64_MAX, 0, 5, 2};
  sortKeys(keys);
  EXPECT_EQ(keys, std::vector<uint64_t>({0, 2, 5, 5, UINT64_MAX}));
}

}  // namespace
}  // namespace gs
