#include "world/fight/flights.hpp"

#include "grid/sight.hpp"

namespace gs {
namespace {

// Cells that a body is widened by. A shot at a point then hits it, and one at a building hits before its
// wall.
constexpr double kSkin = 1e-4;
// The part of a step that covers the rounding of a flight of a whole number of ticks.
constexpr double kLastStep = 1 + 1e-6;
// Meetings this close, as parts of a move, differ only by rounding. The lower id is then hit.
constexpr double kTie = 1e-9;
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

// A plain copy of this size would be a call out of WebAssembly.
void copy(const Projectile& from, Projectile& to) {
#pragma GCC unroll 16
  for (size_t first = 0; first < sizeof from; first += 16) {
    const size_t at = std::min(first, sizeof from - 16);
    simd::store(reinterpret_cast<char*>(&to) + at,
                simd::load<simd::U32x4>(reinterpret_cast<const char*>(&from) + at));
  }
}

}  // namespace

void readWeapon(const Units& units, double tickRate, Projectile& projectile) {
  const WeaponOptions& options = units.optionsOf(projectile.shot.weapon);
  projectile.step = options.projectileSpeed / tickRate;
  projectile.filter = filterOf(projectile.shot.teamBit, units.weapons[projectile.shot.weapon]);
  projectile.trajectory = options.homing > 0   ? Trajectory::kHoming
                          : options.lobbed > 0 ? Trajectory::kLobbed
                                               : Trajectory::kStraight;
}

bool Flights::launch(uint32_t place, uint32_t target, double tickRate) {
  if (!next_.reserveMore(1)) return false;
  const Motion& motion = units_.motions[place];
  next_.pushReserved({.shot = shotOf(units_.bodies[place]),
                      .id = ++lastId_,
                      .targetId = units_.bodies[target].id,
                      .target = target,
                      .position = motion.position,
                      .previous = motion.previous,
                      .aim = units_.motions[target].position,
                      .origin = motion.position,
                      .shooterCells = units_.cellsOf(place, grid_.layout()),
                      .targetCells = units_.cellsOf(target, grid_.layout())});
  readWeapon(units_, tickRate, next_.back());
  return true;
}

// For a homing or a lobbed one. Returns whether it is still in flight.
bool Flights::flyOver(Projectile& projectile, Blows& blows) const {
  const double step = projectile.step + projectile.owed;
  const uint32_t target = projectile.target;
  const bool isThere = target != kNoUnit && !units_.bodies[target].gone && units_.bodies[target].health > 0;
  const bool homes = isThere && projectile.trajectory == Trajectory::kHoming;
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
  projectile.owed = std::clamp(step - length(projectile.position - projectile.previous), -1.0, 1.0);
  return true;
}

// Asks for the bodies near the stretch that a straight projectile is to fly.
bool Flights::lookAhead(uint32_t number, bool isMapChanged) {
  const Projectile& projectile = units_.projectiles[number];
  const double clearTo = isMapChanged || projectile.clearTo < 0
                             ? shareInSight({grid_, projectile.shooterCells, projectile.targetCells},
                                            projectile.origin, projectile.aim, projectile.flown)
                             : projectile.clearTo;
  const double way = simd::max(length(projectile.aim - projectile.origin), static_cast<float>(kSkin));
  const double perTick = projectile.step / way;
  const double end = projectile.flown + perTick * kLastStep >= clearTo ? clearTo : projectile.flown + perTick;
  stretches_[number] = {perTick, end, clearTo, kNoUnit};
  // A whole step gives those of one speed the same circle. The margin is for the rounding of the middle.
  const Shape& circle =
      index_.circleOver(static_cast<float>(perTick < 1 ? projectile.step : way) * 0.501F + 1.0F / 256);
  const Vec2 middle = rounded(between(projectile.origin, projectile.aim, (projectile.flown + end) / 2));
  return index_.ask(number, {&circle, {middle}, projectile.filter}, *this);
}

bool Flights::found(uint32_t number, Hit* first, uint32_t hitCount) {
  if (hitCount == 0) return true;
  const Projectile& projectile = units_.projectiles[number];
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
    if (when <= soonest + (other < stretch.victim ? kTie : -kTie) && body.health > 0 &&
        mayTarget(units_, projectile.shot, other)) {
      soonest = when;
      stretch.victim = other;
    }
  }
  return true;
}

bool Flights::fly(Blows& blows) {
  lastId_ = units_.lastProjectileId;
  nextSeen_ = grid_.journal().stamp();
  const uint32_t count = units_.projectiles.size();
  next_.clear();
  if (count == 0) return true;
  if (!next_.reserveMore(count) || !stretches_.reserve(next_.capacity())) return false;
  stretches_.resizeReserved(count);
  bool anyStraight = false;
  for (uint32_t number = 0; number < count; ++number) {
    if (units_.projectiles[number].trajectory != Trajectory::kStraight) continue;
    if ((!std::exchange(anyStraight, true) && !blows.indexUnits()) || !lookAhead(number, seen_ != nextSeen_))
      return false;
  }
  if (anyStraight && !index_.finish(*this)) return false;

  Projectile* next = next_.data();
  for (uint32_t number = 0; number < count; ++number) {
    Projectile& projectile = *next;
    copy(units_.projectiles[number], projectile);
    projectile.previous = projectile.position;
    if (projectile.trajectory != Trajectory::kStraight) {
      next += flyOver(projectile, blows);
      continue;
    }
    const Stretch& stretch = stretches_[number];
    projectile.flown = stretch.end;
    projectile.clearTo = stretch.clearTo;
    projectile.position = rounded(between(projectile.origin, projectile.aim, stretch.end));
    if (stretch.victim == kNoUnit && stretch.end != stretch.clearTo) {
      ++next;
    } else {
      blows.addImpact(projectile.shot, stretch.victim,
                      stretch.victim != kNoUnit ? projectile.origin : projectile.position);
    }
  }
  next_.resizeReserved(next - next_.data());
  return true;
}

void Flights::commit() {
  std::swap(units_.projectiles, next_);
  units_.lastProjectileId = lastId_;
  seen_ = nextSeen_;
}

}  // namespace gs
