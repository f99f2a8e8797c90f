import {
  blockingCells,
  circle,
  coverage,
  exposure,
  fittingCells,
  Grid,
  safestPaths,
  TargetIndex,
  unreachableCells,
  World,
} from 'gridstrike';

export const TOWER = circle({ radius: 3 });
const start = { x: 0, y: 0 };

/** A weighted grid with a mover and an edge, an index and a world of walkers. */
export function createScene(side, units) {
  const grid = new Grid(side, side);
  grid.fillRect(1, 1, side - 2, 1, 3);
  grid.defineMover('tank', { terrain: { forest: 2 }, maxClimb: 1 });
  grid.setEdge({ x: 1, y: 3 }, { x: 2, y: 3 }, { blocked: true });
  const [index, world] = [new TargetIndex(), new World(grid)];
  const xy = Float32Array.from(
    { length: 2 * units },
    (_, at) => ((at % 2 ? at * 0.37 : at * 0.0113) % side) * 0.99,
  );
  index.update({ xy: xy.subarray(0, 2) });
  const ids = Array.from({ length: units }, (_, at) =>
    world.add({
      x: xy[2 * at],
      y: xy[2 * at + 1],
      radius: 0.3,
      speed: 2,
      mover: at % 2 ? 'tank' : undefined,
      weapon: { shape: TOWER, maxTracked: 2 },
    }),
  );
  const goal = { x: side - 1, y: side - 1 };
  const cells = side * side;
  const threat = {
    width: side,
    height: side,
    attackers: new Uint32Array(cells),
    damage: new Float32Array(cells),
  };
  return { grid, index, world, xy, ids, goal, threat, snapshot: world.snapshot() };
}

/** Every call that needs memory of the engine. What it creates, it disposes of. */
export const USES = {
  'new Grid': ({ grid }) => new Grid(grid.width, grid.height).dispose(),
  fromCosts: ({ grid }) => Grid.fromCosts(grid.width, grid.height, grid.toCosts()).dispose(),
  clone: ({ grid }) => grid.clone().dispose(),
  setCosts: ({ grid }) => grid.setCosts(0, 0, grid.width, grid.height, grid.toCosts()),
  addLink: ({ grid }) => grid.addLink(start, { x: 2, y: 0 }, { cost: 2 }),
  fromLevel: ({ grid }) =>
    Grid.fromLevel({
      width: grid.width,
      height: grid.height,
      costs: grid.toCosts(),
      edges: grid.getEdges(),
      topology: 'hex-odd-r',
    }).dispose(),
  fillTerrain: ({ grid }) => grid.fillTerrain(2, 2, 2, 2, 'forest'),
  setHeight: ({ grid }) => grid.setHeight(2, 2, 3),
  setHeights: ({ grid, threat }) => grid.setHeights(0, 0, grid.width, grid.height, threat.damage),
  'findPath for a mover': ({ grid, goal }) => grid.findPath(start, goal, { mover: 'tank' }),
  'findPath with turns': ({ grid, goal }) => grid.findPath(start, goal, { turnCost: 1 }),
  findRoute: ({ grid, goal }) => grid.findRoute(start, goal, { radius: 0.25 }),
  fieldOfView: ({ grid }) => grid.fieldOfView(start),
  cellsIn: ({ grid }) => grid.cellsIn(circle({ radius: grid.width }), start, { lineOfSight: true }),
  findPath: ({ grid, goal }) => grid.findPath(start, goal),
  findPaths: ({ grid, goal }) => grid.findPaths([{ start, goal }], { anyAngle: true }),
  startSearch: ({ grid, goal }) => grid.startSearch(start, goal).step(5),
  prepare: ({ grid }) => grid.prepare(),
  isConnected: ({ grid }) => grid.isConnected(start, { x: 2, y: 2 }, { size: 2 }),
  movementRange: ({ grid }) => grid.movementRange(start, Infinity),
  flowField: ({ grid, goal }) => grid.flowField(goal),
  coverage: ({ grid }) => coverage(grid, [{ ...start, weapon: { shape: TOWER } }]),
  exposure: ({ grid, goal, threat }) => exposure(grid, { xy: [0, 0, goal.x, goal.y] }, threat),
  safestPaths: ({ grid, goal, threat }) => safestPaths(grid, [{ start, goal }], threat),
  blockingCells: ({ grid, goal }) => blockingCells(grid, [{ start, goal }]),
  unreachableCells: ({ grid }) => unreachableCells(grid, start),
  fittingCells: ({ grid }) => fittingCells(grid, 2),
  'new TargetIndex': () => new TargetIndex().dispose(),
  update: ({ index, xy }) => index.update({ xy }),
  queryAll: ({ index, xy }) => index.queryAll(TOWER, { xy }),
  'new World': ({ grid }) => new World(grid).dispose(),
  moveTo: ({ world, ids, goal }) => world.moveTo(ids, goal),
  step: ({ world }) => world.step(),
  advance: ({ world }) => world.advance(0.04),
  query: ({ world }) => world.query(TOWER, start),
  select: ({ world }) => world.select(TOWER, start, { lineOfSight: true }),
  'a building that sees and shoots': ({ world, goal }) => {
    const weapon = {
      shape: TOWER,
      projectile: { speed: 60 },
      splash: { radius: 1 },
      effect: { seconds: 1, speed: 0.5 },
    };
    const id = world.add({ ...goal, footprint: { width: 2, height: 2 }, team: 1, visionRadius: 4, weapon });
    try {
      world.advance(0.1);
    } finally {
      world.remove(id);
    }
  },
  guard: ({ world, ids }) => world.guard(ids),
  setTarget: ({ world, ids }) => world.setTarget(ids.slice(1), ids[0]),
  setUserData: ({ world, snapshot }) => world.setUserData(snapshot),
  units: ({ world }) => world.units(),
  snapshot: ({ world }) => world.snapshot(),
  hash: ({ world }) => world.hash(),
  restore: ({ snapshot }) => World.restore(snapshot).dispose(),
};
