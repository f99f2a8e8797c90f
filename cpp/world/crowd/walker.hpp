// Phase: orders. Reads a unit's order, its route and who stands near it, and decides where it is to go in
// this substep. One with room walks there at once, exactly. Any other leaves its wish in its agent.
#pragma once

#include <optional>

#include "world/crowd/agents.hpp"
#include "world/crowd/gatherings.hpp"
#include "world/crowd/sieges.hpp"
#include "world/orders.hpp"
#include "world/routes/router.hpp"

namespace gs {

// What a unit has to report of its order in this tick.
enum class Report : uint8_t { kNone, kArrived, kBlocked };

// What all walkers share in a substep.
struct Substep {
  const Grid& grid;
  Units& units;
  const Census& census;
  const Motion* start;  // As the tick began. Others are read there, so that nobody gains by coming later.
  UndoLog<Order>& orders;
  UndoLog<Extras>& extras;
  const Router& router;
  Agents& agents;
  Gatherings& gatherings;
  const Sieges& sieges;
  Report* reports;
  Vec2* courses;
  Pace pace;
  float secondsAtEnd;  // Since the tick began.
  int32_t mostStrides;
  bool isTooLong;  // For the crowd's speed, so that those who meet must slow down.
};

class Walker {
 public:
  // `own` is null for a unit that is no agent.
  Walker(const Substep& substep, uint32_t place, Steering* own)
      : substep_(substep),
        place_(place),
        body_(substep.units.bodies[place]),
        order_(substep.units.orders[place]),
        motion_(substep.units.motions[place]),
        own_(own),
        agent_(own != nullptr ? &substep.agents.all[own->slot] : nullptr),
        collider_(substep.grid, body_),
        at_(motion_.position - collider_.shift()) {}

  void run();

 private:
  // In the coordinates of the collider, as all points here are.
  struct Aim {
    Vec2 point;
    bool isEnd = false;            // It will stand there.
    float brakingRoom = kEndless;  // The distance within which it must be able to stop.
    Vec2 goalward = {};            // The direction that counts as progress, if that is not toward the point.
  };
  // Nothing if the unit is to stand.
  using Decision = std::optional<Aim>;

  // walker.cpp: getting to an aim.
  bool isJostled() const { return agent_ != nullptr && own_->clearance < tuning::kLookahead * body_.radius; }
  float scale() const { return body_.radius > 0 ? body_.radius : kLongestStride; }
  float speedToward(const Aim& aim, float distance) const;
  void stride(Aim aim);
  void glide(Vec2 wanted);
  Vec2 alongWalls(Vec2 heading, float distance);
  void ask(const Aim& aim);
  void rest();
  void shuffle(Vec2 velocity);
  void jumpTo(Vec2 point);

  // walker_orders.cpp: what each kind of order does next.
  Order& edit() { return substep_.orders.edit(place_); }
  void need(Need level);
  Decision decide();
  Decision stand(Activity activity);
  Decision travel();
  Decision endLeg();

  // walker_fights.cpp: the orders that go after foes.
  Decision attackMove();
  Decision guard();
  std::optional<Decision> engage();
  uint32_t findFoeOnLeash(Vec2 post, float& beyond) const;
  Decision rejoin();
  Decision chase();
  std::optional<Decision> closeIn(uint32_t foe, const Standoff& standoff, bool isSeen);
  Decision circleToRoom(uint32_t foe, Vec2 centre, float ring) const;
  Vec2 here() const { return at_ + collider_.shift(); }
  bool isClearOfObstacles(Vec2 point) const;
  bool canWalkTo(Vec2 point, float startCost) const;
  void watchQuarry(Vec2 quarry);

  // walker_routes.cpp: following a path or a field.
  Decision followRoute();
  Decision followPath();
  std::optional<Decision> followField();
  Vec2 keepColumn(const CrowdField::Sample& sample, Vec2 end) const;
  bool isOnCourseFor(Vec2 point, float startCost) const;
  bool hasPassed(std::span<const Waypoint> path) const;
  Decision approach(Vec2 end);
  float reachOfLinks() const;
  bool isAtLink(Cell entry) const;
  std::optional<Link> findLink(const CrowdField::Sample& here) const;
  bool takeLink(Cell from, Cell to);
  float roomToStop() const;
  bool isOffLeg() const;
  void chooseLedges(const Decision& aim);

  // walker_bodies.cpp: those that stand in its way.
  bool hasJoinedCrowd();
  Decision roundOff(Decision aim) const;
  bool isStillThere() const;
  bool isFirm(const Agent& other) const;
  bool mayWait() const;
  std::optional<Vec2> findBlocker(Vec2 heading) const;
  std::optional<Vec2> findWayRound(Vec2 heading);
  Vec2 driftAtRest() const;

  const Substep& substep_;
  uint32_t place_;
  const Body& body_;
  const Order& order_;
  Motion& motion_;
  Steering* own_;
  Agent* agent_;
  Collider collider_;

  Vec2 at_;
  float allowance_ = 0;  // The cost that it can still pay in this substep.
  bool jumped_ = false;
  bool arrived_ = false;
};

}  // namespace gs
