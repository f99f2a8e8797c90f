export const MAZE = [
  [0, 1, 0],
  [0, 1, 0],
  [0, 0, 0],
];

/** A path, a range query and a world tick. It is handed the package, so that every way of loading can share it. */
export function play({ Grid, TargetIndex, World, circle }) {
  const grid = Grid.fromRows(MAZE, { blocked: [1] });
  const { status, cost, xy } = grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 });

  const shape = circle({ radius: 5, warnRadius: 8 });
  const index = new TargetIndex();
  index.update({ xy: [3, 4, 7, 0, 9, 0] });
  const { attack, warn } = index.query(shape, { x: 0, y: 0 });

  const world = new World(grid, { tickRate: 30 });
  world.add({ x: 1.5, y: 0.5, team: 0, weapon: { shape, damage: 3, cooldown: 1 } });
  const minion = world.add({ x: 0.5, y: 2.5, team: 1, health: 10 });
  const events = Array.from(world.step(), ({ type }) => type);

  return {
    path: { status, cost, xy: [...xy] },
    range: { attack: [...attack], warn: [...warn] },
    tick: { events, health: world.get(minion).health },
  };
}
