// What the world knows of one unit. Units refer to each other by their places in Units.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "combat/shape.hpp"
#include "combat/targets.hpp"

namespace gs {

inline constexpr uint32_t kNoUnit = ~0U;
inline constexpr float kEndless = std::numeric_limits<float>::infinity();

struct Body {
  uint32_t id = 0;
  uint32_t teamBit = 0;
  Vec2 position;
  Vec2 previous;  // Where the last tick started.
  Vec2 forward{1, 0};
  float radius = 0;
  float speed = 0;
  double health = kEndless;
  uint32_t weapon = 0;  // While armed, its place in Units::weapons.
  bool flying = false;
  bool armed = false;
  bool turns = false;  // Its weapon sweeps or has a turn rate.
  bool gone = false;   // Dead or removed. It keeps its place until Units::compact.

  bool moves() const { return speed > 0 && !gone && health > 0; }
  void hurt(double damage) {
    if (health < kEndless) health = health > damage ? health - damage : 0;
  }
};

// Mirrored in web/lib/world/weapon.ts, as are Layers and WeaponSpec.
enum class Priority : uint32_t { kNearest, kWeakest, kStrongest, kFirst };
enum class Layers : uint32_t { kAll, kGround, kFlying };

struct WeaponSpec {
  static constexpr double kNeverAttacks = -1;
  static constexpr double kShortestCooldown = 0.001;

  double damage = 0;
  double cooldown = kNeverAttacks;  // Seconds. 0 is once a tick.
  ShapeSpec shape;
  Priority priority = Priority::kNearest;
  Layers layers = Layers::kAll;
  uint32_t teams = 0;
  uint32_t maxTracked = 64;
  float releaseMargin = 0;
  float turnRate = 0;  // Degrees a second, as is `sweep`. 0 is none.
  float sweep = 0;
  bool hasTeams = false;
  bool lineOfSight = false;
  bool area = false;

  bool attacks() const { return cooldown >= 0; }
  bool valid() const;
};

struct Weapon {
  Weapon() = default;
  Weapon(const WeaponSpec& given, double tickRate);

  // Whether it notices targets that it would have to turn to reach.
  bool looksAround() const { return spec.turnRate > 0 && shape.kind != ShapeKind::kCircle; }

  Shape shape;
  WeaponSpec spec;
  // The cosine and sine of one tick's turn.
  Vec2 turnStep{1, 0};
  Vec2 sweepStep{1, 0};
};

// A target that a weapon tracks: its place, above a bit that is set while it is only warned.
using Pair = uint32_t;
// Lists of pairs are read in blocks of this many, so their array has room for one after the last.
inline constexpr uint32_t kPairPadding = 16;
inline Pair pairOf(uint32_t place, bool warned) { return place << 1 | uint32_t{warned}; }
inline uint32_t placeOf(Pair pair) { return pair >> 1; }
inline bool isWarned(Pair pair) { return (pair & 1) != 0; }

// A stretch of a shared array.
struct Slice {
  uint32_t first = 0;
  uint32_t count = 0;
};

struct Tracking {
  bool hasChoice() const { return (target & noticed) != kNoUnit; }

  Slice pairs;  // In order of place.
  uint32_t target = kNoUnit;
  uint32_t noticed = kNoUnit;  // With no target: the nearest unit worth turning or walking toward.
  double wait = 0;             // Ticks until the next attack.
};

struct Waypoint {
  Vec2 point;
  float wayLeft = 0;  // From here to the last one.
  bool byLink = false;
};

enum class OrderKind : uint8_t { kNone, kMove, kAttackMove, kChase };
enum class RouteKind : uint8_t { kNone, kPath, kField };
// How much a unit needs the router, least first.
enum class Need : uint8_t { kNone, kUnderWay, kStale, kUrgent, kFirstRoute };
// Mirrored in web/lib/world/unit.ts.
enum class Activity : uint8_t { kIdle, kWaiting, kMoving, kHolding, kBlocked, kArrived };

struct Order {
  OrderKind kind = OrderKind::kNone;
  Activity activity = Activity::kIdle;
  RouteKind route = RouteKind::kNone;
  Need need = Need::kNone;
  uint8_t field = 0;
  bool noRoute = false;
  bool reportedBlocked = false;
  bool reportedArrival = false;
  bool loops = false;
  bool offRoute = false;  // It went straight for a target.
  bool alone = false;     // A chaser that a shared field has failed.
  bool entombed = false;  // The grid had no room for it when last looked at.
  bool closesIn = false;  // A chaser whose route ended out of range or out of sight.
  uint32_t quarry = kNoUnit;
  Vec2 goal;   // For a chaser, where its quarry was when its route was planned.
  Slice path;  // What is left of it, in the coordinates of its Footing.
  Slice stops;
  uint32_t nextStop = 0;
  Vec2 heading;  // Where it last wanted to go; zero if it stood.
  float wayLeft = kEndless;
  float leastWayLeft = kEndless;
  float strain = 0;  // How many cells it has tried to walk since it last got nearer.
  float linkPaid = 0;

  // Keeps following the old route until there is a new one.
  void ask(Need level) {
    if (need != Need::kUnderWay && need < level) need = level;
  }
  // Keeps the record of its progress, for one that goes on without a route.
  void leaveRoute(Need level) {
    route = RouteKind::kNone;
    need = level;
    path = {};
    noRoute = false;
    linkPaid = 0;
  }
  void dropRoute(Need level) {
    leaveRoute(level);
    entombed = false;
    strain = 0;
    leastWayLeft = kEndless;
  }
  // A change in the way left that comes of a new route is neither gain nor loss.
  void allowFor(float change) {
    leastWayLeft = std::abs(change) < kEndless ? std::max(leastWayLeft + change, 0.0F) : kEndless;
  }
  // A chaser first looks whether it can go straight.
  void startOver() {
    dropRoute(kind == OrderKind::kNone || kind == OrderKind::kChase ? Need::kNone : Need::kFirstRoute);
  }
};

// Mirrored in web/lib/world/events.ts.
enum class EventType : uint32_t { kEnter, kWarn, kExit, kAttack, kDeath, kArrive, kBlocked };

// Of ids. `target` is 0 where there is none.
struct Event {
  EventType type;
  uint32_t unit;
  uint32_t target;
};

}  // namespace gs
