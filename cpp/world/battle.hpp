#pragma once

#include "world/sensing.hpp"

namespace gs {

// One tick's events. Once out of memory it drops the rest, and the tick is undone.
struct EventLog {
  void add(EventType type, uint32_t unit, uint32_t target = 0) {
    complete &= events.push({type, unit, target});
  }

  Buffer<Event> events;
  bool complete = true;
};

// The phases of a tick that follow sensing. They change only bodies and trackings, and Sensing's pairs.
class Battle {
 public:
  // `scratch` is room for a word a unit.
  Battle(Units& units, Sensing& sensing, EventLog& log, uint32_t* scratch)
      : units_(units), sensing_(sensing), log_(log), scratch_(scratch) {}

  // Reports the pairs that changed, picks targets, and returns whether any weapon is ready to attack. It
  // changes no body. The doomed are those that began the tick with no health.
  bool aim(bool anyDoomed);
  // Returns whether any unit that it struck has no health left.
  bool attack(double tickRate);
  // Returns how many died.
  uint32_t bury();

 private:
  void reportChanges(uint32_t id, std::span<const Pair> before, std::span<const Pair> now);
  void pickTarget(uint32_t place, std::span<const Pair> pairs);
  void strike(uint32_t place, uint32_t target, uint32_t times);

  Units& units_;
  Sensing& sensing_;
  EventLog& log_;
  uint32_t* scratch_;
  uint32_t readyCount_ = 0;  // Their places are in scratch_.
  bool anyKilled_ = false;
};

// Turns a unit for one tick: toward what it fights, else by its sweep, else the way it walks.
void turn(Units& units, uint32_t place);

}  // namespace gs
