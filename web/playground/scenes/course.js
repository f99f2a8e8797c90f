// The crowd course: the scenes by which movement is judged, for tests, benchmarks and the playground alike.
// It is JavaScript so that Node can run it as it is, beside any build of the package.

/**
 * @typedef {import('gridstrike').Point} Point
 * @typedef {Point & { radius: number, speed: number }} Body
 * @typedef {[x: number, y: number, width: number, height: number]} Wall
 *
 * @typedef {object} Layout A scene as it is for the standard walker.
 * @property {string} title
 * @property {[width: number, height: number]} size
 * @property {Wall[]} [walls]
 * @property {Point[]} [posts] Units of speed 0.
 * @property {{ starts: Point[], goal: Point }[]} groups
 * @property {number} seconds The most time until the last arrival.
 *
 * @typedef {object} Variation
 * @property {number} [radius] The map grows with it, so that a gate lets as many through abreast.
 * @property {number} [speed]
 * @property {number} [tickRate]
 * @property {boolean} [mixed] Whether two walkers in three are smaller than `radius`.
 *
 * @typedef {object} CourseScene
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} tickRate
 * @property {Wall[]} walls
 * @property {Body[]} posts
 * @property {{ units: Body[], goal: Point }[]} groups
 * @property {number} seconds The most time until the last arrival.
 */

export const STANDARD = { radius: 0.4, speed: 4, tickRate: 30 };
const POST_RADIUS = 0.5;
const MIXED_SIZES = [1, 0.5, 0.75];

/** @type {(x: number, y: number) => Point} */
const at = (x, y) => ({ x, y });

/** @type {(columns: number, rows: number, topLeft: Point, apart?: number) => Point[]} */
const block = (columns, rows, { x, y }, apart = 1) =>
  Array.from({ length: columns * rows }, (_, i) =>
    at(x + (i % columns) * apart, y + Math.floor(i / columns) * apart),
  );

/** @type {(turns: number) => Point} */
const onCircle = (turns) =>
  at(50 + 40 * Math.cos(2 * Math.PI * turns), 50 + 40 * Math.sin(2 * Math.PI * turns));

/** @type {Record<string, () => Layout>} */
const LAYOUTS = {
  corner: () => ({
    title: 'Corner',
    size: [120, 100],
    walls: [[55, 0, 10, 60]],
    groups: [{ starts: block(32, 32, at(8, 8)), goal: at(95, 24) }],
    seconds: 55,
  }),
  'two-gates': () => ({
    title: 'Two gates',
    size: [100, 70],
    walls: [
      [50, 0, 2, 29],
      [50, 31, 2, 14],
      [50, 51, 2, 19],
    ],
    groups: [{ starts: block(20, 30, at(10, 15)), goal: at(80, 30) }],
    seconds: 48,
  }),
  door: () => ({
    title: 'Door',
    size: [100, 60],
    walls: [
      [50, 0, 2, 28],
      [50, 32, 2, 28],
    ],
    groups: [{ starts: block(20, 30, at(10, 15)), goal: at(80, 30) }],
    seconds: 52,
  }),
  'head-on': () => ({
    title: 'Head on',
    size: [120, 40],
    walls: [
      [0, 0, 120, 8],
      [0, 32, 120, 8],
    ],
    groups: [
      { starts: block(15, 15, at(8, 13)), goal: at(105, 20) },
      { starts: block(15, 15, at(98, 13)), goal: at(15, 20) },
    ],
    seconds: 38,
  }),
  march: () => ({
    title: 'March',
    size: [160, 80],
    groups: [{ starts: block(20, 20, at(10, 20), 1.2), goal: at(135, 45) }],
    seconds: 38,
  }),
  circle: () => ({
    title: 'Circle',
    size: [100, 100],
    groups: Array.from({ length: 200 }, (_, i) => ({
      starts: [onCircle(i / 200)],
      goal: onCircle(i / 200 + 0.5),
    })),
    seconds: 45,
  }),
  towers: () => ({
    title: 'Towers',
    size: [70, 50],
    posts: [...block(1, 21, at(40.5, 15.5)), ...block(8, 1, at(32.5, 15.5)), ...block(8, 1, at(32.5, 35.5))],
    groups: [{ starts: block(5, 8, at(8, 22)), goal: at(60, 25) }],
    seconds: 18,
  }),
};

/** The names of the scenes. They are part of the playground's links, so they never change. */
export const COURSE = Object.keys(LAYOUTS);

/**
 * @param {string} name
 * @param {Variation} [variation]
 * @returns {CourseScene}
 */
export function courseScene(name, variation = {}) {
  const { radius, speed, tickRate, mixed = false } = { ...STANDARD, ...variation };
  const { title, size, walls = [], posts = [], groups, seconds } = LAYOUTS[name]();
  const scale = radius / STANDARD.radius;
  /** @type {(cells: number) => number} */
  const whole = (cells) => Math.round(cells * scale);
  /** @type {(point: Point) => Point} */
  const scaled = ({ x, y }) => at(x * scale, y * scale);
  return {
    title,
    width: whole(size[0]),
    height: whole(size[1]),
    tickRate,
    // Edges are rounded, not lengths, so that walls still meet the rim of the map.
    walls: walls.map(([x, y, w, h]) => [
      whole(x),
      whole(y),
      whole(x + w) - whole(x),
      whole(y + h) - whole(y),
    ]),
    posts: posts.map((post) => ({ ...scaled(post), radius: POST_RADIUS * scale, speed: 0 })),
    groups: groups.map(({ starts, goal }, group) => ({
      goal: scaled(goal),
      units: starts.map((start, i) => ({
        ...scaled(start),
        radius: radius * (mixed ? MIXED_SIZES[(group + i) % MIXED_SIZES.length] : 1),
        speed,
      })),
    })),
    seconds: (seconds * scale * STANDARD.speed) / speed,
  };
}

/**
 * A world with the scene's orders given. Walkers have the first ids, group by group, and posts the last. The
 * caller disposes of both the world and its grid.
 * @param {Pick<typeof import('gridstrike'), 'BLOCKED' | 'Grid' | 'World'>} library
 * @param {CourseScene} scene
 */
export function startScene({ BLOCKED, Grid, World }, scene) {
  const grid = new Grid(scene.width, scene.height);
  for (const wall of scene.walls) grid.fillRect(...wall, BLOCKED);
  const world = new World(grid, { tickRate: scene.tickRate });
  for (const { units, goal } of scene.groups) {
    const ids = units.map((unit) => world.add(unit));
    world.moveTo(ids, goal);
  }
  for (const post of scene.posts) world.add(post);
  return { grid, world };
}
