// Phase: projectiles. Reads where the units have moved in this tick, and writes the next tick's projectiles
// and the impacts of those that end.
#pragma once

#include "world/fight/blows.hpp"

namespace gs {

// Fills in what follows from its weapon.
void readWeapon(const Units& units, double tickRate, Projectile& projectile);

class Flights final : UnitIndex::Listener {
 public:
  Flights(const Grid& grid, Units& units, UnitIndex& index) : grid_(grid), units_(units), index_(index) {}

  // Leaves the units' projectiles as they were. Both are false when out of memory.
  [[nodiscard]] bool fly(Blows& blows);
  [[nodiscard]] bool launch(uint32_t place, uint32_t target, double tickRate);
  size_t room() const { return kMostProjectiles - next_.size(); }
  void commit();

 private:
  // How far a straight projectile gets in this tick, as shares of its way, and the first body that it meets.
  struct Stretch {
    double perTick;
    double end;
    double clearTo;
    uint32_t victim;
  };

  bool flyOver(Projectile& projectile, Blows& blows) const;
  [[nodiscard]] bool lookAhead(uint32_t number, bool isMapChanged);
  bool found(uint32_t number, Hit* first, uint32_t hitCount) override;

  const Grid& grid_;
  Units& units_;
  UnitIndex& index_;
  Buffer<Projectile> next_;
  Buffer<Stretch> stretches_;
  uint32_t lastId_ = 0;
  // Stamps of the grid's journal: the one that the projectiles' `clearTo` is for, and the same for next_.
  uint64_t seen_ = 0;
  uint64_t nextSeen_ = 0;
};

}  // namespace gs
