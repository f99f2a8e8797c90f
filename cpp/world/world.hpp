#pragma once

#include "world/crowd/movement.hpp"
#include "world/fight/battle.hpp"
#include "world/fight/effects.hpp"
#include "world/fight/unit_query.hpp"
#include "world/routes/eviction.hpp"
#include "world/snapshot/contents.hpp"
#include "world/snapshot/map_image.hpp"

namespace gs {

// A unit as its user describes it.
struct UnitSpec {
  double health = kEndless;
  Vec2 position;
  Vec2 forward{1, 0};
  float radius = 0;
  float speed = 0;
  float mass = 0;  // 0 for none given, as for `acceleration`.
  float acceleration = 0;
  uint32_t teamBit = 0;
  uint32_t mover = 0;
  bool flying = false;
  bool armed = false;
  WeaponSpec weapon = {};
  UnitOptions options = {};
  WeaponOptions weaponOptions = {};
};

enum class Formation : uint8_t { kCrowd, kKeep };

// An order as its user gives it, to any number of units.
struct OrderSpec {
  OrderKind kind = OrderKind::kNone;
  Formation formation = Formation::kCrowd;
  bool loops = false;
  bool partial = false;
  bool queues = false;
  float within = 0;
  float leash = kEndless;
  uint32_t quarryId = 0;
};

// Units on a grid that move, sense and fight, a tick at a time. The grid, of squares, must outlive it.
// Callers check their arguments, and whatever fails changes nothing.
class World : public HeapObject {
 public:
  static constexpr double kSlowestTickRate = Timeline::kSlowestTickRate;
  static constexpr double kFastestTickRate = Timeline::kFastestTickRate;

  World(Grid& grid, double tickRate, const RouterSettings& settings = {});
  // Takes its buildings off the grid.
  ~World();

  Grid& grid() const { return grid_; }
  const Units& units() const { return units_; }
  const Router& router() const { return router_; }
  double tickRate() const { return timeline_.tickRate; }
  uint64_t tick() const { return timeline_.tick; }
  uint32_t count() const { return count_; }
  uint32_t lastId() const { return timeline_.lastId; }

  // The new unit has lastId().
  Status add(const UnitSpec& spec);

  // These take the place of a unit that is not gone.
  UnitSpec specOf(uint32_t place) const;
  Vec2 velocityOf(uint32_t place) const;
  Status set(uint32_t place, const UnitSpec& spec);
  void damage(uint32_t place, double amount) { units_.bodies[place].hurt(amount); }
  void heal(uint32_t place, double amount) { units_.heal(units_.bodies[place], place, amount); }
  void remove(uint32_t place);

  // Ids of units that are gone are skipped. A move has at least one stop. kLimit for too many stops in all,
  // or for a full queue.
  Status command(std::span<const uint32_t> ids, const OrderSpec& spec, std::span<const Vec2> stops = {});
  // 0 for no target.
  Status setTarget(std::span<const uint32_t> ids, uint32_t targetId);
  // Either array may be null. kBadData for a position off the grid or a forward that is not a direction.
  Status setPoses(std::span<const uint32_t> ids, const Vec2* positions, const Vec2* forwards);

  Status step(Profile& profile);
  Status step() {
    Profile none;
    return step(none);
  }
  std::span<const Event> events() const { return log_.events.span(); }
  std::span<const EventDetail> eventDetails() const { return log_.details.span(); }
  const Fog& fog() const { return fog_; }

  // See UnitQuery::ask.
  const Buffer<uint32_t>* query(const Query& query) { return query_.ask(query); }
  const Buffer<uint32_t>* select(const Query& query, const Selection& selection) {
    return query_.select(query, selection);
  }

  std::span<const uint8_t> userData() const { return userData_.bytes.span(); }
  Status setUserData(std::span<const uint8_t> bytes);

  // All that later ticks depend on. `hash` leaves in `words` what it has summed up.
  Status save(Buffer<uint32_t>& words);
  Status hash(Buffer<uint32_t>& words, uint64_t& hash);
  // Edits the grid too. kBadData for anything but a whole, sound snapshot of a grid of this size.
  Status load(std::span<const uint32_t> words);

 private:
  // world.cpp. The position must be on the grid.
  void put(uint32_t place, Vec2 position);
  void dropPost(uint32_t place);
  void movePost(uint32_t place);
  [[nodiscard]] bool reserveFor(const UnitSpec& spec);
  void setBody(uint32_t place, const UnitSpec& spec);
  CellBox cellsOf(uint32_t place) const { return units_.cellsOf(place, grid_.layout()); }
  // Adds or, with -1, takes away the walls of all these buildings.
  void cover(const Units& units, int32_t change);
  void prepareMapFor(uint32_t place);
  // Needs scratch_ to have room for a word a unit.
  void compact(uint32_t keptBelow);

  // commands.cpp
  bool repeats(const Order& order, const Command& command, std::span<const Vec2> stops) const;
  void give(uint32_t place, Command command, std::span<const Vec2> stops, bool queues);
  bool redirect(uint32_t place, const Command& command);

  // tick.cpp
  [[nodiscard]] bool runPhases(Profile& profile);
  [[nodiscard]] bool beginMotions();
  [[nodiscard]] bool route(const Census& census);
  void reportOrders(const Census& census);
  [[nodiscard]] bool fight(const Census& census, Profile& profile);
  void commit();
  void undo();

  // snapshot/snapshot.cpp
  Status write(Archive& archive);

  Grid& grid_;
  Timeline timeline_;
  Units units_;
  uint32_t count_ = 0;
  uint32_t goneUnseen_ = 0;  // How many that have seen no tick are gone already.

  // What a tick changes in place goes through these. The rest it writes anew.
  UndoLog<Order> orderLog_{units_.orders};
  UndoLog<Body> bodyLog_{units_.bodies};
  UndoLog<Extras> extrasLog_{units_.extras};
  Buffer<Motion> motionsAtStart_;
  Buffer<Effect> nextEffects_;
  Buffer<uint32_t> razed_;  // Buildings that have died in this tick.
  bool hasMoved_ = false;
  bool hasSensed_ = false;
  uint32_t deaths_ = 0;

  Router router_{grid_, units_, orderLog_};
  Eviction eviction_{grid_, router_.map(), units_, orderLog_};
  Movement movement_{grid_, units_, orderLog_, extrasLog_, router_};
  UnitIndex index_;
  Fog fog_{grid_, units_};
  Sensing sensing_{grid_, units_, fog_};
  Blows blows_{units_, index_};
  Flights flights_{grid_, units_, index_};
  UnitQuery query_{grid_, units_, index_};
  UserData userData_;
  MapImage image_{grid_};
  EventLog log_;
  Buffer<Obstacle> obstacles_;
  Buffer<uint32_t> scratch_;
  Buffer<uint64_t> keys_;
};

}  // namespace gs
