// Which places around each unit are taken by those that attack it at close quarters.
#pragma once

#include <optional>

#include "world/census.hpp"

namespace gs {

class Sieges {
 public:
  // Whether an attacker that stands this far from its foe's centre takes up one of those places. Chasers
  // have only the one foe, so their ring may be as wide as the bearings can tell their bodies apart.
  static bool isClose(float distance, float radius, float foeRadius, bool chases) {
    return distance <= foeRadius + (chases ? 30.0F : 5.0F) * radius;
  }

  // False when out of memory.
  [[nodiscard]] bool count(const Units& units, const Census& census);
  // The degrees around a foe, from the direction `away`, to the nearest free place. 0 if that one is free,
  // and nothing if none is.
  std::optional<float> turnToRoom(uint32_t foe, Vec2 away) const;

 private:
  Buffer<uint64_t> rings_;  // By place, or empty: a bit for each of 64 bearings.
};

}  // namespace gs
