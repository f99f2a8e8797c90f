// The durable sections that only some worlds have. docs/snapshots.md defines them.
#include "world/collider.hpp"
#include "world/fight/effects.hpp"
#include "world/fight/flights.hpp"
#include "world/snapshot/contents.hpp"

namespace gs {
namespace {

// A count, and then what `transfer` makes of each.
template <class T, class Transfer>
void transferEach(Archive& archive, Buffer<T>& items, size_t leastWords, const Transfer& transfer) {
  const uint32_t count = archive.count(items.size(), leastWords);
  if (archive.reading()) archive.allocate(items.assign(count, {}));
  for (uint32_t at = 0; at < count && archive.ok(); ++at) transfer(items[at]);
}

void transferProjectile(Archive& archive, const Grid& grid, const Timeline& timeline, Units& units,
                        Projectile& projectile) {
  Shot& shot = projectile.shot;
  // One number serves for either, and its weapon, which comes later, tells which.
  double progress = projectile.trajectory == Trajectory::kStraight ? projectile.flown : projectile.owed;
  archive(projectile.id, shot.shooterId, shot.teamBit, projectile.targetId, projectile.target,
          projectile.position, projectile.previous, projectile.aim, projectile.origin, progress);
  for (CellBox* box : {&projectile.shooterCells, &projectile.targetCells}) {
    archive(box->min, box->max);
    archive.require(isBoxOf(grid, *box));
  }
  WeaponSpec weapon = archive.reading() ? WeaponSpec{} : units.weapons[shot.weapon].spec;
  WeaponOptions options = archive.reading() ? WeaponOptions{} : units.optionsOf(shot.weapon);
  if (!transferWeaponSpec(archive, units, weapon, options)) return;
  shot.weapon = units.share(weapon, options, 0, timeline.tickRate);
  readWeapon(units, timeline.tickRate, projectile);
  const bool isStraight = projectile.trajectory == Trajectory::kStraight;
  (isStraight ? projectile.flown : projectile.owed) = progress;
  // Rounding may take one onto the grid's far rim.
  for (const Vec2 point : {projectile.position, projectile.previous})
    archive.require(length(point) <= 2 * kMaxSide);
  archive.require(isGiven(options.projectileSpeed) && std::popcount(shot.teamBit) <= 1 &&
                  shot.shooterId > 0 && isUnitOrNone(projectile.target, units.places()) &&
                  isOnGrid(grid, projectile.aim) && isOnGrid(grid, projectile.origin) &&
                  progress >= (isStraight ? 0 : -1) && progress <= 1);
}

void transferEffects(Archive& archive, const Timeline& timeline, Units& units) {
  uint32_t least = 0;
  transferEach(archive, units.effects, 8, [&](Effect& effect) {
    archive(effect.unit, effect.shooterId, effect.speed, effect.damagePerSecond, effect.ticksLeft);
    archive.require(effect.unit >= std::exchange(least, effect.unit) && effect.unit < units.places() &&
                    effect.shooterId > 0 && effect.speed >= 0 && effect.speed <= kLargestBoost &&
                    effect.damagePerSecond >= 0 && effect.ticksLeft > 0 &&
                    effect.ticksLeft <= kMaxCoordinate * timeline.tickRate);
  });
  if (!archive.reading() || !archive.allocate(units.reserveExtras())) return;
  Buffer<Effect> read = std::move(units.effects);
  swapEffects(units, read);
}

}  // namespace

void transferExtras(Archive& archive, const Grid& grid, Units& units) {
  const auto hasAny = [](const Extras& extras) {
    return extras.preferredId != 0 || extras.hasPost || givenAmong(valuesOf(extras.options)) != 0;
  };
  archive.optionalSection(tagOf("XTRA"), std::ranges::any_of(units.extras, hasAny), [&] {
    archive.allocate(units.reserveExtras());
    for (uint32_t place = 0; place < units.places() && archive.ok(); ++place) {
      Extras& extras = units.extras[place];
      Body& body = units.bodies[place];
      transferOptions(archive, valuesOf(extras.options));
      archive(extras.preferredId);
      body.isBuilding = isGiven(extras.options.width);
      if (body.isBuilding) archive(extras.buildingRadius);
      archive.flags({&extras.hasPost});
      if (extras.hasPost) archive(extras.post, extras.heading);
      archive.require(extras.options.valid() && isSize(extras.buildingRadius) &&
                      isOnGrid(grid, extras.post) && length(extras.heading) <= 2 &&
                      (!body.isBuilding || (body.radius == 0 && body.speed == 0 && !body.flying)));
    }
  });
}

void transferCombat(Archive& archive, const Grid& grid, const Timeline& timeline, Units& units) {
  bool anyHurt = false;
  bool anySaturated = false;
  for (uint32_t place = 0; place < units.places(); ++place) {
    anyHurt |= units.firstHealths[place] != units.bodies[place].health;
    anySaturated |= units.trackings[place].pairs.saturated;
  }
  archive.optionalSection(tagOf("HLTH"), anyHurt, [&] {
    archive.bytes(units.firstHealths.data(), units.firstHealths.span().size_bytes());
    for (const double health : units.firstHealths) archive.require(health >= 0);
  });
  archive.optionalSection(tagOf("SATD"), anySaturated, [&] {
    for (Tracking& tracking : units.trackings) {
      bool saturated = tracking.pairs.saturated;
      archive.flags({&saturated});
      tracking.pairs.saturated = saturated;
    }
  });
  archive.optionalSection(tagOf("SHOT"), units.lastProjectileId != 0 || !units.projectiles.empty(), [&] {
    archive(units.lastProjectileId);
    transferEach(archive, units.projectiles, 40, [&](Projectile& projectile) {
      transferProjectile(archive, grid, timeline, units, projectile);
    });
    archive.require(units.projectiles.size() <= kMostProjectiles);
  });
  archive.optionalSection(tagOf("EFCT"), !units.effects.empty(),
                          [&] { transferEffects(archive, timeline, units); });
}

void transferFog(Archive& archive, const Grid& grid, Fog::Teams& teams) {
  uint32_t mask = 0;
  for (uint32_t team = 0; team < Fog::kTeams; ++team)
    mask |= uint32_t{teams[team] && teams[team]->hasExplored} << team;
  archive.optionalSection(tagOf("FOGW"), mask != 0, [&] {
    for (archive(mask); mask != 0 && archive.ok(); mask &= mask - 1) {
      std::unique_ptr<Fog::Team>& team = teams[std::countr_zero(mask)];
      if (!team && !archive.allocate((team = Fog::makeTeam(grid.layout())) != nullptr)) return;
      Fog::Board& visible = team->visible;
      archive.bytes(team->explored.data(), team->explored.span().size_bytes());
      archive.bytes(visible.words.data(), visible.words.span().size_bytes());
      team->hasExplored = true;
      for (uint32_t index = 0; archive.reading() && index < visible.words.size(); ++index) {
        if (visible.words[index] == 0) continue;
        visible.use(index, index);
        archive.require((visible.words[index] & ~team->explored[index]) == 0);
      }
    }
  });
}

void transferUserData(Archive& archive, UserData& data) {
  archive.optionalSection(tagOf("USER"), !data.bytes.empty(), [&] {
    archive.summarised(data.checksum, [&] { archive.list(data.bytes); });
    archive.require(data.bytes.size() <= UserData::kMostBytes);
  });
}

}  // namespace gs
