// Phase: sensing. Reads where the units are, and writes whom each weapon tracks.
#pragma once

#include "combat/nearest_targets.hpp"
#include "world/fight/fog.hpp"
#include "world/fight/unit_index.hpp"

namespace gs {

class Sensing final : UnitIndex::Listener {
 public:
  Sensing(const Grid& grid, const Units& units, const Fog& fog) : grid_(grid), units_(units), fog_(fog) {}

  // Leaves the units as they were. False when out of memory.
  [[nodiscard]] bool sense(UnitIndex& index);

  std::span<Pair> pairsOf(uint32_t place) {
    return {pairs.data() + trackings[place].pairs.first, trackings[place].pairs.count};
  }

  // These take the place of the units' own when the tick is done.
  Buffer<Pair> pairs;
  Buffer<Tracking> trackings;

 private:
  uint32_t sideOf(const Body& body) const;
  [[nodiscard]] bool senseFor(UnitIndex& index, uint32_t side, uint32_t mask);
  bool found(uint32_t place, Hit* first, uint32_t hitCount) override;
  [[nodiscard]] bool senseNearest(uint32_t place, uint32_t side);
  bool couldTurnTo(uint32_t place, uint32_t other) const;
  bool isEligible(uint32_t place, uint32_t other) const;
  size_t sift(uint32_t place, std::span<Hit> hits) const;
  std::array<uint32_t, 2> favouritesOf(uint32_t place) const;
  size_t lookAround(uint32_t place, std::span<Hit> hits);
  size_t addLingering(uint32_t place, Pair* list, size_t count);
  size_t keepNearest(uint32_t place, Pair* list, size_t count);
  void sort(Pair* list, size_t count);
  bool canSee(uint32_t place, uint32_t other) const;

  const Grid& grid_;
  const Units& units_;
  const Fog& fog_;
  bool hasBuildings_ = false;  // Among those that are indexed.
  Buffer<uint64_t> keys_;
  Buffer<uint32_t> armed_;  // A place, above a byte with the number of its side, or 32 for none.
  Buffer<uint32_t> askers_;
  // Hits that were found only to be dropped. Once there are many, weapons ask for their nearest targets
  // alone.
  size_t wastedHits_ = 0;
  NearestTargets nearest_;
  Buffer<Hit> nearestHits_;
};

}  // namespace gs
