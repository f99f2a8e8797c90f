#pragma once

#include <memory>

#include "world/backup.hpp"
#include "world/battle.hpp"
#include "world/walker.hpp"

namespace gs {

// A unit as its user describes it. Mirrored in web/lib/world/unit.ts.
struct UnitSpec {
  double health = kEndless;
  Vec2 position;
  Vec2 forward{1, 0};
  float radius = 0;
  float speed = 0;
  uint32_t teamBit = 0;
  bool flying = false;
  bool armed = false;
  WeaponSpec weapon = {};
};

// Units on a grid that move, sense and fight, a tick at a time. The grid must outlive it. Callers check their
// arguments, and whatever fails changes nothing.
class World : public HeapObject {
 public:
  static constexpr double kSlowestTickRate = 1;
  static constexpr double kFastestTickRate = 1000;

  World(Grid& grid, double tickRate, const RouterSettings& settings = {});

  const Grid& grid() const { return grid_; }
  const Units& units() const { return units_; }
  const Router& router() const { return router_; }
  double tickRate() const { return tickRate_; }
  uint64_t tick() const { return tick_; }
  uint32_t count() const { return count_; }
  uint32_t lastId() const { return lastId_; }

  // The new unit has lastId().
  Status add(const UnitSpec& spec);

  // These take the place of a unit that is not gone.
  UnitSpec specOf(uint32_t place) const;
  Status set(uint32_t place, const UnitSpec& spec);
  void damage(uint32_t place, double amount) { units_.bodies[place].hurt(amount); }
  void remove(uint32_t place);

  struct Command {
    OrderKind kind = OrderKind::kNone;
    std::span<const Vec2> stops = {};  // At least one, for a move.
    bool loops = false;
    uint32_t quarry = kNoUnit;  // A place, for a chase.
  };
  // Ids of units that are gone are skipped.
  Status command(std::span<const uint32_t> ids, const Command& command);
  // Either array may be null. kBadData for a position off the grid or a forward that is not a direction.
  Status setPoses(std::span<const uint32_t> ids, const Vec2* positions, const Vec2* forwards);

  Status step();
  std::span<const Event> events() const { return log_.events.span(); }

  // The ids of the units in a shape now, after one word that says how many are in the attack zone, which come
  // first. Null when out of memory.
  const Buffer<uint32_t>* query(const Query& query);

  // Writes or reads all that later ticks depend on, but for the grid.
  void transfer(Archive& archive);

 private:
  // What the units call for in this tick.
  struct Roll {
    uint64_t sizes = 0;  // Of those that move. Bit 0 is for size 1, and for those that fly.
    bool anySolid = false;
    bool anyArmed = false;
    bool anyTurns = false;
    bool anyDoomed = false;
    bool anyMoved = false;  // In the last tick.
  };

  // The position must be on the grid.
  void put(uint32_t place, Vec2 position);
  bool isUnderWay(const Order& order, const Command& command) const;
  Roll callRoll() const;
  [[nodiscard]] bool runTick();
  [[nodiscard]] bool move(const Roll& roll);
  [[nodiscard]] bool fight(bool anyDoomed);
  void warmFoes(uint32_t first) const;
  void warmGround(const Walkable& walkable, uint32_t first) const;
  // Needs scratch_ to have room for a word a unit.
  void compact(uint32_t keptBelow);

  Grid& grid_;
  double tickRate_;
  uint64_t tick_ = 0;
  uint32_t count_ = 0;
  uint32_t lastId_ = 0;
  uint32_t lastSensedId_ = 0;  // Later units have seen no tick, so nobody is owed their exits.
  uint32_t goneUnseen_ = 0;    // How many of those are gone already.
  Units units_;
  Census census_;
  Router router_{grid_, units_, census_};

  // Working space.
  bool indexIsCurrent_ = false;
  Neighbours neighbours_;
  Sensing sensing_{grid_, units_};
  EventLog log_;
  Backup<Body> bodiesBefore_{units_.bodies};
  Backup<Order> ordersBefore_{units_.orders};
  Backup<Tracking> trackingsBefore_{units_.trackings};
  Crowd crowd_{units_, census_};
  Buffer<News> news_;
  Buffer<uint32_t> scratch_;
};

}  // namespace gs
