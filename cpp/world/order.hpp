// What a unit has been told to do, and how far it has got with that.
#pragma once

#include "world/unit.hpp"

namespace gs {

// A guard that has left its post is under kReturn until it is back.
enum class OrderKind : uint8_t { kNone, kMove, kAttackMove, kChase, kHold, kGuard, kReturn };

inline constexpr uint32_t kMostQueued = 1024;
inline constexpr uint32_t kNoCommand = ~0U;
inline constexpr uint8_t kNoField = 255;

// An order as it was given.
struct Command {
  bool travels() const {
    return kind == OrderKind::kMove || kind == OrderKind::kAttackMove || kind == OrderKind::kReturn;
  }
  bool guards() const { return kind >= OrderKind::kGuard; }

  OrderKind kind = OrderKind::kNone;
  bool loops = false;
  bool partial = false;
  bool keepsFormation = false;
  Vec2 point;   // The goal, unless there are stops, or a guard's post.
  Vec2 offset;  // Of this unit's place in its formation, or of where a guard came to rest.
  Slice stops;  // Of Units::waypoints, if there are two or more.
  float within = 0;
  float leash = kEndless;
  float pace = kEndless;  // The speed of its formation.
  float spread = 0;       // The radius of a round crowd of all who were given it.
  uint32_t group = 0;     // A checksum of the ids in its formation.
  uint32_t quarryId = 0;
  uint32_t next = kNoCommand;  // The one queued after it, in Units::queued.
};

struct Waypoint {
  Vec2 point;
  float wayLeft = 0;  // From here to the last one.
  bool byLink = false;
};

// How much a unit needs the router, least first: not at all, for a better route, for one that works, or for
// the first of its order.
enum class Need : uint8_t { kNone, kStale, kLost, kFirst };

// Changes only now and then, which is what lets a tick log each change.
struct Order {
  bool walks() const { return command.travels() || command.kind == OrderKind::kChase; }
  bool isLastLeg() const { return !command.loops && nextStop + 1 >= command.stops.count; }
  bool hasRoute() const { return path.count > 0 || field != kNoField; }
  bool endsShort() const { return (command.partial || command.keepsFormation) && spot != goal; }
  // Forgets its route, and whatever came of looking for one.
  void dropRoute(Need level) {
    path = {};
    spot = goal;
    field = kNoField;
    need = level;
    searching = guides = noRoute = hindered = diverted = false;
  }

  Command command;  // Once it has arrived, the one that brought it there, but of no kind.
  Vec2 goal;        // Of this leg. For a chaser, where its quarry was when its route was planned.
  Vec2 spot;        // Where the leg ends: the goal, or the place that stands in for it.
  Slice path;       // What is left of it, in the coordinates of its Collider.
  Vec2 pathStart;   // The corner before those, or where it was planned from.
  uint32_t quarry = kNoUnit;
  uint32_t nextStop = 0;
  uint32_t lastQueued = kNoCommand;
  uint16_t queuedCount = 0;
  uint8_t field = kNoField;
  uint8_t shoves = 0;  // Times it has pushed back to its post since it last went for a foe.
  Need need = Need::kNone;
  bool searching = false;  // The router is planning its path.
  bool guides = false;     // Its field waits for that path.
  bool noRoute = false;
  bool hindered = false;      // Its only route leads through units that will not move.
  bool diverted = false;      // It cannot get to its goal, and heads for a spot near it.
  bool entombed = false;      // The grid had no room for it when last looked at.
  bool sentAgain = false;     // To where it had arrived.
  bool mayGetNearer = false;  // It arrived short of its goal, and a way has opened since.
  bool reportedBlocked = false;
  bool reportedArrival = false;
};

}  // namespace gs
