#include <gtest/gtest.h>

#include <set>
#include <vector>

#include "world/scene.hpp"

namespace gs {
namespace {

std::vector<uint32_t> wordsOf(World& world) {
  Buffer<uint32_t> words;
  EXPECT_EQ(world.save(words), Status::kOk);
  return {words.begin(), words.end()};
}

// Whether the scene has terrain, edges, heights and movers.
using Scene = ::testing::TestWithParam<bool>;
INSTANTIATE_TEST_SUITE_P(World, Scene, ::testing::Bool());

// One kind of edit at a time, each of which the next round takes back.
void editDetails(Grid& grid, int tick) {
  using namespace testing;
  const bool isOn = tick / 32 % 2 == 0;
  if (tick % 32 == 3) {
    EXPECT_TRUE(fillDetail(grid, Plane::kTerrain, {{6, 5}, {7, 6}}, isOn ? uint32_t{kForest} : 0));
  } else if (tick % 32 == 9) {
    EXPECT_EQ(grid.setEdge({{7, 8}, {8, 8}, isOn, isOn, isOn}), Status::kOk);
  } else if (tick % 32 == 15) {
    EXPECT_TRUE(fillHeight(grid, {{9, 7}, {10, 8}}, isOn ? 1.5F : 0));
  } else if (tick % 32 == 25) {
    EXPECT_TRUE(grid.setLegend(legendWords(isOn ? kBlocked : 1.5F)));
  }
}

TEST_P(Scene, ARestoredWorldGoesOnExactly) {
  Restored scene = makeScene(12, GetParam());
  for (int tick = 0; tick < 200; ++tick) {
    if (tick % 30 == 10) scene.grid->fill({{8, 7}, {8, 9}}, tick % 60 == 10 ? kBlocked : 1);
    if (GetParam() || tick >= 64) editDetails(*scene.grid, tick);
    Restored copy;
    ASSERT_EQ(readSnapshot(wordsOf(*scene.world), copy), Status::kOk) << "tick " << tick;
    ASSERT_EQ(scene.world->step(), Status::kOk);
    ASSERT_EQ(copy.world->step(), Status::kOk);
    ASSERT_EQ(wordsOf(*copy.world), wordsOf(*scene.world)) << "tick " << tick;
  }
  EXPECT_LT(scene.world->count(), scene.world->lastId() - 4);
}

// The tests of this scene would otherwise miss the fields of movers.
TEST(World, MoversThatShareAGoalGetAFieldEach) {
  Restored scene = makeScene(12);
  const RouterState& router = scene.world->router().state();
  std::set<uint64_t> movers;
  for (int tick = 0; tick < 70; ++tick) {
    ASSERT_EQ(scene.world->step(), Status::kOk);
    for (uint32_t number = 0; number < kMostFields; ++number) {
      if (router.fields[number]) movers.insert(router.plans[number].key >> FieldPlan::kMoverShift);
    }
  }
  EXPECT_EQ(movers, (std::set<uint64_t>{0, testing::kTank, testing::kScout}));
}

// Or a building's fall, and all that shots leave behind.
TEST(World, TheFightersShootAndABuildingFalls) {
  Restored scene = makeScene(12);
  const Units& units = scene.world->units();
  std::set<Trajectory> trajectories;
  bool anyEffect = false;
  ASSERT_FALSE(scene.grid->isOpen({11, 6}));
  for (int tick = 0; tick < 70; ++tick) {
    ASSERT_EQ(scene.world->step(), Status::kOk);
    for (const Projectile& projectile : units.projectiles) trajectories.insert(projectile.trajectory);
    anyEffect |= !units.effects.empty();
  }
  EXPECT_EQ(trajectories.size(), 3U);
  EXPECT_TRUE(anyEffect);
  EXPECT_TRUE(scene.grid->isOpen({11, 6}));
}

TEST(World, TheWorkingPartOfAnotherReleaseIsDroppedAndPlannedAgain) {
  Restored scene = makeScene(12);
  for (int tick = 0; tick < 12; ++tick) ASSERT_EQ(scene.world->step(), Status::kOk);
  std::vector<uint32_t> words = wordsOf(*scene.world);
  // Each section is a tag, a length and that many words. The working part is the last.
  size_t section = kSnapshotHeaderWords;
  while (section + 2 + words[section + 1] < words.size()) section += 2 + words[section + 1];
  ASSERT_EQ(words[section + 2], kWorkingMark);
  std::fill(words.begin() + static_cast<ptrdiff_t>(section) + 2, words.end(), ~kWorkingMark);
  seal(words);

  Restored copy;
  ASSERT_EQ(readSnapshot(words, copy), Status::kOk);
  const std::vector<uint32_t> again = wordsOf(*copy.world);
  EXPECT_TRUE(std::equal(words.begin() + kSnapshotHeaderWords,
                         words.begin() + static_cast<ptrdiff_t>(section),
                         again.begin() + kSnapshotHeaderWords));
  for (int tick = 0; tick < 200; ++tick) ASSERT_EQ(copy.world->step(), Status::kOk);
  EXPECT_LT(copy.world->count(), scene.world->count());
}

// Fails each allocation of the scene's next tick in turn, and returns how many there are.
int failEachAllocation(const std::vector<uint32_t>& before, const std::vector<uint32_t>& after) {
  for (int allowed = 0;; ++allowed) {
    // A restored world has no working space yet, so its first tick makes every allocation that one can.
    Restored copy;
    EXPECT_EQ(readSnapshot(before, copy), Status::kOk);
    memory::failAfter(allowed);
    const Status status = copy.world->step();
    memory::failAfter(-1);
    if (status != Status::kOk) {
      EXPECT_EQ(status, Status::kOutOfMemory);
      EXPECT_TRUE(wordsOf(*copy.world) == before) << "allocation " << allowed;
      EXPECT_EQ(copy.world->step(), Status::kOk);
    }
    EXPECT_TRUE(wordsOf(*copy.world) == after) << "allocation " << allowed;
    if (status == Status::kOk) return allowed;
  }
}

TEST_P(Scene, ATickThatRunsOutOfMemoryChangesNothing) {
  const size_t bytesBefore = memory::bytesInUse();
  {
    Restored scene = makeScene(12, GetParam());
    for (int tick = 0; tick < 70; ++tick) {
      SCOPED_TRACE(tick);
      if (tick % 30 == 20) scene.grid->fill({{8, 7}, {8, 8}}, tick == 20 ? kBlocked : 1);
      if (GetParam() || tick >= 32) editDetails(*scene.grid, tick);
      const std::vector<uint32_t> before = wordsOf(*scene.world);
      ASSERT_EQ(scene.world->step(), Status::kOk);
      ASSERT_GT(failEachAllocation(before, wordsOf(*scene.world)), 10);
      ASSERT_FALSE(HasFailure());
    }
  }
  EXPECT_EQ(memory::bytesInUse(), bytesBefore);
}

TEST_P(Scene, OtherCallsThatRunOutOfMemoryChangeNothing) {
  const Vec2 stops[200] = {};
  const uint32_t ids[] = {1, 2, 3};
  const Shape everywhere({ShapeKind::kCircle, 99, 99});
  const Restored other = makeScene(9);
  other.grid->fill({{1, 8}, {3, 8}}, kBlocked);
  for (int tick = 0; tick < 9; ++tick) ASSERT_EQ(other.world->step(), Status::kOk);
  const std::vector<uint32_t> later = wordsOf(*other.world);
  constexpr int kEnough = 300;
  for (int allowed = 0; allowed <= kEnough; ++allowed) {
    Restored scene = makeScene(8, GetParam());
    World& world = *scene.world;
    const auto attempt = [&](const auto& call) {
      const std::vector<uint32_t> before = wordsOf(world);
      memory::failAfter(allowed);
      const Status status = call();
      memory::failAfter(-1);
      EXPECT_TRUE(status == Status::kOk || (status == Status::kOutOfMemory && wordsOf(world) == before));
      return status;
    };
    for (int i = 0; i < 20; ++i) {
      static_cast<void>(attempt([&] {
        return world.add({.position = {}, .armed = true, .weapon = {.damage = i * 1.0, .shape = {}}});
      }));
    }
    static_cast<void>(attempt([&] { return world.add({.position = {}, .speed = 1, .mover = 3}); }));
    static_cast<void>(attempt([&] { return world.command(ids, {OrderKind::kMove}, stops); }));
    static_cast<void>(attempt([&] { return allocated(world.query({&everywhere, {}, {}}) != nullptr); }));
    static_cast<void>(attempt([&] { return world.setTarget(ids, 4); }));
    static_cast<void>(attempt([&] {
      return world.add({.position = {13, 2}, .options = {.width = 2, .height = 1}});
    }));
    static_cast<void>(attempt([&] {
      return allocated(world.select({&everywhere, {{13, 2}}, {}}, {.limit = 3, .lineOfSight = true}) !=
                       nullptr);
    }));
    static_cast<void>(attempt([&] { return world.setUserData(std::array<uint8_t, 99>{}); }));
    Buffer<uint32_t> words;
    static_cast<void>(attempt([&] { return world.save(words); }));
    uint64_t hash = 0;
    static_cast<void>(attempt([&] { return world.hash(words, hash); }));
    static_cast<void>(
        attempt([&] { return world.command(ids, {.kind = OrderKind::kHold, .queues = true}); }));
    static_cast<void>(attempt([&] { return world.load(later); }));
    const std::vector<uint32_t> saved = wordsOf(world);
    Restored copy;
    const Status status = attempt([&] { return readSnapshot(saved, copy); });
    EXPECT_EQ(status == Status::kOk, copy.world != nullptr);
    if (allowed == 0 || allowed == kEnough) {
      EXPECT_EQ(status == Status::kOk, allowed > 0);
    }
  }
}

TEST_P(Scene, ALoadThatAddsOrRemovesDetailsIsWholeOrNothing) {
  const Restored other = makeScene(12, !GetParam());
  for (int tick = 0; tick < 9; ++tick) ASSERT_EQ(other.world->step(), Status::kOk);
  // The router's map lags behind these.
  for (int tick = 0; !GetParam() && tick < 32; ++tick) editDetails(*other.grid, tick);
  const std::vector<uint32_t> loaded = wordsOf(*other.world);
  ASSERT_EQ(other.world->step(), Status::kOk);
  int allowed = 0;
  for (bool done = false; !done; ++allowed) {
    SCOPED_TRACE(allowed);
    const Restored scene = makeScene(4, GetParam());
    ASSERT_EQ(scene.world->step(), Status::kOk);
    const std::vector<uint32_t> before = wordsOf(*scene.world);
    memory::failAfter(allowed);
    const Status status = scene.world->load(loaded);
    memory::failAfter(-1);
    done = status == Status::kOk;
    if (!done) {
      ASSERT_EQ(status, Status::kOutOfMemory);
      ASSERT_TRUE(wordsOf(*scene.world) == before);
      ASSERT_EQ(scene.world->load(loaded), Status::kOk);
    }
    ASSERT_TRUE(wordsOf(*scene.world) == loaded);
    ASSERT_EQ(scene.world->step(), Status::kOk);
    ASSERT_TRUE(wordsOf(*scene.world) == wordsOf(*other.world));
  }
  EXPECT_GT(allowed, 10);
}

// The fuzzer's property, for every word in turn.
TEST(Snapshot, AnyWrongWordIsRefusedOrHarmless) {
  Restored scene = makeScene(4);
  for (int tick = 0; tick < 12; ++tick) ASSERT_EQ(scene.world->step(), Status::kOk);
  const std::vector<uint32_t> sound = wordsOf(*scene.world);
  int opened = 0;
  for (size_t at = kSnapshotHeaderWords; at < sound.size(); ++at) {
    for (const uint32_t value : {0U, 1U, 0x7F800000U, 0xFFFFFFFFU}) {
      std::vector<uint32_t> words = sound;
      words[at] = value;
      seal(words);
      Restored copy;
      if (readSnapshot(words, copy) != Status::kOk) continue;
      ++opened;
      ASSERT_EQ(copy.world->step(), Status::kOk);
      Restored again;
      ASSERT_EQ(readSnapshot(wordsOf(*copy.world), again), Status::kOk) << "word " << at << " = " << value;
    }
  }
  EXPECT_GT(opened, 100);
}

}  // namespace
}  // namespace gs
