#pragma once

#include <array>
#include <optional>

#include "path/flow_field.hpp"
#include "path/search.hpp"
#include "world/census.hpp"

namespace gs {

class Archive;

// Mirrored in web/lib/world/world.ts.
struct RouterSettings {
  uint32_t routeBudget = 65536;  // Steps a tick while some unit has no route yet.
  uint32_t rerouteBudget = 0;    // Steps a tick otherwise. 0 follows the number of units.
  uint32_t fieldBytes = 64 << 20;
};

// The goal or quarry of those that follow a field.
struct FieldPlan {
  int32_t size = 0;  // 0 while not in use.
  Cell anchor;
  uint32_t quarry = kNoUnit;
  bool stale = false;  // The field is still followed until its successor is ready.
};

struct SharedField : FieldPlan {
  bool built() const { return !flow.distance.empty(); }
  FieldPlan& plan() { return *this; }

  FlowField flow;
};

// How near a chaser comes to its quarry's centre: a little inside its range, so that it stays in range.
struct Standoff {
  float wanted;
  float farthest;
};
Standoff standoffOf(const Units& units, uint32_t chaser);

// Finds routes for the units that need them, one search at a time, within a budget of steps for each tick.
class Router {
 public:
  static constexpr uint32_t kMostFields = 64;

  Router(Grid& grid, Units& units, Census& census)
      : grid_(grid), units_(units), census_(census), seenVersion_(grid.version()) {}

  // Whether work() would do nothing unless some unit moves.
  bool idle() const;
  // One tick's work, which is false when out of memory. It changes the units' orders and adds waypoints.
  [[nodiscard]] bool work(uint64_t tick);
  // One of these ends every tick. Undoing the orders is left to the caller.
  void commit();
  void undo();

  void renumber(const uint32_t* moved);

  const SharedField& field(uint32_t number) const { return fields_[number]; }
  // In this tick.
  bool hasRenewed(uint32_t field) const { return (retired_ >> field & 1) != 0; }

  // Once the grid and the units have been transferred.
  void transfer(Archive& archive);

  RouterSettings settings;

 private:
  // What setting up a search, and tracing and smoothing each corner of its path, cost in steps.
  static constexpr uint32_t kStepsToStart = 32;
  static constexpr uint32_t kStepsPerCorner = 16;

  enum class JobKind : uint8_t { kNone, kPath, kField };

  // All that is needed to run a search again up to where it is.
  struct Job {
    JobKind kind = JobKind::kNone;
    bool lineOfSight = false;
    uint32_t subject = 0;  // A unit's place or a field's number.
    int32_t size = 1;
    Cell start;
    Cell anchor;
    float within = -1;
    uint32_t spent = 0;
  };

  // All that work() may change but the fields.
  struct Progress {
    uint64_t seenVersion;
    uint32_t restarts;
    uint32_t lastServed;
    uint32_t fieldInTurn;
    bool unitsTurn;
    Job job;
  };

  Cell anchorOf(Vec2 goal, int32_t size) const;
  uint32_t rerouteSteps() const;
  void noteEdit();
  uint32_t survey();
  void abandonJob();
  void retireFlow(uint32_t number);
  bool hasRoomFor(uint32_t moreFields) const;
  bool isLong(const Job& job) const;
  [[nodiscard]] bool planFields(bool built);
  [[nodiscard]] bool planField(uint32_t number);
  [[nodiscard]] bool retry(const Job& cut);
  [[nodiscard]] bool planUnits(Need need, uint32_t first);
  [[nodiscard]] bool replanUnits();
  [[nodiscard]] bool plan(uint32_t place);
  bool joinField(uint32_t place, int32_t size, Cell anchor);
  [[nodiscard]] bool startJob();
  [[nodiscard]] bool advanceJob(uint32_t& steps);
  [[nodiscard]] bool replayJob();
  [[nodiscard]] bool runJob();
  [[nodiscard]] bool adoptPath(uint32_t place);
  void transferField(Archive& archive, SharedField& field);
  void spend(uint32_t steps) { steps_ -= std::min(steps, steps_); }

  Grid& grid_;
  Units& units_;
  Census& census_;
  uint64_t seenVersion_;
  uint32_t restarts_ = 0;  // How many long searches in a row an edit has cut short.
  // Rounds of stale fields and of stale paths alternate, so that neither starves the other.
  uint32_t lastServed_ = 0;  // An id.
  uint32_t fieldInTurn_ = 0;
  bool unitsTurn_ = false;
  Job job_;
  std::array<SharedField, kMostFields> fields_;

  // For undo(). A field's flow is here only if this tick has replaced or dropped it.
  std::optional<Progress> before_;
  std::array<SharedField, kMostFields> fieldsBefore_;
  uint64_t retired_ = 0;        // A bit for each of those.
  uint32_t retiredBuilt_ = 0;   // How many of them hold memory.
  bool searchIsAhead_ = false;  // Of job_, as an undone tick left it.

  uint32_t steps_ = 0;
  Buffer<Cell> goals_;
  Search search_;
  FlowFieldBuilder builder_{search_.workspace()};
  FlowField nextField_;
};

}  // namespace gs
