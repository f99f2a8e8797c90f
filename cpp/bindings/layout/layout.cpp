// All that TypeScript knows of the engine's memory. The build runs this to write layout.js and layout.d.ts.
#include "bindings/layout/printer.hpp"
#include "bindings/records.hpp"
#include "grid/sight.hpp"
#include "path/flow_field.hpp"
#include "path/movement_range.hpp"
#include "path/route_finder.hpp"

namespace gs::layout {
namespace {

using namespace bindings;

// TypeScript takes a point's parts to be consecutive words.
static_assert(offsetof(Cell, y) == 4 && sizeof(Cell) == 8 && offsetof(Vec2, y) == 4 && sizeof(Vec2) == 8);
static_assert(offsetof(Vec3, y) == 4 && offsetof(Vec3, z) == 8);

void printGrid() {
  ENUM(Opacity);
  RECORD(GridView, width, height, firstCost, stride, topology);
  ENUM(Plane);
  RECORD(Edge, from, to, stopsForth, stopsBack, opaque);
  CONSTANT(MAX_HEIGHT, kMaxHeight);
  RECORD(RayHit, x, y, distance, cell, normal);
  RECORD(Link, from, to, cost);
}

void printPaths() {
  using Exit = FlowField::Exit;
  ENUM(Diagonals);
  ENUM(Algorithm);
  ENUM(Heuristic);
  ENUM(Metric);
  ENUM(PathStatus);
  ENUM(PathReason);
  RECORD(StagedRequest, start, avoidCount, noStopCount, endsMoveCount, goalCount, mover, diagonals, size,
         algorithm, heuristic, metric, lineOfSight, partial, anyAngle, weight, within, diagonalCost,
         turnCost);
  RECORD(Spot, x, y);
  RECORD(RouteRequest, from, to, radius, mover, partial);
  RECORD(PathAnswer, cost, status, reason, goalIndex, cells, cellCount, links, linkCount);
  RECORD(CellsAnswer, count, cells, costs, trail, trailCount);
  RECORD(FieldAnswer, distance, direction, exits, exitCount);
  RECORD(SearchAnswer, steps, path, latest);
  RECORD(Exit, from, to);
  CONSTANT(STAY, FlowField::kStay);
  CONSTANT(BY_LINK, FlowField::kByLink);
  CONSTANT(TRAIL_BY_LINK, MovementRange::kByLink);
  CONSTANT(SIDE_BITS, kSideBits);
  CONSTANT(LARGEST_ROUTE_RADIUS, RouteFinder::kLargestRadius);
}

void printCombat() {
  ENUM(ShapeKind);
  ENUM(Zone);
  RECORD(ShapeSpec, kind, reach, warnReach, minRadius, spread);
  RECORD(Pose, position, forward);
  RECORD(Pose3D, position, forward, right);
  RECORD(ZoneQuestion, shape, attacker, target, radius, halfHeight);
  RECORD(Poses3D, positions, forwards, rights);
  RECORD(Attackers, count, positions, forwards, teams, keepTeams, excluded, shapeIndices, poses, halfHeights);
  RECORD(Batch, attackers, shapes, shapeCount, offsets, targets, warnings);
  RECORD(LoneAttacker, shape, halfHeight, pose, teams, excluded);
}

void printAnalysis() {
  ENUM(TaskKind);
  ENUM(Facing);
  RECORD(Task, number, exposure, kind, diagonals, mover, size, count, goalCount, items, cells, damage);
  RECORD(Threat, shape, pose, damageRate, needsSight, facing);
  RECORD(Leg, from, to, isLink);
  RECORD(Exposure, length, seconds, underFire, damage);
}

void printWorld() {
  ENUM(Priority);
  ENUM(Layers);
  ENUM(OrderKind);
  ENUM(Formation);
  ENUM(Phase);
  ENUM(Activity);
  ENUM(EventType);
  RECORD(WeaponSpec, damage, cooldown, shape, priority, layers, teams, maxTracked, releaseMargin, turnRate,
         sweep, hasTeams, lineOfSight, area, hasOptions);
  ENUM(RangeFrom);
  RECORD(UnitOptions, maxHealth, tag, category, visionRadius, width, height);
  static_assert(offsetof(WeaponOptions, damageAgainst) == 0);
  RECORD(WeaponOptions, retarget, rangeFrom, needsVision, heal, projectileSpeed, homing, splashRadius,
         falloff, effectSeconds, effectSpeed, damagePerSecond, lobbed);
  RECORD(UnitSpec, health, position, forward, radius, speed, mass, acceleration, teamBit, mover, flying,
         armed, weapon, options, weaponOptions);
  RECORD(UnitRecord, spec, target, activity, wayLeft, velocity, saturated);
  RECORD(OrderSpec, kind, formation, loops, partial, queues, within, leash, quarryId);
  RECORD(StagedOrder, spec, idCount, stopCount);
  RECORD(CellLayout, width, height);
  RECORD(Event, type, unit, target);
  RECORD(EventDetail, tag, amount, position, by);
  RECORD(TickAnswer, events, count, details);
  RECORD(WorldSummary, tickRate, tick, count, lastId, projectiles);
  RECORD(SnapshotHeader, magic, version, words, checksumLow, checksumHigh);
  COLUMNS(UnitRow, id, target, xy, forward, velocity, radius, health, maxHealth, tag, footprint, team,
          activity, flying);
  COLUMNS(ProjectileRow, id, unit, target, xy, velocity, team);
  CONSTANT(NOT_GIVEN, kNotGiven);
  CONSTANT(CATEGORIES, kCategories);
  CONSTANT(LARGEST_FOOTPRINT, kLargestFootprint);
  CONSTANT(LARGEST_VISION, kLargestVision);
  CONSTANT(LARGEST_BOOST, kLargestBoost);
  CONSTANT(TRACKS_ALL, WeaponSpec::kTracksAll);
  CONSTANT(MOST_USER_BYTES, UserData::kMostBytes);
  CONSTANT(NEVER_ATTACKS, WeaponSpec::kNeverAttacks);
  CONSTANT(SHORTEST_COOLDOWN, WeaponSpec::kShortestCooldown);
  CONSTANT(DEFAULT_MAX_TRACKED, WeaponSpec{}.maxTracked);
  CONSTANT(SLOWEST_TICK_RATE, World::kSlowestTickRate);
  CONSTANT(FASTEST_TICK_RATE, World::kFastestTickRate);
  CONSTANT(DEFAULT_ROUTE_BUDGET, RouterSettings{}.routeBudget);
  CONSTANT(DEFAULT_FIELD_BYTES, RouterSettings{}.fieldBytes);
  CONSTANT(MOST_QUEUED, kMostQueued);
  CONSTANT(SNAPSHOT_MAGIC, kSnapshotMagic);
  CONSTANT(SNAPSHOT_VERSION, kSnapshotVersion);
}

void printAll() {
  std::puts("// Generated from cpp/bindings/layout/layout.cpp.");
  ENUM(Status);
  RECORD(ListAnswer, data, count);
  printGrid();
  printPaths();
  printCombat();
  printAnalysis();
  printWorld();
}

}  // namespace
}  // namespace gs::layout

int main(int count, char** arguments) {
  gs::layout::declarations = count > 1 && std::string_view(arguments[1]) == "declarations";
  gs::layout::printAll();
}
