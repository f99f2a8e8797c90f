#include "world/fight/targeting.hpp"

#include "grid/sight.hpp"

namespace gs {
namespace {

// How far the farthest point of a box is from another. It is negative if all of it is inside.
double overhangOf(const Box& box, const Box& from) {
  const double x = std::max(double{from.min.x} - box.min.x, double{box.max.x} - from.max.x);
  const double y = std::max(double{from.min.y} - box.min.y, double{box.max.y} - from.max.y);
  return x > 0 && y > 0 ? std::sqrt(x * x + y * y) : std::max(x, y);
}

}  // namespace

bool mayTarget(const Units& units, const Shot& shot, uint32_t other) {
  const Weapon& weapon = units.weapons[shot.weapon];
  const Body& theirs = units.bodies[other];
  return !theirs.gone && theirs.id != shot.shooterId &&
         filterOf(shot.teamBit, weapon).passes(theirs.teamBit, flagsOf(theirs)) &&
         (weapon.ignoredCategories == 0 || (weapon.ignoredCategories >> categoryOf(units, other) & 1) == 0) &&
         (!weapon.heals || (theirs.health > 0 && theirs.health < units.maxHealthOf(other)));
}

Zone zoneOfBody(const Units& units, const Shape& shape, const Pose& pose, uint32_t other, float margin) {
  const Body& theirs = units.bodies[other];
  return theirs.isBuilding ? zoneOfBox(shape, pose, units.boxOf(other), margin)
                           : zoneOf(shape, pose, units.motions[other].position, theirs.radius + margin);
}

Zone zoneFor(const Units& units, uint32_t place, uint32_t other, float margin) {
  const Shape& shape = units.weaponOf(place).shape;
  const Pose pose{units.motions[place].position, units.motions[place].forward};
  if (!reachesFromWalls(units, place)) return zoneOfBody(units, shape, pose, other, margin);
  const Box own = units.boxOf(place);
  if (shape.kind == ShapeKind::kCircle) {
    if (shape.minRadius > 0 &&
        overhangOf(units.boxOf(other), own) + units.bodies[other].radius + margin < shape.minRadius)
      return Zone::kOutside;
    return zoneOfBody(units, shape, {own.nearestTo(units.motions[other].position)}, other, margin);
  }
  const Vec2 way = normalized(pose.forward);
  const Vec2 room =
      Vec2{way.x < 0 ? own.min.x : own.max.x, way.y < 0 ? own.min.y : own.max.y} - pose.position;
  Shape grown = shape;
  grow(grown, std::min(way.x != 0 ? room.x / way.x : kEndless, way.y != 0 ? room.y / way.y : kEndless));
  return zoneOfBody(units, grown, pose, other, margin);
}

double gapTo(const Units& units, Vec2 point, uint32_t other) {
  const Vec2 nearest = units.boxOf(other).nearestTo(point);
  const double x = double{nearest.x} - point.x;
  const double y = double{nearest.y} - point.y;
  return std::sqrt(x * x + y * y) - units.bodies[other].radius;
}

bool sees(const Grid& grid, Vec2 from, Vec2 to, const CellBox& fromCells, const CellBox& toCells) {
  return hasLineOfSight({grid, fromCells, toCells}, FinePoint::at(from.x, from.y), FinePoint::at(to.x, to.y));
}

bool sees(const Grid& grid, const Units& units, uint32_t place, uint32_t other) {
  return sees(grid, units.motions[place].position, units.motions[other].position,
              units.cellsOf(place, grid.layout()), units.cellsOf(other, grid.layout()));
}

double scoreOf(const Units& units, Priority priority, Vec2 from, uint32_t other) {
  if (priority == Priority::kNearest) return lengthSquared(from - units.motions[other].position);
  const double value = priority <= Priority::kStrongest ? units.bodies[other].health : units.wayLeft(other);
  return priority == Priority::kStrongest || priority == Priority::kLast ? -value : value;
}

}  // namespace gs
