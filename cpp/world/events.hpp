#pragma once

#include <cstdint>

#include "core/buffer.hpp"

namespace gs {

enum class EventType : uint32_t { kEnter, kWarn, kExit, kAttack, kDeath, kArrive, kBlocked };

// Of ids. `target` is 0 where there is none.
struct Event {
  EventType type;
  uint32_t unit;
  uint32_t target;
};

// One tick's events. Once out of memory it drops the rest, and the tick is undone.
struct EventLog {
  void add(EventType type, uint32_t unit, uint32_t target = 0) {
    complete &= events.push({type, unit, target});
  }

  Buffer<Event> events;
  bool complete = true;
};

}  // namespace gs
