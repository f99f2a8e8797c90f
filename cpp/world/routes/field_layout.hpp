#pragma once

#include "world/routes/fast_march.hpp"
#include "world/routes/route_map.hpp"
#include "world/units.hpp"

namespace gs {

// Turns a crowd into the problem that its field is solved from: the tiles near it, their costs and jams, and
// the ways out of them. Those are the paths of a few of its walkers, its guides, so that the field's cost and
// memory follow the crowd and not the map (after Emerson, "Crowd Pathfinding and Steering Using Flow Field
// Tiles", 2013). All that return a bool return false when out of memory.
class FieldLayout {
 public:
  FieldLayout(RouteMap& map, const Units& units) : map_(map), units_(units) {}

  // Chooses the tiles for these walkers, which have one size and mover. There are none if they are too few or
  // too far apart, or would need more than `mostBytes`.
  [[nodiscard]] bool chooseTiles(std::span<const uint32_t> walkers, int64_t mostBytes);
  std::span<const uint32_t> tiles() const { return tiles_.span(); }

  // Picks, from the same walkers, the paths that the field needs, and others to plan if those are not enough.
  [[nodiscard]] bool chooseGuides(std::span<const uint32_t> walkers);
  std::span<const uint32_t> guides() const { return guides_.span(); }

  struct Crowd {
    std::span<const uint32_t> walkers;
    std::span<const uint32_t> kin;     // Those that would be in it, but for their movers.
    std::span<const uint32_t> others;  // The walkers of other crowds.
    const CrowdField* field;           // The one that it follows now, if any.
    Vec2 goal;
    std::optional<float> quarryRadius;  // If the goal is the centre of one.
    CellBox building;                   // If it is that.
  };
  // Null when out of memory.
  std::unique_ptr<FieldProblem> build(const Crowd& crowd);

  // The cost of the work since this was last asked.
  int64_t takeSteps() { return std::exchange(steps_, 0); }

 private:
  struct Tile {
    uint32_t walkers = 0;
    bool chosen = false;
    bool guided = false;
    bool hasLoneGuide = false;
  };

  Cell cellOfWalker(uint32_t place) const;
  Tile& tileAt(Cell tile) { return allTiles_[tile.y * (bounds_.max.x + 1) + tile.x]; }
  template <class Visit>
  void forTilesAround(Cell tile, int32_t reach, const Visit& visit);
  void markGuided(Cell tile);

  Column columnOf(std::span<const uint32_t> walkers, Vec2 goal) const;
  void copyCosts(FieldProblem& problem, const Collider& collider);
  void addJam(FieldProblem& problem, Vec2 centre, float radius, float cost);
  void addJams(FieldProblem& problem, const Crowd& crowd, Vec2 shift);
  void addPassage(FieldProblem& problem, Cell from, std::optional<Cell> to, float cost, Vec2 direction,
                  std::optional<Cell> linkExit = std::nullopt);
  void addGoal(FieldProblem& problem, const Collider& plain, const Collider& obstructed, const Crowd& crowd);
  void addGuide(FieldProblem& problem, const Collider& collider, uint32_t place, bool addsEnd);
  void addExits(FieldProblem& problem, const Collider& collider, Vec2 exit, const Waypoint& corner,
                float costPerCell);
  [[nodiscard]] bool sortPassages(FieldProblem& problem);

  RouteMap& map_;
  const Units& units_;
  CellBox bounds_;         // Of the map's tiles.
  Buffer<Tile> allTiles_;  // Blank but for those in touched_.
  Buffer<uint32_t> touched_;
  Buffer<uint32_t> tiles_;
  Buffer<uint32_t> guides_;
  Buffer<uint64_t> keys_;
  int64_t steps_ = 0;
  bool complete_ = true;
};

}  // namespace gs
