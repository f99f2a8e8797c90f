#include "world/neighbours.hpp"

#include <bit>

namespace gs {
namespace {

// The circles' radii are the floats from 2^-6 up that have two bits of fraction.
constexpr int kCircleShift = 21;
constexpr uint32_t kSmallestCircle = std::bit_cast<uint32_t>(1.0F / 64) >> kCircleShift;

}  // namespace

[[gnu::cold]] Neighbours::Neighbours() {
  for (uint32_t i = 0; i < circles_.size(); ++i) {
    const auto radius = std::bit_cast<float>((kSmallestCircle + i) << kCircleShift);
    circles_[i] = Shape({ShapeKind::kCircle, radius, radius});
  }
}

const Shape& Neighbours::circleOver(float radius) const {
  const uint32_t above = (std::bit_cast<uint32_t>(std::abs(radius)) >> kCircleShift) + 1;
  return circles_[std::max(above, kSmallestCircle) - kSmallestCircle];
}

bool Neighbours::update(const Units& units, Selection selection) {
  const size_t room = units.bodies.capacity();
  if (!positions_.reserve(room) || !radii_.reserve(room) || !teamBits_.reserve(room) ||
      !labels_.reserve(room)) {
    return false;
  }
  Vec2* const positions = positions_.data();
  float* const radii = radii_.data();
  uint32_t* const teamBits = teamBits_.data();
  Hit* const labels = labels_.data();
  uint32_t count = 0;
  uint32_t place = 0;
  for (const Body& body : units.bodies) {
    positions[count] = body.position;
    radii[count] = body.radius;
    teamBits[count] = body.teamBit;
    labels[count] = place++ | (body.flying ? kFlying : kGround);
    count += (!body.gone) & (!selection.solidOnly | (body.radius > 0)) &
             ((body.teamBit & selection.skippedTeams) == 0);
  }
  index_.borrow({count, positions, radii,
                 selection.solidOnly || selection.skippedTeams != 0 ? nullptr : teamBits, labels});
  lastShape_ = nullptr;
  for (auto& ofKind : batches_) {
    for (Batch& batch : ofKind) batch.count = 0;
  }
  return true;
}

bool Neighbours::chooseBatch(const Shape& shape) {
  const TargetGrid* grid = index_.gridFor(shape);
  if (grid == nullptr) return false;
  lastShape_ = &shape;
  lastBatch_ = &batches_[static_cast<size_t>(shape.kind)][index_.numberOf(grid)];
  lastBatch_->grid = grid;
  return true;
}

bool Neighbours::finish(Listener& listener) {
  lastShape_ = nullptr;
  for (auto& ofKind : batches_) {
    for (Batch& batch : ofKind) {
      if (batch.count > 0 && !answer(batch, listener)) return false;
    }
  }
  return true;
}

bool Neighbours::answer(Batch& batch, Listener& listener) {
  if (!hits_.reserveMore(batch.grid->roomForHits() + kHitPadding)) return false;
  std::array<uint32_t, TargetGrid::kBatch> ends;
  for (std::span<const Query> left(batch.queries.data(), batch.count); !left.empty();) {
    const uint32_t answered = batch.grid->collect(left, hits_.data(), ends.data());
    for (uint32_t q = 0, first = 0; q < answered; first = ends[q++]) {
      if (!listener.found(batch.askers[batch.count - left.size() + q],
                          {hits_.data() + first, ends[q] - first}))
        return false;
    }
    left = left.subspan(answered);
  }
  batch.count = 0;
  return true;
}

}  // namespace gs
