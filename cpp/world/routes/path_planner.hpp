#pragma once

#include "path/jump_search.hpp"
#include "world/collider.hpp"
#include "world/order.hpp"
#include "world/routes/route_map.hpp"

namespace gs {

// Where one body wants to go. Its points are centres of bodies.
struct PathQuestion {
  // Whether both may end at the same places, by the map without its obstacles.
  bool hasSameEnd(const PathQuestion& other) const {
    return goal == other.goal && radius == other.radius && mover == other.mover && nearest == other.nearest &&
           farthest == other.farthest && needsSight == other.needsSight && partial == other.partial &&
           building == other.building;
  }

  Vec2 start;
  Vec2 goal;
  float radius = 0;
  uint32_t mover = 0;
  // The path may end at any distance from the goal between these. With both 0, it ends on the goal.
  float nearest = 0;
  float farthest = 0;
  bool needsSight = false;
  bool partial = false;
  CellBox building = kNoCells;  // If the goal is in one. Those distances are then to its outline.
};

struct PlannedPath {
  bool found = false;
  bool diverted = false;  // The goal itself is out of reach.
  bool hindered = false;  // Obstacles close every way, so the path ignores them.
  Vec2 end;
  Buffer<Waypoint> waypoints;
};

// Answers one question at a time, in instalments. The answer, and the steps that each instalment costs,
// depend only on the question and the map, which must not change meanwhile.
class PathPlanner final : public HeapObject, EndTest {
 public:
  explicit PathPlanner(RouteMap& map) : map_(map) {}

  // The body must fit where it starts.
  void start(const PathQuestion& question);
  // Goes on while `steps` is above zero, and takes off what that cost. False when out of memory.
  [[nodiscard]] bool advance(int64_t& steps);
  bool finished() const { return stage_ == Stage::kFinished; }
  const PlannedPath& answer() const { return answer_; }

 private:
  enum class Stage : uint8_t { kBegin, kFindRange, kFindNearest, kJump, kAStar, kFinished };

  // Each of these does a piece of work that cannot be split.
  [[nodiscard]] bool begin();
  [[nodiscard]] bool scanForRange();
  [[nodiscard]] bool scanForNearest();
  [[nodiscard]] bool search();
  [[nodiscard]] bool finish();

  [[nodiscard]] bool planOn(Ground& ground, Cell from);
  [[nodiscard]] bool tryAroundObstacles();
  [[nodiscard]] bool headFor(Cell end);
  [[nodiscard]] bool startSearch(Cell end, bool ranged);
  bool reaches(Cell cell);
  bool accepts(Cell cell) override { return spotInRange(cell).has_value(); }
  std::optional<Vec2> spotInRange(Cell cell);
  Ground& plain() const { return map_.plain(question_.mover); }
  Collider colliderOn(Ground& ground) const;

  RouteMap& map_;
  PathQuestion question_;
  PlannedPath answer_;
  Stage stage_ = Stage::kFinished;
  int64_t steps_ = 0;
  bool complete_ = true;

  // In the coordinates of the body's Collider.
  Vec2 start_;
  Vec2 goal_;
  Cell goalCell_;
  std::optional<Vec2> end_;  // Unless the search is to find it.

  Ground* ground_ = nullptr;  // The one of the map's two that is being searched.
  Walkable* layer_ = nullptr;
  Cell from_;
  const Regions* regions_ = nullptr;
  bool followedExits_ = false;
  int32_t ring_ = 0;
  std::optional<Cell> nearest_;

  Reach reach_;
  Destination destination_;
  Workspace workspace_;
  AStar aStar_{workspace_};
  JumpSearch jumpSearch_;
  ScanMemory scanMemory_;
  Path path_;
  Buffer<double> costsSoFar_;
};

}  // namespace gs
