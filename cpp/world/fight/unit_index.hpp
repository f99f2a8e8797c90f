#pragma once

#include <array>

#include "combat/target_index.hpp"
#include "world/fight/targeting.hpp"

namespace gs {

// The farthest that any point of a shape's zones is from its attacker.
inline float rangeOf(const Shape& shape) {
  return length({shape.warnReach, shape.lanes.outline[ShapeLanes::kHalfWidth]});
}
// For a unit in one of the two zones.
inline Hit hitOf(uint32_t place, Zone zone) { return place | (zone == Zone::kWarn ? kHitWarning : 0); }

// The units in a TargetIndex. It gathers questions into batches of one kind, which the index answers fastest.
class UnitIndex {
 public:
  // Hits are places, with flagsOf() their bodies.
  static constexpr uint32_t kHitPadding = 16;

  class Listener {
   public:
    // The listener may overwrite the hits, and read kHitPadding past their end. False when out of memory. A
    // span would be passed through memory, which stalls.
    [[nodiscard]] virtual bool found(uint32_t asker, Hit* first, uint32_t hitCount) = 0;

   protected:
    ~Listener() = default;
  };

  UnitIndex();

  // Copies the poses out of the motions, which are too large to read again for each side. All return false
  // when out of memory.
  [[nodiscard]] bool readPoses(const Units& units);
  const Pose& poseOf(uint32_t place) const { return poses_[place]; }
  // Indexes units that are not gone, at those poses. A building is a disc that covers it, so its hits are
  // only candidates. With `sweeps` all are, for each disc also covers where its unit has been in this tick.
  [[nodiscard]] bool update(const Units& units, uint32_t skippedTeams, bool sweeps = false);
  bool hasBuildings() const { return hasBuildings_; }
  const Targets& targets() const { return targets_; }
  // The answer comes later, in no set order, and by finish() at last.
  [[nodiscard]] bool ask(uint32_t asker, const Query& query, Listener& listener) {
    Choice& choice = choices_[reinterpret_cast<uintptr_t>(query.shape) / sizeof(Weapon) % choices_.size()];
    if (choice.shape != query.shape && !chooseBatch(*query.shape, choice)) return false;
    Batch& batch = *choice.batch;
    batch.askers[batch.count] = asker;
    batch.add(query);
    return batch.count < QueryBatch::kMost || answer(batch, listener);
  }
  [[nodiscard]] bool finish(Listener& listener);

  // A circle of at least this radius, and not much more.
  const Shape& circleOver(float radius) const;

 private:
  struct Batch : QueryBatch {
    const TargetGrid* grid = nullptr;
    std::array<uint32_t, kMost> askers;
  };

  struct Choice {
    const Shape* shape = nullptr;
    Batch* batch = nullptr;
  };

  [[nodiscard]] bool chooseBatch(const Shape& shape, Choice& choice);
  [[nodiscard]] bool answer(Batch& batch, Listener& listener);

  Targets targets_;
  bool hasBuildings_ = false;
  TargetIndex index_;
  Buffer<Pose> poses_;
  Buffer<Vec2> positions_;
  Buffer<float> radii_;
  Buffer<uint32_t> teamBits_;
  Buffer<Hit> labels_;
  Buffer<Hit> hits_;
  std::array<Choice, 16>
      choices_;  // For the shapes lately asked about, so that an army's weapons have one each.
  std::array<std::array<Batch, TargetIndex::kMostGrids>, 3> batches_;
  std::array<Shape, 128> circles_;
};

}  // namespace gs
