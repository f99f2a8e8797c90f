#pragma once

#include <optional>

#include "world/crowd.hpp"
#include "world/footing.hpp"
#include "world/router.hpp"

namespace gs {

// What a tick's walk has to report.
enum class News : uint8_t { kNone, kArrived, kBlocked };

// One unit's movement in one tick. It reads other bodies as they were when the tick began, so those that
// take their turns later have no advantage.
class Walker {
 public:
  Walker(Units& units, const Body* before, const Router& router, const Footing& footing, uint32_t place,
         Contact contact)
      : units_(units),
        before_(before),
        router_(router),
        footing_(footing),
        place_(place),
        body_(units.bodies[place]),
        order_(units.orders[place]),
        contact_(contact) {}

  News walk(float seconds);

 private:
  using Aim = std::optional<Vec2>;
  // Within this many cells, a clear line to a target beats any route.
  static constexpr float kTargetSight = 16;

  bool stepOutOfWall();
  void travel();
  void yieldToPush();
  void noteProgress(float tried);
  void jumpTo(Vec2 point);

  // Each gives the point to head for next, or nothing when the unit is done for this tick.
  Aim steer();
  Aim chase();
  Aim followRoute();
  Aim followPath();
  Aim followField();
  Aim approach(Vec2 end);
  Aim takeLink(Cell from, Cell to);
  Aim reachGoal();
  Aim stand(Activity activity);
  std::optional<Aim> goStraightFor(uint32_t other, Standoff standoff);
  Aim backAway(const Body& quarry, const WeaponSpec& weapon, float wanted);
  bool isPartOfCrowdAtGoal() const;
  bool headsStraightForGoal(const FlowField& flow, const Cell& cell, const Vec2& offset) const;
  bool isCrowdedOut() const;

  Units& units_;
  const Body* before_;
  const Router& router_;
  const Footing& footing_;
  uint32_t place_;
  Body& body_;
  Order& order_;
  Contact contact_;

  Vec2 at_;
  float allowance_ = 0;  // The cost that it can still pay in this tick.
  float gap_ = 0;        // How far it is from the unit that it goes straight for.
  News news_ = News::kNone;
};

// The points that a unit will pass, from the next one to the end of its order. False when out of memory.
[[nodiscard]] bool traceRoute(const Units& units, const Router& router, const Grid& grid, uint32_t place,
                              Buffer<Vec2>& points);

}  // namespace gs
