#pragma once

#include <array>
#include <limits>
#include <span>

#include "combat/target_grid.hpp"
#include "core/memory.hpp"
#include "core/status.hpp"

namespace gs {

inline constexpr uint32_t kMaxHits = 1U << 24;

// Arrays that describe attackers. All may be null but `positions` or, in three dimensions, `poses.positions`.
struct Attackers {
  uint32_t count = 0;
  const Vec2* positions = nullptr;
  const Vec2* forwards = nullptr;
  const uint32_t* teams = nullptr;  // TargetFilter::teams for each.
  bool keepTeams = false;
  const uint32_t* excluded = nullptr;
  const uint32_t* shapeIndices = nullptr;
  Poses3D poses{};
  const float* halfHeights = nullptr;  // One for each shape.
};

// Finds the targets in shapes of any size. The best cell size depends on the shape, so the targets are
// sorted on first use, into one grid for each size of shape that is asked about.
class TargetIndex : public HeapObject {
 public:
  static constexpr uint32_t kMostGrids = 4;

  // Copies the targets, but not their labels. kBadData if a position or radius is out of range.
  // With `points`, which stand in for the positions, the targets and their attackers are in three dimensions.
  Status update(const Targets& targets, const Vec3* points = nullptr);

  // The same with no copy or check, for arrays that stay as they are until the next update.
  void borrow(const Targets& targets);

  // Null when out of memory. Valid until the next update.
  const TargetGrid* gridFor(const Shape& shape);
  uint32_t numberOf(const TargetGrid* grid) const { return grid - grids_.data(); }

  // Attacker a hits hits()[offsets()[a] .. offsets()[a + 1]). kBadData if a position is out of range or a
  // forward or right that matters is not a direction, or a box with a top has no up; kLimit for more than
  // kMaxHits.
  Status queryAll(std::span<const ShapeSpec> shapes, const Attackers& attackers);
  std::span<const uint32_t> offsets() const { return offsets_.span(); }
  std::span<const Hit> hits() const { return hits_.span(); }

  // Leaves bare indices in hits(), and 1 in warnings() for those in the warning zone.
  Status splitWarnings();
  std::span<const uint8_t> warnings() const { return warnings_.span(); }

  uint32_t count() const { return targets_.count; }

 private:
  struct Plan {
    Shape shape;
    const TargetGrid* grid;
  };

  Status gather(const Attackers& attackers, uint32_t first, const TargetGrid*& grid);
  Status run(const Attackers& attackers, uint32_t& next, size_t most, bool keep);

  Targets targets_;
  Buffer<Vec2> positions_;
  Buffer<float> depths_;
  bool in3D_ = false;
  Projection projection_;
  Buffer<float> radii_;
  Buffer<uint32_t> teamBits_;
  std::array<TargetGrid, kMostGrids> grids_;
  uint32_t gridsBuilt_ = 0;

  Buffer<Plan> plans_;
  QueryBatch batch_;
  Buffer<uint32_t> offsets_;
  Buffer<Hit> hits_;
  Buffer<uint8_t> warnings_;
};

// Whether every value is from `least` to kMaxCoordinate, and so not NaN.
bool allInRange(const float* values, size_t count, float least);

// Whether a vector is finite, not zero, and not so small that rounding to floats has bent it.
template <class Floats>
auto isDirection(Floats absoluteX, Floats absoluteY) {
  const Floats size = absoluteX / 2 + absoluteY / 2;
  return (size >= 1e-30F) & (size <= std::numeric_limits<float>::max());
}
inline bool isDirection(Vec2 vector) { return isDirection(std::abs(vector.x), std::abs(vector.y)) != 0; }

}  // namespace gs
