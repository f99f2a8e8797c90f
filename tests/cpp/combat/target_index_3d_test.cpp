#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "combat/target_index.hpp"

namespace gs {
namespace {

std::vector<Hit> askEveryTarget(const Shape& shape, const Pose3D& pose, const std::vector<Vec3>& points,
                                const float* radii) {
  std::vector<Hit> hits;
  for (uint32_t i = 0; i < points.size(); ++i) {
    const Zone zone = zoneOf3D(shape, pose, points[i], radii != nullptr ? radii[i] : 0);
    if (zone != Zone::kOutside) hits.push_back(i | (zone == Zone::kWarn ? kHitWarning : 0));
  }
  std::sort(hits.begin(), hits.end());
  return hits;
}

// Whole numbers put many targets exactly on faces, and the scales and skews try the kernel's error bound.
TEST(TargetIndex3D, AgreesWithTheExactRuleAtEveryScale) {
  std::mt19937 random(1);
  TargetIndex index;
  size_t hitsSeen = 0;
  for (int round = 0; round < 6000; ++round) {
    const float scale = std::array{1.0F, 0.1F, 1e-6F, 1e-25F, 33.3F, 1e5F}[round % 6];
    const std::array extents{random() % 3 ? 6 : 90, random() % 3 ? 6 : 90, random() % 3 ? 6 : 90};
    const auto size = [&](int most) { return static_cast<float>(random() % (most + 1)) * scale; };
    const auto part = [&](int axis) { return size(extents[axis]) - size(extents[axis]); };
    const auto place = [&] { return Vec3{part(0), part(1), part(2)}; };
    const auto small = [&] { return static_cast<float>(random() % 5) - 2; };
    std::vector<Vec3> points(1 + random() % 400);
    std::vector<float> radii(points.size());
    std::generate(points.begin(), points.end(), place);
    std::generate(radii.begin(), radii.end(), [&] { return size(random() % 50 == 0 ? 90 : 3); });
    const Targets targets{static_cast<uint32_t>(points.size()), nullptr,
                          random() % 2 ? radii.data() : nullptr};
    ASSERT_EQ(index.update(targets, points.data()), Status::kOk);

    ShapeSpec spec{static_cast<ShapeKind>(std::min<uint32_t>(random() % 4, 2)), size(10)};
    spec.warnReach = spec.reach + size(2);
    spec.minRadius = spec.kind == ShapeKind::kRect ? 0 : std::min(spec.reach, size(2));
    spec.spread = spec.kind == ShapeKind::kSector ? static_cast<float>(random() % 25 * 15) : size(6);
    Pose3D pose{place(), {small(), small(), small()}, {small(), small(), small()}};
    if (!hasUp(pose.forward, pose.right)) pose = {pose.position, {0, 3, 0}, {0, -1, small() / 1000}};
    if (const float lean = std::array{0.0F, 0.0F, 3.0F, 25.0F}[random() % 4];
        hasUp(pose.forward, pose.right)) {
      const auto [x, y, z] = pose.forward;
      pose.right = {pose.right.x + lean * x, pose.right.y + lean * y, pose.right.z + lean * z};
    }
    Shape shape(spec);
    if (hasUp(pose.forward, pose.right) && random() % 3 > 0) shape.setHalfHeight(size(6));
    const Attackers attackers{
        .count = 1, .poses = {&pose.position, &pose.forward, &pose.right}, .halfHeights = &shape.halfHeight};
    ASSERT_EQ(index.queryAll({&spec, 1}, attackers), Status::kOk);
    std::vector<Hit> hits(index.hits().begin(), index.hits().end());
    std::sort(hits.begin(), hits.end());
    ASSERT_EQ(hits, askEveryTarget(shape, pose, points, targets.radii)) << "round " << round;
    hitsSeen += hits.size();
  }
  EXPECT_GT(hitsSeen, 50'000U);
}

TEST(Projection, DropsTheNarrowestAxisDespiteRowsAndOutliers) {
  for (uint32_t up = 0; up < 3; ++up) {
    std::vector<Vec3> points;
    for (int i = 0; i < 64 * 64; ++i) {
      std::array<float, 3> parts{};
      parts[up] = i % 100 == 0 ? kMaxCoordinate : static_cast<float>(i % 5);
      parts[(up + 1) % 3] = static_cast<float>(i % 64);
      parts[(up + 2) % 3] = static_cast<float>(i >> 6);
      points.push_back({parts[0], parts[1], parts[2]});
    }
    std::vector<Vec2> positions(points.size());
    std::vector<float> depths(points.size());
    EXPECT_EQ(project(points, positions.data(), depths.data()).depthAxis, up);
    EXPECT_EQ(depths[100], kMaxCoordinate);
  }
}

TEST(TargetIndex3D, SurvivesEveryAllocationFailing) {
  const std::vector<Vec2> flat(3, {1, 1});
  const std::vector<Vec3> few(3, {1, 1, 1});
  std::vector<Vec3> many(500, {2, 2, 2});
  many[0].z = 9;
  const std::vector<float> radii(500, 0.5F);
  const ShapeSpec dome{ShapeKind::kCircle, 5, 5};
  const Vec2 flatOrigin;
  const Vec3 origin;
  const Attackers inPlane{1, &flatOrigin};
  const Attackers inSpace{.count = 1, .poses = {&origin}};
  const size_t before = memory::bytesInUse();
  for (const bool startsFlat : {true, false}) {
    int failures = 0;
    for (Status status = Status::kOutOfMemory; status != Status::kOk; ++failures) {
      TargetIndex index;
      const Attackers& first = startsFlat ? inPlane : inSpace;
      ASSERT_EQ(index.update({3, flat.data()}, startsFlat ? nullptr : few.data()), Status::kOk);
      ASSERT_EQ(index.queryAll({&dome, 1}, first), Status::kOk);

      memory::failAfter(failures);
      status = index.update({500, nullptr, radii.data()}, many.data());
      const bool updated = status == Status::kOk;
      if (updated) status = index.queryAll({&dome, 1}, inSpace);
      if (status == Status::kOk) status = index.splitWarnings();
      memory::failAfter(-1);

      ASSERT_TRUE(status == Status::kOk || status == Status::kOutOfMemory);
      ASSERT_EQ(index.queryAll({&dome, 1}, updated ? inSpace : first), Status::kOk);
      EXPECT_EQ(index.hits().size(), updated ? 499U : 3U);
    }
    EXPECT_GT(failures, 10);
  }
  EXPECT_EQ(memory::bytesInUse(), before);
}

}  // namespace
}  // namespace gs
