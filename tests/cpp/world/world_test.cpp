#include <gtest/gtest.h>

#include <vector>

#include "world/archive.hpp"
#include "world/scene.hpp"

namespace gs {
namespace {

std::vector<uint32_t> wordsOf(World& world) {
  Buffer<uint32_t> words;
  EXPECT_EQ(writeSnapshot(world, words), Status::kOk);
  return {words.begin(), words.end()};
}

// All that a game can see of the units, but for their routes.
std::vector<double> looksOf(const World& world) {
  std::vector<double> looks{static_cast<double>(world.tick()), static_cast<double>(world.count())};
  const Units& units = world.units();
  for (uint32_t place = 0; place < units.places(); ++place) {
    const Body& body = units.bodies[place];
    looks.insert(looks.end(), {body.position.x, body.position.y, body.forward.x, body.health,
                               units.trackings[place].wait});
    looks.insert(looks.end(), units.pairsOf(place).begin(), units.pairsOf(place).end());
  }
  return looks;
}

TEST(World, ARestoredWorldGoesOnExactly) {
  Restored scene = makeScene(12);
  for (int tick = 0; tick < 200; ++tick) {
    if (tick % 30 == 10) scene.grid->fill({{8, 7}, {8, 9}}, tick % 60 == 10 ? kBlocked : 1);
    Restored copy;
    ASSERT_EQ(readSnapshot(wordsOf(*scene.world), copy), Status::kOk) << "tick " << tick;
    ASSERT_EQ(scene.world->step(), Status::kOk);
    ASSERT_EQ(copy.world->step(), Status::kOk);
    ASSERT_EQ(wordsOf(*copy.world), wordsOf(*scene.world)) << "tick " << tick;
  }
  EXPECT_LT(scene.world->count(), 20U);
}

TEST(World, ATickThatRunsOutOfMemoryChangesNoUnit) {
  Restored scene = makeScene(12);
  const size_t before = memory::bytesInUse();
  int failures = 0;
  for (const int ticks : {0, 1, 30, 30}) {
    for (int tick = 0; tick < ticks; ++tick) ASSERT_EQ(scene.world->step(), Status::kOk);
    const std::vector<uint32_t> words = wordsOf(*scene.world);
    Status status = Status::kOutOfMemory;
    // A restored world has no working space yet, so its first tick makes every allocation that one can.
    for (int allowed = 0; status != Status::kOk; ++allowed, ++failures) {
      Restored copy;
      ASSERT_EQ(readSnapshot(words, copy), Status::kOk);
      memory::failAfter(allowed);
      status = copy.world->step();
      memory::failAfter(-1);
      if (status == Status::kOk) break;
      ASSERT_EQ(status, Status::kOutOfMemory);
      ASSERT_EQ(looksOf(*copy.world), looksOf(*scene.world)) << allowed;
      for (int tick = 0; tick < 3; ++tick) ASSERT_EQ(copy.world->step(), Status::kOk);
    }
  }
  EXPECT_GT(failures, 100);
  scene.world.reset();
  scene.grid.reset();
  EXPECT_LT(memory::bytesInUse(), before);
}

TEST(World, OtherCallsThatRunOutOfMemoryChangeNothing) {
  const Vec2 stops[200] = {};
  const uint32_t ids[] = {1, 2, 3};
  const Shape everywhere({ShapeKind::kCircle, 99, 99});
  for (int allowed = 0; allowed < 60; ++allowed) {
    Restored scene = makeScene(8);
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
    static_cast<void>(attempt([&] { return world.command(ids, {OrderKind::kMove, stops}); }));
    static_cast<void>(attempt([&] { return allocated(world.query({&everywhere, {}, {}}) != nullptr); }));
    Buffer<uint32_t> words;
    static_cast<void>(attempt([&] { return writeSnapshot(world, words); }));
    const std::vector<uint32_t> saved = wordsOf(world);
    Restored copy;
    const Status status = attempt([&] { return readSnapshot(saved, copy); });
    EXPECT_EQ(status == Status::kOk, copy.world != nullptr);
    if (allowed == 0 || allowed == 59) {
      EXPECT_EQ(status == Status::kOk, allowed > 0);
    }
  }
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
