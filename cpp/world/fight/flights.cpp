#include "world/fight/flights.hpp"

#include "grid/sight.hpp"

namespace gs {
namespace {

// Cells that a body is widened by. A shot at a point then hits it, and one at a building hits before its
// wall.
constexpr double kSkin = 1e-4;
// The part of a step that covers the rounding of a flight of a whole number of ticks.
constexpr double kLastStep = 1 + 1e-6;
constexpr double kNever = 2;

struct Point {
  double x;
  double y;
};

Point between(Vec2 from, Vec2 to, double share) {
  return {from.x + (double{to.x} - from.x) * share, from.y + (double{to.y} - from.y) * share};
}
Vec2 rounded(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

// These give the part of a move, from 0, at which a point first touches a body at the origin, or kNever.
double meetDisc(Point from, Point move, double radius) {
  const double outside = from.x * from.x + from.y * from.y - radius * radius;
  if (outside <= 0) return 0;
  const double closing = -(from.x * move.x + from.y * move.y);
  const double aside = from.x * move.y - from.y * move.x;
  const double room = radius * radius * (move.x * move.x + move.y * move.y) - aside * aside;
  return closing > 0 && room >= 0 ? outside / (closing + std::sqrt(room)) : kNever;
}

double meetBox(Point from, Point move, const Box& box) {
  double enters = 0;
  double leaves = kNever;
  const auto clip = [&](double start, double step, double low, double high) {
    if (step == 0) {
      if (start < low || start > high) enters = kNever;
      return;
    }
    enters = std::max(enters, ((step > 0 ? low : high) - start) / step);
    leaves = std::min(leaves, ((step > 0 ? high : low) - start) / step);
  };
  clip(from.x, move.x, box.min.x - kSkin, box.max.x + kSkin);
  clip(from.y, move.y, box.min.y - kSkin, box.max.y + kSkin);
  return enters <= leaves ? enters : kNever;
}

}  // namespace

bool Flights::launch(uint32_t place, uint32_t target) {
  const Motion& motion = units_.motions[place];
  return next_.push({.shot = shotOf(units_.bodies[place]),
                     .id = ++lastId_,
                     .targetId = units_.bodies[target].id,
                     .target = target,
                     .position = motion.position,
                     .previous = motion.previous,
                     .aim = units_.motions[target].position,
                     .origin = motion.position,
                     .shooterCells = units_.cellsOf(place, grid_.layout()),
                     .targetCells = units_.cellsOf(target, grid_.layout())});
}

// For a homing or a lobbed one. Returns whether it is still in flight.
bool Flights::flyOver(Projectile& projectile, double step, bool homes, Blows& blows) const {
  const uint32_t target = projectile.target;
  const bool isThere = target != kNoUnit && !units_.bodies[target].gone && units_.bodies[target].health > 0;
  homes &= isThere;
  if (homes) projectile.aim = units_.motions[target].position;
  const Vec2 to = homes ? units_.boxOf(target).nearestTo(projectile.position) : projectile.aim;
  const float distance = length(to - projectile.position);
  if (distance - (homes ? units_.bodies[target].radius : 0) <= step + kSkin) {
    const bool hits = isThere && gapTo(units_, projectile.aim, target) <= kSkin &&
                      mayTarget(units_, projectile.shot, target);
    blows.addImpact(projectile.shot, hits ? target : kNoUnit, hits ? projectile.origin : projectile.aim);
    return false;
  }
  projectile.position = rounded(between(projectile.position, to, step / distance));
  return true;
}

// Asks for the bodies near the stretch that a straight projectile is to fly.
bool Flights::lookAhead(uint32_t number, double step, bool isMapChanged) {
  Projectile& projectile = next_[number];
  if (isMapChanged || projectile.clearTo < 0) {
    projectile.clearTo = shareInSight({grid_, projectile.shooterCells, projectile.targetCells},
                                      projectile.origin, projectile.aim, projectile.flown);
  }
  const double way = std::max<double>(length(projectile.aim - projectile.origin), kSkin);
  const double perTick = step / way;
  const bool ends = projectile.flown + perTick * kLastStep >= projectile.clearTo;
  const double end = ends ? projectile.clearTo : projectile.flown + perTick;
  stretches_[number] = {perTick, end, kNoUnit};
  // The margin is for the rounding of the middle.
  const Shape& circle =
      index_.circleOver(static_cast<float>((end - projectile.flown) * way / 2) + 1.0F / 256);
  const Vec2 middle = rounded(between(projectile.origin, projectile.aim, (projectile.flown + end) / 2));
  const Shot& shot = projectile.shot;
  return index_.ask(number, {&circle, {middle}, filterOf(shot.teamBit, units_.weapons[shot.weapon])}, *this);
}

bool Flights::found(uint32_t number, Hit* first, uint32_t hitCount) {
  if (hitCount == 0) return true;
  const Projectile& projectile = next_[number];
  Stretch& stretch = stretches_[number];
  const Point from = between(projectile.origin, projectile.aim, projectile.flown);
  const Point to = between(projectile.origin, projectile.aim, stretch.end);
  const double partOfTick = std::min((stretch.end - projectile.flown) / stretch.perTick, 1.0);
  double soonest = 1;
  for (const Hit hit : std::span(first, hitCount)) {
    const uint32_t other = indexOf(hit);
    const Body& body = units_.bodies[other];
    const Motion& motion = units_.motions[other];
    const Point theirs = between(motion.previous, motion.position, partOfTick);
    const Point offset{from.x - motion.previous.x, from.y - motion.previous.y};
    const double when =
        body.isBuilding
            ? meetBox(from, {to.x - from.x, to.y - from.y}, units_.boxOf(other))
            : meetDisc(offset, {to.x - theirs.x - offset.x, to.y - theirs.y - offset.y}, body.radius + kSkin);
    if ((when < soonest || (when == soonest && other < stretch.victim)) && body.health > 0 &&
        mayTarget(units_, projectile.shot, other)) {
      soonest = when;
      stretch.victim = other;
    }
  }
  return true;
}

bool Flights::fly(double tickRate, Blows& blows) {
  lastId_ = units_.lastProjectileId;
  nextSeen_ = grid_.journal().stamp();
  const uint32_t count = units_.projectiles.size();
  next_.clear();
  if (count == 0) return true;
  if (!next_.reserveMore(count) || !next_.copyFrom(units_.projectiles.span()) ||
      !stretches_.reserve(next_.capacity()))
    return false;
  stretches_.resizeReserved(count);
  bool anyStraight = false;
  for (uint32_t number = 0; number < count; ++number) {
    const WeaponOptions& options = units_.optionsOf(next_[number].shot.weapon);
    if (!options.fliesStraight()) continue;
    anyStraight = true;
    if (!blows.indexUnits() || !lookAhead(number, options.projectileSpeed / tickRate, seen_ != nextSeen_))
      return false;
  }
  if (anyStraight && !index_.finish(*this)) return false;

  uint32_t kept = 0;
  for (uint32_t number = 0; number < count; ++number) {
    Projectile& projectile = next_[number];
    const WeaponOptions& options = units_.optionsOf(projectile.shot.weapon);
    projectile.previous = projectile.position;
    if (!options.fliesStraight()) {
      if (!flyOver(projectile, options.projectileSpeed / tickRate, options.homing > 0, blows)) continue;
    } else {
      const Stretch& stretch = stretches_[number];
      projectile.flown = stretch.end;
      projectile.position = rounded(between(projectile.origin, projectile.aim, stretch.end));
      if (stretch.victim != kNoUnit || stretch.end == projectile.clearTo) {
        blows.addImpact(projectile.shot, stretch.victim,
                        stretch.victim != kNoUnit ? projectile.origin : projectile.position);
        continue;
      }
    }
    if (kept != number) next_[kept] = projectile;
    ++kept;
  }
  next_.resizeReserved(kept);
  return true;
}

void Flights::commit() {
  std::swap(units_.projectiles, next_);
  units_.lastProjectileId = lastId_;
  seen_ = nextSeen_;
}

}  // namespace gs
