// How bodies make way for each other. Overlaps are pushed apart as in position-based dynamics (Müller and
// others, 2007). A walker also slows behind one that goes its way, which keeps queues from crushing, and
// swerves around the rest, to the same side for all, which sorts opposing streams into lanes.
#pragma once

#include "world/census.hpp"
#include "world/neighbours.hpp"

namespace gs {

// What its neighbours ask of one unit in this tick.
struct Contact {
  Vec2 push;
  float pace = 1;    // The part of its speed that it may use.
  float swerve = 0;  // The tangent of the angle to turn aside by.
  Vec2 detour;       // If not zero, the way around bodies that will not give way.
  bool touched = false;
  bool atGoal = false;          // It is as near as the others there let it get.
  bool behindFighters = false;  // It touches those that hold their ground, or wait, nearer to its foe.
};

// A walker that has tried for this many cells without getting nearer is stuck.
inline constexpr float kStuckStrain = 2;
// By this much it has tried both ways around whatever holds it up.
inline constexpr float kQueueStrain = 7 * kStuckStrain;

class Crowd final : Neighbours::Listener {
 public:
  Crowd(const Units& units, Census& census) : units_(units), census_(census) {}

  // Works out a Contact for each unit that has a radius and moves. False when out of memory.
  [[nodiscard]] bool feel(Neighbours& neighbours);
  const Contact& contactOf(uint32_t place) const { return contacts_.data()[place]; }

 private:
  // How far ahead a body looks, as a part of its radius.
  static constexpr float kLookahead = 0.6F;

  // What others need to know of a unit, in half a cache line.
  struct Member {
    simd::F32x4 motion;  // Position, then heading.
    simd::F32x4 bulk;    // Radius, speed, how hard it is to push, and its strain.
  };

  bool found(uint32_t place, std::span<Hit> hits) override;
  void beset(uint32_t attacker);
  void feelWayRound(uint32_t place, std::span<const Hit> hits, Contact& contact) const;
  bool barsGoal(uint32_t place, uint32_t otherPlace);

  const Units& units_;
  Census& census_;
  Buffer<Member> members_;
  Buffer<Contact> contacts_;
};

}  // namespace gs
