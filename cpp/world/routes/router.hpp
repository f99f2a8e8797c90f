// Phase: routes. Reads the grid and the units' needs, and writes their paths and their crowds' fields.
#pragma once

#include "core/key_table.hpp"
#include "world/routes/field_layout.hpp"
#include "world/routes/path_planner.hpp"
#include "world/undo_log.hpp"

namespace gs {

struct RouterSettings {
  uint32_t routeBudget = 65536;  // Steps a tick for first routes.
  uint32_t rerouteBudget = 0;    // Steps a tick for all else. 0 follows the number of units.
  uint32_t fieldBytes = 64 << 20;
};

inline constexpr uint32_t kMostFields = 64;

// A crowd: the walkers of one size and mover with one goal or quarry.
struct FieldPlan {
  static constexpr int32_t kMoverShift = 48;

  // Whether the two differ at most in their mover.
  bool isKinOf(const FieldPlan& other) const { return (key ^ other.key) << (64 - kMoverShift) == 0; }
  int32_t bodySize() const { return static_cast<int32_t>(key & 127); }
  void await() { stale = awaited = true; }

  uint64_t key = 0;      // 0 while not in use.
  uint64_t dueTick = 0;  // When to look whether its field needs renewing.
  bool stale = false;    // It does.
  bool awaited = false;  // Its walkers wait for the next, and plan no paths meanwhile.
  bool guided = false;   // The guides for the next have been asked for.
};

// How far the router has got. A search or solve that is under way is its question and its steps so far.
struct RouterProgress {
  struct PathJob {
    uint32_t unit = kNoUnit;
    Need need = Need::kNone;
    PathQuestion question;
    int64_t spent = 0;
  };

  std::array<FieldPlan, kMostFields> plans;
  PathJob job;
  uint8_t solving = kNoField;
  int64_t solveSpent = 0;
  // Work that cannot be split may overdraw a budget, and the next ticks have that much less.
  int64_t routeDebt = 0;
  int64_t rerouteDebt = 0;
  bool regionsStale = false;
  // These share the budgets out.
  std::array<uint32_t, 4> lastServedIds{};  // By Need.
  uint32_t jobsStarted = 0;
  uint32_t fieldInTurn = 0;
};

// All of a router that a snapshot holds, but for its map.
struct RouterState : RouterProgress {
  RouterSettings settings;
  std::array<std::unique_ptr<CrowdField>, kMostFields> fields;
  std::unique_ptr<FieldProblem> problem;  // Of the solve under way.
};

// Finds routes for the units that need them, within a budget of steps for each tick. One search for a path
// and one solve of a field may be under way at a time. All that return a bool return false when out of
// memory.
class Router {
 public:
  Router(Grid& grid, Units& units, UndoLog<Order>& orders) : units_(units), orders_(orders), map_(grid) {}

  RouteMap& map() { return map_; }
  const RouteMap& map() const { return map_; }
  // Whether it has seen all edits, which it does not while a search is under way.
  bool isCaughtUp() const { return caughtUp_; }
  const RouterState& state() const { return state_; }
  // An Archive writes and reads by the same calls, so it needs this to be changeable.
  RouterState& stateToSave() { return state_; }
  void adopt(RouterState&& state);

  // These two make a tick's work. The obstacles must last until it is done.
  [[nodiscard]] bool followEdits(std::span<const Obstacle> obstacles);
  [[nodiscard]] bool work(uint64_t tick, double tickRate);
  // One of these ends every tick. The orders have their own log.
  void commit();
  void undo();

  void renumber(const uint32_t* moved);

  // What its crowd's field tells a unit at a point. Nothing if it has none, or that does not serve it.
  std::optional<CrowdField::Sample> sample(uint32_t place, const Collider& collider, const Vec2& at) const {
    const Order& order = units_.orders[place];
    const CrowdField* field = order.field != kNoField ? state_.fields[order.field].get() : nullptr;
    if (field == nullptr) return std::nullopt;
    // A field to where the goal was serves until the walker is about as near to that as the goal is.
    const float drift = lengthSquared(destinationOf(place) - collider.shift() - field->goal);
    if (drift > 2 && 4 * drift > lengthSquared(field->goal - at)) return std::nullopt;
    return field->sample(collider, at);
  }

 private:
  struct Waiting {
    Buffer<uint32_t> places;
    size_t first = 0;
    size_t served = 0;
  };
  struct Tally {
    uint32_t walkers = 0;
    uint8_t field = kNoField;
  };

  Vec2 destinationOf(uint32_t place) const {
    const Order& order = units_.orders[place];
    return order.quarry != kNoUnit ? units_.motions[order.quarry].previous : order.spot;
  }
  [[nodiscard]] bool serve(bool firstRoutes, uint32_t budget, int64_t& debt);
  [[nodiscard]] bool replay();

  // router_edits.cpp
  [[nodiscard]] bool catchUp();
  bool isTouched(uint32_t place, const MapChanges& changes) const;

  // router_crowds.cpp
  uint64_t crowdKeyOf(uint32_t place) const;
  [[nodiscard]] bool survey();
  [[nodiscard]] bool formCrowds(std::array<uint32_t, kMostFields>& sizes);
  void endCrowd(uint8_t number);
  void endSolve();
  void join(uint32_t place, uint8_t field);
  [[nodiscard]] bool renewFields(bool firstRoutes, int64_t& steps);
  [[nodiscard]] bool askForGuides(uint8_t number, int64_t& steps);
  [[nodiscard]] bool startField(uint8_t number, int64_t& steps);
  [[nodiscard]] bool layOut(uint8_t number, int64_t& steps);
  bool isUpToDate(uint8_t number) const;
  uint64_t nextRenewal(uint8_t number) const;
  void replaceField(uint8_t number, std::unique_ptr<CrowdField> field);
  void replaceProblem(std::unique_ptr<FieldProblem> problem);

  // router_paths.cpp
  bool takesField(uint32_t place);
  uint32_t nextWaiting(Need need);
  [[nodiscard]] bool planPaths(bool firstRoutes, int64_t& steps);
  PathQuestion questionOf(uint32_t place) const;
  [[nodiscard]] bool startJob(uint32_t place, int64_t& steps);
  [[nodiscard]] bool runJob(int64_t& steps);
  [[nodiscard]] bool adoptPath(int64_t& steps);
  [[nodiscard]] bool shareVerdict(int64_t& steps);

  Units& units_;
  UndoLog<Order>& orders_;
  RouteMap map_;
  RouterState state_;

  // For undo(): the progress as the tick found it, and the fields and problem that it has replaced.
  std::optional<RouterProgress> before_;
  std::array<std::unique_ptr<CrowdField>, kMostFields> fieldsBefore_;
  uint64_t replacedFields_ = 0;
  std::optional<std::unique_ptr<FieldProblem>> problemBefore_;
  bool needsReplay_ = false;

  // Working space.
  uint64_t tick_ = 0;
  double tickRate_ = 1;
  uint64_t renewalTicks_ = 1;
  std::span<const Obstacle> obstacles_;
  bool caughtUp_ = false;
  std::array<Waiting, 4> waiting_;  // By Need.
  Buffer<uint32_t> members_;        // A place, above the number of its field.
  Buffer<uint32_t> newcomers_;
  Buffer<uint32_t> walkers_;
  Buffer<uint32_t> kin_;
  Buffer<uint32_t> others_;
  KeyTable<Tally> tallies_;
  FieldLayout layout_{map_, units_};
  std::unique_ptr<PathPlanner> planner_;
  std::unique_ptr<FastMarch> march_;
};

}  // namespace gs
