#include "world/fight/unit_index.hpp"

#include <bit>

namespace gs {
namespace {

// The circles' radii are the floats from 2^-6 up that have two bits of fraction.
constexpr int kCircleShift = 21;
constexpr uint32_t kSmallestCircle = std::bit_cast<uint32_t>(1.0F / 64) >> kCircleShift;

}  // namespace

[[gnu::cold]] UnitIndex::UnitIndex() {
  for (uint32_t i = 0; i < circles_.size(); ++i) {
    const auto radius = std::bit_cast<float>((kSmallestCircle + i) << kCircleShift);
    circles_[i] = Shape({ShapeKind::kCircle, radius, radius});
  }
}

const Shape& UnitIndex::circleOver(float radius) const {
  const uint32_t above = (std::bit_cast<uint32_t>(std::abs(radius)) >> kCircleShift) + 1;
  return circles_[std::max(above, kSmallestCircle) - kSmallestCircle];
}

bool UnitIndex::readPoses(const Units& units) {
  if (!poses_.reserve(units.bodies.capacity())) return false;
  poses_.resizeReserved(units.places());
  Pose* pose = poses_.data();
  for (const Motion& motion : units.motions) *pose++ = {motion.position, motion.forward};
  return true;
}

bool UnitIndex::update(const Units& units, uint32_t skippedTeams, bool sweeps) {
  const size_t room = units.bodies.capacity();
  if (!positions_.reserve(room) || !radii_.reserve(room) || !teamBits_.reserve(room) ||
      !labels_.reserve(room)) {
    return false;
  }
  const Pose* const poses = poses_.data();
  Vec2* const positions = positions_.data();
  float* const radii = radii_.data();
  uint32_t* const teamBits = teamBits_.data();
  Hit* const labels = labels_.data();
  uint32_t count = 0;
  uint32_t place = 0;
  for (const Body& body : units.bodies) {
    positions[count] = poses[place].position;
    radii[count] = body.radius;
    teamBits[count] = body.teamBit;
    labels[count] = place++ | flagsOf(body);
    count += (!body.gone) & ((body.teamBit & skippedTeams) == 0);
  }
  hasBuildings_ = false;
  for (uint32_t k = 0; k < count && (sweeps || !units.extras.empty()); ++k) {
    place = indexOf(labels[k]);
    hasBuildings_ |= units.bodies[place].isBuilding;
    radii[k] = units.extentOf(place);
    if (sweeps)
      radii[k] = std::min(radii[k] + length(positions[k] - units.motions[place].previous), kMaxCoordinate);
  }
  targets_ = {count, positions, radii, skippedTeams != 0 ? nullptr : teamBits, labels};
  index_.borrow(targets_);
  choices_ = {};
  for (auto& ofKind : batches_) {
    for (Batch& batch : ofKind) batch.clear();
  }
  return true;
}

bool UnitIndex::chooseBatch(const Shape& shape, Choice& choice) {
  const TargetGrid* grid = index_.gridFor(shape);
  if (grid == nullptr) return false;
  choice = {&shape, &batches_[static_cast<size_t>(shape.kind)][index_.numberOf(grid)]};
  choice.batch->grid = grid;
  return true;
}

bool UnitIndex::finish(Listener& listener) {
  choices_ = {};
  for (auto& ofKind : batches_) {
    for (Batch& batch : ofKind) {
      if (batch.count > 0 && !answer(batch, listener)) return false;
    }
  }
  return true;
}

bool UnitIndex::answer(Batch& batch, Listener& listener) {
  if (!hits_.reserveMore(batch.grid->roomForHits() + kHitPadding)) return false;
  std::array<uint32_t, QueryBatch::kMost> ends;
  for (uint32_t q = 0; q < batch.count;) {
    const uint32_t left = batch.grid->collect(batch, q, hits_.data(), ends.data());
    for (uint32_t first = 0; q < left; first = ends[q++]) {
      if (!listener.found(batch.askers[q], hits_.data() + first, ends[q] - first)) return false;
    }
  }
  batch.clear();
  return true;
}

}  // namespace gs
