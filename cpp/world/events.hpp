#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "core/vec2.hpp"

namespace gs {

enum class EventType : uint32_t { kEnter, kWarn, kExit, kAttack, kDeath, kArrive, kBlocked, kHit };

// Of ids. `target` is 0 where there is none.
struct Event {
  EventType type;
  uint32_t unit;
  uint32_t target;
};

// What a hit or a death has besides.
struct EventDetail {
  double tag;  // Or kNotGiven.
  double amount;
  Vec2 position;
  uint32_t by;
};

// One tick's events. Once out of memory it drops the rest, and the tick is undone.
struct EventLog {
  void add(EventType type, uint32_t unit, uint32_t target = 0) {
    complete &= events.push({type, unit, target});
  }
  void add(EventType type, uint32_t unit, uint32_t target, const EventDetail& detail) {
    add(type, unit, target);
    complete &= details.push(detail);
  }
  void clear() {
    events.clear();
    details.clear();
    complete = true;
  }

  Buffer<Event> events;
  Buffer<EventDetail> details;  // For the hits and deaths, in their order.
  bool complete = true;
};

}  // namespace gs
