// Phases: targets, attacks and deaths. They read what Sensing found and go on with its trackings, and write
// blows, projectiles and events.
#pragma once

#include "world/census.hpp"
#include "world/fight/flights.hpp"
#include "world/fight/sensing.hpp"

namespace gs {

class Battle {
 public:
  // `scratch` is room for a word a unit.
  Battle(const Units& units, const Census& census, UndoLog<Body>& bodies, Sensing& sensing, EventLog& log,
         uint32_t* scratch)
      : units_(units), census_(census), bodies_(bodies), sensing_(sensing), log_(log), scratch_(scratch) {}

  // Reports the pairs that changed, and picks targets.
  void aim();
  // False when out of memory.
  [[nodiscard]] bool attack(double tickRate, Flights& flights, Blows& blows);
  // Comes after the blows have landed. Returns how many died, and leaves in `scratch` who is gone.
  uint32_t bury(const Blows& blows);

 private:
  void reportChanges(uint32_t id, std::span<const Pair> before, std::span<const Pair> now);
  void pickTarget(uint32_t place, std::span<const Pair> pairs);
  bool isDueToChoose(uint32_t place) const;

  const Units& units_;
  const Census& census_;
  UndoLog<Body>& bodies_;
  Sensing& sensing_;
  EventLog& log_;
  uint32_t* scratch_;
  uint32_t readyCount_ = 0;  // Their places are in scratch_.
};

}  // namespace gs
