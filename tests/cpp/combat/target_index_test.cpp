#include "combat/target_index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "combat/zone.hpp"
#include "core/trig.hpp"

namespace gs {
namespace {

std::vector<Hit> sorted(std::span<const Hit> hits) {
  std::vector<Hit> result(hits.begin(), hits.end());
  std::sort(result.begin(), result.end());
  return result;
}

std::vector<Hit> askEveryTarget(const Shape& shape, const Pose& pose, const Targets& targets) {
  std::vector<Hit> hits;
  for (uint32_t i = 0; i < targets.count; ++i) {
    const Zone zone = zoneOf(shape, pose, targets.positions[i], targets.radii ? targets.radii[i] : 0);
    if (zone != Zone::kOutside) hits.push_back(i | (zone == Zone::kWarn ? kHitWarning : 0));
  }
  return sorted(hits);
}

TEST(Trig, MatchesTheStandardLibrary) {
  for (int quarters = -720; quarters <= 720; ++quarters) {
    const double radians = quarters * std::numbers::pi / 720;
    EXPECT_NEAR(rotationOf(quarters / 4.0).cos, std::cos(radians), 1e-15);
    EXPECT_NEAR(rotationOf(quarters / 4.0).sin, std::sin(radians), 1e-15);
  }
}

// Whole numbers put many targets exactly on edges, and the scales try the kernels' error bound.
TEST(TargetIndex, AgreesWithTheExactRuleAtEveryScale) {
  std::mt19937 random(1);
  TargetIndex index;
  size_t hitsSeen = 0;
  for (int round = 0; round < 3000; ++round) {
    const float scale = std::array{1.0F, 0.1F, 1e-6F, 1e-25F, 33.3F, 1e5F}[round % 6];
    const int extent = round % 5 == 0 ? 90 : 9;
    const auto size = [&](int most) { return static_cast<float>(random() % (most + 1)) * scale; };
    const auto place = [&] { return Vec2{size(extent) - size(extent), size(extent) - size(extent)}; };
    std::vector<Vec2> positions(random() % 400);
    std::vector<float> radii(positions.size());
    std::generate(positions.begin(), positions.end(), place);
    std::generate(radii.begin(), radii.end(), [&] { return size(random() % 50 == 0 ? 90 : 3); });
    const Targets targets{static_cast<uint32_t>(positions.size()), positions.data(),
                          random() % 2 ? radii.data() : nullptr};
    ASSERT_EQ(index.update(targets), Status::kOk);

    ShapeSpec spec{static_cast<ShapeKind>(random() % 3), size(10)};
    spec.warnReach = spec.reach + size(2);
    spec.minRadius = spec.kind == ShapeKind::kRect ? 0 : std::min(spec.reach, size(2));
    spec.spread = spec.kind == ShapeKind::kSector ? static_cast<float>(random() % 25 * 15) : size(6);
    const Pose pose{place(), {static_cast<float>(random() % 9) - 4, random() % 2 ? 3.0F : -1.0F}};
    ASSERT_EQ(index.queryAll({&spec, 1}, {1, &pose.position, &pose.forward}), Status::kOk);
    ASSERT_EQ(sorted(index.hits()), askEveryTarget(Shape(spec), pose, targets)) << "round " << round;
    hitsSeen += index.hits().size();
  }
  EXPECT_GT(hitsSeen, 50'000U);
}

TEST(TargetIndex, SurvivesEveryAllocationFailing) {
  const std::vector<Vec2> few(3, {1, 1});
  const std::vector<Vec2> many(500, {2, 2});
  const std::vector<float> radii(500, 0.5F);
  const ShapeSpec tower{ShapeKind::kCircle, 5, 5};
  const Vec2 origin;
  const size_t before = memory::bytesInUse();
  int failures = 0;
  for (Status status = Status::kOutOfMemory; status != Status::kOk; ++failures) {
    TargetIndex index;
    ASSERT_EQ(index.update({3, few.data()}), Status::kOk);
    ASSERT_EQ(index.queryAll({&tower, 1}, {1, &origin}), Status::kOk);

    memory::failAfter(failures);
    status = index.update({500, many.data(), radii.data()});
    const size_t held = status == Status::kOk ? 500 : 3;
    if (status == Status::kOk) status = index.queryAll({&tower, 1}, {1, &origin});
    if (status == Status::kOk) status = index.splitWarnings();
    memory::failAfter(-1);

    ASSERT_TRUE(status == Status::kOk || status == Status::kOutOfMemory);
    ASSERT_EQ(index.queryAll({&tower, 1}, {1, &origin}), Status::kOk);
    EXPECT_EQ(index.hits().size(), held);
  }
  EXPECT_GT(failures, 8);
  EXPECT_EQ(memory::bytesInUse(), before);
}

}  // namespace
}  // namespace gs
