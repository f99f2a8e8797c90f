// What the world knows of one unit, but for its order. Units refer to each other by their places in Units.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numbers>

#include "combat/targets.hpp"
#include "world/options.hpp"

namespace gs {

inline constexpr uint32_t kNoUnit = ~0U;
inline constexpr float kEndless = std::numeric_limits<float>::infinity();

// What its user sets. A tick changes only `health` and `gone`.
struct Body {
  uint32_t id = 0;
  uint32_t teamBit = 0;
  float radius = 0;
  float speed = 0;
  float givenMass = 0;     // 0 if none was given.
  float acceleration = 0;  // 0 if it needs none.
  double health = kEndless;
  uint64_t stillFrom = 0;       // The tick from which it has not been moved for a second.
  uint32_t weapon : 22 = 0;     // While armed, its place in Units::weapons.
  uint32_t wasArmed : 1 = 0;    // So its cooldown may be running.
  uint32_t isBuilding : 1 = 0;  // It has a footprint, and no radius here.
  uint32_t mover : 8 = 0;       // In the grid's legend.
  bool flying = false;
  bool armed = false;
  bool turns = false;  // Its weapon sweeps or has a turn rate.
  bool gone = false;   // Dead or removed. It keeps its place until Units::compact.

  bool moves() const { return speed > 0 && !gone && health > 0; }
  bool walksOnGround() const { return speed > 0 && !flying; }
  uint32_t moverOnGround() const { return flying ? 0 : mover; }
  bool takesUpGround() const { return radius > 0 && !flying && !gone; }
  float mass() const { return givenMass > 0 ? givenMass : std::numbers::pi_v<float> * radius * radius; }
  void hurt(double damage) {
    if (health < kEndless) health = health > damage ? health - damage : 0;
  }
};

// What few units have. A world holds none until one of its units needs them.
struct Extras {
  UnitOptions options;
  float buildingRadius = 0;  // As it was given. It counts for nothing.
  uint32_t preferredId = 0;  // Of the target that it was told to prefer.
  float speedFactor = 1;     // Follows from its effects.
  // Where a walker on a leash has left its way, and the direction that it had there, if any.
  bool hasPost = false;
  Vec2 post;
  Vec2 heading;
};

enum class Activity : uint8_t { kIdle, kWaiting, kMoving, kHolding, kBlocked, kArrived };

// What a unit took its heading from, the last time that it had one.
enum class Guidance : uint8_t { kNone, kPath, kField, kDirect };

// What changes in every tick that a unit walks. A tick writes a new one and leaves the last as it was.
struct Motion {
  bool isStill() const { return position == previous && forward == previousForward && velocity == Vec2{}; }
  bool isGathered() const { return activity == Activity::kArrived || packed; }
  // At once, with no turn to draw.
  void face(Vec2 direction) {
    if (direction != forward) forward = previousForward = direction;
  }

  Vec2 position;
  Vec2 forward{1, 0};
  // Where the last tick started.
  Vec2 previous;
  Vec2 previousForward{1, 0};

  Vec2 velocity;
  float wayLeft = kEndless;  // To the end of this leg of its order.
  float stall = 0;           // Radii of progress that it has tried for and not made.
  Vec2 landmark;             // Where it last was when it had clearly moved on.
  float wandered = 0;        // Radii that it has tried to walk since.
  float delay = 0;           // The part of its speed that it has lately lost to others.
  float pressing = 0;        // From 0 to 1: how long it has been held up by a body that it cannot get round.
  float shutOut = 0;         // Radii that it has tried to walk into the crowd at its goal, in vain.
  float veer = 0;    // From 0 to 1: how near it is to the head of a queue that crossing traffic has stopped.
  float swerve = 0;  // The tangent of the angle that it turns aside by.
  float linkPaid = 0;
  // While it coasts: the step that it repeats, the way that this gains, and the heading that it had when it
  // chose that.
  Vec2 coastStep;
  float coastWay = 0;
  Vec2 coastHeading;
  uint8_t coastTicks = 0;
  Activity activity = Activity::kIdle;
  Guidance guidance = Guidance::kNone;
  int8_t detourSide = 0;  // 1 or -1 while it follows the outline of bodies that will not give way.
  bool packed =
      false;  // It has arrived and makes no room: its crowd had none left, or it holds its position.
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

  // Of Units::pairs, in order of place.
  struct {
    uint32_t first = 0;
    uint32_t count : 31 = 0;
    uint32_t saturated : 1 = 0;  // Some were left out.
  } pairs;
  uint32_t target = kNoUnit;
  uint32_t noticed = kNoUnit;  // With no target: the nearest unit worth turning or walking toward.
  double wait = 0;             // Ticks until the next attack.
};

}  // namespace gs
