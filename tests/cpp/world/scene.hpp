#pragma once

#include "details.hpp"
#include "world/snapshot/snapshot.hpp"

namespace gs {

// A small battle with every kind of order, weapon and route, and budgets that keep searches under way. With
// `hasDetails` it has terrain, edges and heights, and one side has movers of two kinds.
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
  return scene;
}

}  // namespace gs
