// Phase: blows. Gathers all that is to hurt or heal in a tick, and then lands it at once: it writes the
// units' health and the `hit` events.
#pragma once

#include "world/events.hpp"
#include "world/fight/unit_index.hpp"
#include "world/undo_log.hpp"

namespace gs {

struct Blow {
  static constexpr uint32_t kNoWeapon = ~0U;

  double amount = 0;
  uint32_t shooterId = 0;
  uint32_t victim = kNoUnit;
  Vec2 point = {};              // Of a miss.
  uint32_t weapon = kNoWeapon;  // If that has options.
  bool heals = false;
  bool isReported = false;
};

class Blows final : UnitIndex::Listener {
 public:
  Blows(const Units& units, UnitIndex& index) : units_(units), index_(index) {}

  void start();
  // Once one of these finds no room, land() fails.
  void add(const Blow& blow) { complete_ &= blows_.push(blow); }
  // A shot strikes a unit that it may target, coming from a point or, with kNoUnit, lands on that point.
  void addImpact(const Shot& shot, uint32_t victim, Vec2 point);
  // Indexes the units with their sweeps, once in a tick. All that follow return false when out of memory.
  [[nodiscard]] bool indexUnits();

  [[nodiscard]] bool land(UndoLog<Body>& bodies, EventLog& log);
  // As they landed, in order of shooter.
  template <class Visit>
  void forEach(const Visit& visit) const {
    for (const uint32_t number : order_) visit(blows_[number]);
  }
  bool anyKilled() const { return anyKilled_; }
  // Writes for each unit the lowest id of those that hurt it, or 0.
  void findKillers(uint32_t* ids) const;

 private:
  struct Splash {
    Shot shot;
    uint32_t victim;
    Vec2 point;
  };

  void strike(const Shot& shot, uint32_t victim, Vec2 point, double share);
  [[nodiscard]] bool spreadSplashes();
  bool found(uint32_t number, Hit* first, uint32_t hitCount) override;

  const Units& units_;
  UnitIndex& index_;
  Buffer<Splash> splashes_;
  Buffer<Blow> blows_;
  Buffer<uint32_t> order_;
  Buffer<uint64_t> keys_;
  Buffer<double> amounts_;  // The health that each blow took or gave.
  bool complete_ = true;
  bool isIndexed_ = false;
  bool anyKilled_ = false;
};

}  // namespace gs
