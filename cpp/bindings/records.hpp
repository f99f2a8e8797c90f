// The records that exist only to cross the boundary. layout/layout.cpp says which TypeScript is told of.
#pragma once

#include "analysis/exposure.hpp"
#include "bindings/transfer.hpp"
#include "combat/target_index.hpp"
#include "combat/zone.hpp"
#include "path/request.hpp"
#include "world/snapshot/snapshot.hpp"

namespace gs::bindings {

// Where a call leaves an array for TypeScript to copy.
struct ListAnswer {
  const void* data;
  uint32_t count;
};

// The costs stay where they are for the life of the grid.
struct GridView {
  int32_t width;
  int32_t height;
  const float* firstCost;
  int32_t stride;
  Topology topology;
};

// The avoided cells, the noStop cells, the endsMove cells and the goals follow it.
struct StagedRequest {
  Cell start;
  uint32_t avoidCount;
  uint32_t noStopCount;
  uint32_t endsMoveCount;
  uint32_t goalCount;
  uint32_t mover;
  Diagonals diagonals;
  int32_t size;
  Algorithm algorithm;
  Heuristic heuristic;
  Metric metric;
  bool lineOfSight;
  bool partial;
  bool anyAngle;
  double weight;
  double within;
  double diagonalCost;
  double turnCost;
};

struct PathAnswer {
  double cost;
  PathStatus status;
  PathReason reason;
  int32_t goalIndex;
  const void* cells;  // Those of a route are Spots.
  uint32_t cellCount;
  const uint32_t* links;
  uint32_t linkCount;
};

// A range has one float a cell, and a search two doubles: g and h. Only a range has a trail.
struct CellsAnswer {
  uint32_t count;
  const Cell* cells;
  const void* costs;
  const uint32_t* trail = nullptr;
  uint32_t trailCount = 0;
};

struct FieldAnswer {
  const float* distance;
  const uint8_t* direction;
  const void* exits;
  uint32_t exitCount;
};

struct SearchAnswer {
  uint32_t steps;
  Address path;  // 0 until it has finished.
  Cell latest;
};

struct ZoneQuestion {
  ShapeSpec shape;
  Pose3D attacker;
  Vec3 target;
  float radius;
  float halfHeight;
};

// The engine writes the last three.
struct Batch {
  Attackers attackers;
  const ShapeSpec* shapes;
  uint32_t shapeCount;
  const uint32_t* offsets;
  const Hit* targets;
  const uint8_t* warnings;
};

// What the batch of a single attacker points to.
struct LoneAttacker {
  ShapeSpec shape;
  float halfHeight;
  Pose3D pose;  // In two dimensions, each z is unused.
  uint32_t teams;
  uint32_t excluded;
};

enum class TaskKind : int32_t { kCoverage, kExposure, kThreatCosts, kBlocking, kUnreachable, kFitting };

struct Task {
  double number;      // a radius or a weight
  Exposure exposure;  // written by the engine
  TaskKind kind;
  Diagonals diagonals;
  uint32_t mover;
  int32_t size;  // of a mover, or the first row of coverage
  uint32_t count;
  uint32_t goalCount;
  Address items;  // threats, legs, or starts followed by goals
  Address cells;  // marks, or counts of attackers
  Address damage;
};

struct WorldSummary {
  double tickRate;
  double tick;
  double count;
  double lastId;
  double projectiles;
};

struct UnitRecord {
  UnitSpec spec;
  uint32_t target;
  Activity activity;
  float wayLeft;
  Vec2 velocity;
  bool saturated;
};

struct TickAnswer {
  const Event* events;
  uint32_t count;
  const EventDetail* details;
};

// The ids and then the stops follow it.
struct StagedOrder {
  OrderSpec spec;
  uint32_t idCount;
  uint32_t stopCount;
};

// One unit of `world.units()`. Each field becomes a column of that name, which starts at the field's offset
// times the number of rows.
struct UnitRow {
  uint32_t id;
  uint32_t target;
  Vec2 xy;
  Vec2 forward;
  Vec2 velocity;
  float radius;
  float health;
  float maxHealth;
  uint32_t tag;
  Vec2 footprint;
  int8_t team;
  Activity activity;
  bool flying;
};

// The same for `world.projectiles()`.
struct ProjectileRow {
  uint32_t id;
  uint32_t unit;
  uint32_t target;
  Vec2 xy;
  Vec2 velocity;
  int8_t team;
};

// Keeps a record until the next one of its type, and returns its address.
template <class Record>
Address answer(const Record& record) {
  static Record kept;
  kept = record;
  return addressOf(&kept);
}

template <class T>
Address answerList(std::span<T> items) {
  return answer(ListAnswer{items.data(), static_cast<uint32_t>(items.size())});
}

}  // namespace gs::bindings
