#include "path/open_list.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>
#include <vector>

#include "path/labels.hpp"

namespace gs {
namespace {

TEST(OpenList, GivesTheSmallestKeyWhateverTheBucketWidth) {
  OpenList open;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const uint64_t spread = uint64_t{4} << (seed % 5 * 5);
    uint64_t latest = spread * 1000;
    open.restart(static_cast<int32_t>(seed % 12), latest);
    std::vector<uint64_t> keys;
    std::multiset<uint64_t> waiting;
    for (int round = 0; round < 3000; ++round) {
      if (waiting.empty() || random() % 5 < 3) {
        keys.push_back(latest + random() % spread - (random() % 8 == 0 ? spread / 4 : 0));
        open.push(keys.back(), keys.size() - 1);
        waiting.insert(keys.back());
      } else {
        latest = keys[open.pop()];
        ASSERT_EQ(latest, *waiting.begin()) << "seed " << seed;
        waiting.erase(waiting.begin());
      }
      ASSERT_EQ(open.empty(), waiting.empty());
    }
  }
}

TEST(Labels, OldOnesStayForgottenWhenTheBaseRunsOut) {
  constexpr uint64_t kHuge = (uint64_t{1} << 60) + 1;
  Labels labels;
  for (int32_t search = 0; search < 40; ++search) {
    ASSERT_TRUE(labels.restart(3));
    for (int32_t index = 0; index < 3; ++index) ASSERT_FALSE(Labels::isReached(labels.get(index)));
    labels.set(search % 3, kHuge);
    labels.close(search % 3);
    ASSERT_EQ(labels.get(search % 3), kHuge - 1);
  }
}

}  // namespace
}  // namespace gs
