#pragma once

#include "grid/grid.hpp"
#include "world/neighbours.hpp"

namespace gs {

// Works out whom each weapon tracks.
class Sensing final : Neighbours::Listener {
 public:
  Sensing(const Grid& grid, Units& units) : grid_(grid), units_(units) {}

  // Leaves the units' pairs as they were, and their new ones in pairsOf(). False when out of memory.
  [[nodiscard]] bool sense(Neighbours& neighbours);

  std::span<Pair> pairsOf(uint32_t place) {
    return {pairs.data() + slices[place].first, slices[place].count};
  }

  Buffer<Pair> pairs;
  Buffer<Slice> slices;

 private:
  uint32_t sideOf(const Body& body) const;
  [[nodiscard]] bool senseFor(Neighbours& neighbours, uint32_t side, uint32_t mask);
  bool found(uint32_t place, std::span<Hit> hits) override;
  size_t lookAround(uint32_t place, std::span<Hit> hits);
  size_t addLingering(uint32_t place, Pair* list, size_t count);
  size_t keepNearest(uint32_t place, Pair* list, size_t count);
  void sort(Pair* list, size_t count);
  bool canSee(uint32_t place, uint32_t other) const;

  const Grid& grid_;
  Units& units_;
  Buffer<uint64_t> keys_;
  Buffer<uint32_t> armed_;
  Buffer<uint32_t> askers_;
};

inline float distanceSquared(const Body& a, const Body& b) { return lengthSquared(a.position - b.position); }

}  // namespace gs
