#pragma once

#include "details.hpp"
#include "world/snapshot/snapshot.hpp"

namespace gs {

// Buildings, every kind of shot, a healer, leashes, fog and user data.
inline void addFighters(World& world) {
  const auto add = [&world](UnitSpec spec, const auto& setOptions) {
    spec.health = 40;
    spec.armed = true;
    spec.weapon = {.damage = 0.5,
                   .cooldown = 0.3,
                   .shape = {ShapeKind::kCircle, 5, 7},
                   .maxTracked = 4,
                   .hasOptions = true};
    spec.options.visionRadius = spec.speed > 0 ? 6 : 17;
    setOptions(spec.options, spec.weaponOptions);
    static_cast<void>(world.add(spec));
    return world.lastId();
  };
  const uint32_t tower =
      add({.position = {6, 1}, .teamBit = 1}, [](UnitOptions& unit, WeaponOptions& weapon) {
        unit.width = unit.height = 2;
        unit.tag = 7;
        weapon.rangeFrom = weapon.lobbed = weapon.splashRadius = 1;
        weapon.projectileSpeed = 6;
      });
  const uint32_t archer = add({.position = {12, 8}, .radius = 0.3F, .speed = 3, .teamBit = 2},
                              [](UnitOptions& unit, WeaponOptions& weapon) {
                                unit.category = 2;
                                weapon.needsVision = weapon.retarget = weapon.damagePerSecond = 1;
                                weapon.projectileSpeed = 8;
                                weapon.effectSeconds = weapon.effectSpeed = 0.5;
                              });
  const uint32_t medic = add({.position = {2, 8}, .radius = 0.3F, .speed = 3, .teamBit = 1},
                             [](UnitOptions& unit, WeaponOptions& weapon) {
                               unit.maxHealth = 50;
                               weapon.heal = weapon.damageAgainst[0] = 0.25;
                               weapon.homing = 1;
                               weapon.projectileSpeed = 5;
                             });
  // It falls to the archer's effect or to the others within the first seconds.
  static_cast<void>(world.add(
      {.health = 1, .position = {11.5F, 6.5F}, .teamBit = 1, .options = {.width = 1, .height = 1}}));
  const Vec2 goal{3, 8};
  const uint8_t bytes[] = {1, 2, 3};
  static_cast<void>(world.command({&archer, 1}, {.kind = OrderKind::kAttackMove, .leash = 2}, {&goal, 1}));
  static_cast<void>(world.command({&medic, 1}, {.kind = OrderKind::kGuard, .leash = 3}));
  static_cast<void>(world.setTarget({&tower, 1}, archer));
  static_cast<void>(world.setUserData(bytes));
}

// A small battle with every kind of order, weapon and route, and budgets that keep searches under way. With
// `hasDetails` it has terrain, edges and heights, one side has movers of two kinds, and both have fighters.
inline Restored makeScene(uint32_t unitsEach, bool hasDetails = true) {
  Restored scene{Grid::create(16, 10), nullptr};
  scene.grid->fill({{8, 0}, {8, 6}}, kBlocked);
  scene.grid->fill({{4, 3}, {5, 5}}, 3);
  scene.grid->setOpacity({8, 2}, Opacity::kClear);
  static_cast<void>(scene.grid->addLink({{7, 0}, {10, 0}, 1}, true));
  if (hasDetails) testing::addDetails(*scene.grid);
  scene.world = tryMake<World>(*scene.grid, 20, RouterSettings{90, 60});
  World& world = *scene.world;

  const ShapeSpec shapes[] = {
      {ShapeKind::kCircle, 2, 4}, {ShapeKind::kSector, 3, 3, 0.5F, 70}, {ShapeKind::kRect, 2, 3, 0, 1}};
  for (uint32_t i = 0; i < 2 * unitsEach; ++i) {
    const uint32_t team = i % 2;
    const Vec2 home{team == 0 ? 1.5F : 14.5F, static_cast<float>(1 + i % 7)};
    const uint32_t mover = i % 4 == 0 ? testing::kScout : testing::kTank;
    const WeaponSpec weapon{.damage = 1,
                            .cooldown = 0.2,
                            .shape = shapes[i % 3],
                            .priority = static_cast<Priority>(i % 4),
                            .maxTracked = 3,
                            .releaseMargin = i % 5 == 0 ? 0.5F : 0,
                            .turnRate = i % 3 == 1 ? 200.0F : 0,
                            .lineOfSight = i % 4 == 0,
                            .area = i % 3 == 2};
    static_cast<void>(world.add({.health = 12,
                                 .position = home,
                                 .radius = i == 3 ? 0.8F : 0.3F,
                                 .speed = i == 7 ? 0.0F : 4.0F,
                                 .mass = i == 4 ? 9.0F : 0.0F,
                                 .acceleration = i % 5 == 1 ? 20.0F : 0.0F,
                                 .teamBit = 1U << team,
                                 .mover = hasDetails && (team == 0 || i == 3) ? mover : 0,
                                 .flying = i == 5,
                                 .armed = true,
                                 .weapon = weapon}));
    const uint32_t id = world.lastId();
    const Vec2 stops[] = {{16 - home.x, 2}, {8, 9}, home};
    OrderSpec order{
        .kind = OrderKind::kAttackMove, .loops = i == 1, .partial = i == 4, .within = i == 6 ? 3.0F : 0.0F};
    if (i == 2) order = {.kind = OrderKind::kChase, .quarryId = 1};
    if (i == 9) order = {.kind = OrderKind::kHold};
    static_cast<void>(world.command({&id, 1}, order, std::span(stops).first(i == 1 ? 3 : 1)));
  }
  const uint32_t squad[] = {1, 5};
  const Vec2 camp{2, 8};
  static_cast<void>(world.command(
      squad, {.kind = OrderKind::kMove, .formation = Formation::kKeep, .queues = true}, {&camp, 1}));
  if (hasDetails) addFighters(world);
  return scene;
}

}  // namespace gs
