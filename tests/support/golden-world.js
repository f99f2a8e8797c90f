// One battle that uses every part of a world. It must end with the same hash in every runtime. The scene is one
// function that refers to nothing outside itself, so that its source can be sent to a browser or a worker.

/** Changes only with a release that changes how worlds behave. */
export const GOLDEN_HASH = 'e26c58b35edd0612';

/** Runs the battle with the exports of 'gridstrike', once loaded. Returns the world, for the caller to dispose of. */
export function playGoldenScene({ BLOCKED, circle, Grid, rect, sector, World }, ticks = 240) {
  let seed = 1;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const grid = new Grid(48, 32);
  const world = new World(grid, { tickRate: 20, routeBudget: 700, rerouteBudget: 200 });
  grid.fillRect(23, 0, 2, 11, BLOCKED);
  grid.fillRect(23, 15, 2, 12, BLOCKED);
  grid.fillRect(14, 8, 5, 9, 2.5);
  grid.setOpaque(23, 5, false);
  grid.setOpaque(30, 13, true);
  grid.addLink({ x: 20, y: 2 }, { x: 27, y: 2 }, { cost: 3 });

  const weapons = [
    { shape: circle({ radius: 1.2, warnRadius: 4 }), damage: 3, cooldown: 0.35 },
    {
      shape: circle({ radius: 5, minRadius: 1 }),
      damage: 1.5,
      cooldown: 0.8,
      priority: 'weakest',
      lineOfSight: true,
    },
    {
      shape: sector({ radius: 4, degrees: 50 }),
      damage: 2,
      cooldown: 0.5,
      turnRate: 170,
      priority: 'strongest',
    },
    { shape: rect({ length: 3, halfWidth: 1 }), damage: 1, area: true, releaseMargin: 0.4, maxTracked: 3 },
  ];
  const armies = [0, 1].map((team) =>
    Array.from({ length: 60 }, (_, i) =>
      world.add({
        x: 2 + team * 36 + random(800) / 100,
        y: 4 + random(2400) / 100,
        radius: i % 20 === 0 ? 0.9 : 0.35,
        speed: 2.5 + random(20) / 10,
        mass: i % 9 === 4 ? 5 : undefined,
        acceleration: i % 7 === 3 ? 12 : undefined,
        health: 25,
        flying: i % 15 === 7,
        weapon: weapons[i % 4],
        team,
      }),
    ),
  );
  const beam = {
    shape: sector({ radius: 9, warnRadius: 11, degrees: 25 }),
    sweep: 77,
    cooldown: 0.2,
    priority: 'first',
  };
  world.add({ x: 23.5, y: 15.5, weapon: beam });
  const hero = world.add({ x: 45, y: 29, radius: 0.45, speed: 5, team: 1 });
  world.follow(
    hero,
    [
      { x: 30, y: 29 },
      { x: 30, y: 3 },
      { x: 45, y: 16 },
    ],
    { loop: true },
  );
  world.attackMove(armies[0].slice(8), { x: 44, y: 16 });
  world.chase(armies[0].slice(0, 8), hero);
  world.attackMove(armies[1].slice(3), { x: 3, y: 16 });
  for (const id of armies[1].slice(0, 3)) world.moveTo(id, { x: 2 + id / 7, y: 2 });
  world.moveTo(armies[1].slice(3, 9), { x: 34, y: 26 }, { formation: 'keep' });
  world.holdPosition(armies[1].slice(3, 9), { queue: true });
  world.moveTo(armies[0].slice(8, 10), { x: 24, y: 20 }, { partial: true });
  world.attackMove(armies[0].slice(8, 10), { x: 40, y: 4 }, { within: 3, queue: true });

  const burn = { speed: 0.6, damagePerSecond: 1.3, seconds: 1.13 };
  const arms = [
    {
      shape: circle({ radius: 6, warnRadius: 8 }),
      damage: 2,
      projectile: { speed: 11 },
      lineOfSight: true,
      rangeFrom: 'body',
    },
    {
      shape: circle({ radius: 11, minRadius: 2 }),
      damage: 3,
      projectile: { speed: 7, lobbed: true },
      splash: { radius: 1.7, falloff: 0.6 },
      needsVision: true,
    },
    {
      shape: circle({ radius: 5, warnRadius: 9 }),
      projectile: { speed: 9, homing: true },
      effect: burn,
      priority: 'last',
      retarget: true,
    },
    {
      shape: sector({ radius: 2, warnRadius: 7, degrees: 70 }),
      damage: 2,
      rangeFrom: 'body',
      damageAgainst: { 1: 0, 2: 2.5 },
      area: true,
      maxTracked: Infinity,
    },
    { shape: circle({ radius: 4, warnRadius: 7 }), heal: 2.5, effect: { speed: 1.4, seconds: 0.5 } },
  ];
  const forts = [0, 1].map((team) =>
    world.add({
      x: 19.5 + 9 * team,
      y: 20 + team,
      footprint: { width: 3, height: 2 + team },
      health: 45,
      maxHealth: 60,
      category: 2,
      visionRadius: 8,
      weapon: arms[team],
      team,
    }),
  );
  for (const team of [0, 1]) {
    const garrison = Array.from({ length: 10 }, (_, i) =>
      world.add({
        x: 14 + team * 16 + random(400) / 100,
        y: 23 + random(600) / 100,
        radius: 0.35,
        speed: 3,
        health: 30,
        category: i % 2,
        tag: 1000 * team + i,
        visionRadius: 4.5 + (i % 3),
        weapon: arms[i % 5],
        team,
      }),
    );
    world.guard(garrison.slice(0, 3), { leash: 5 });
    world.attackMove(garrison.slice(3, 8), { x: 34 - 20 * team, y: 29 }, { leash: 4 });
    world.chase(garrison.slice(8), forts[1 - team]);
    world.setTarget(garrison.slice(0, 2), forts[1 - team]);
  }
  world.setUserData(Uint8Array.of(2, 3, 5, 7, 11));

  for (let tick = 0; tick < ticks; tick++) {
    if (tick === 70) world.heal(forts[0], 9);
    if (tick % 50 === 30) grid.fillRect(23, 11, 2, 4, tick % 100 === 30 ? BLOCKED : 1);
    if (tick === 90) world.remove(armies[0][20]);
    world.step();
  }
  grid.dispose();
  return world;
}

/** The hash to compare with GOLDEN_HASH. */
export function goldenHash(api) {
  const world = playGoldenScene(api);
  const hash = world.hash();
  world.dispose();
  return hash;
}
