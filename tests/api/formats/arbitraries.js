import fc from 'fast-check';

const quarters = (min, max) => fc.integer({ min: 4 * min, max: 4 * max }).map((value) => value / 4);
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const record = (fields) => fc.record(fields, { noNullPrototype: true });

const shapes = fc.oneof(
  record({ kind: fc.constant('circle'), radius: quarters(1, 3), warnRadius: optional(quarters(3, 5)) }),
  record({
    kind: fc.constant('sector'),
    radius: quarters(1, 3),
    degrees: quarters(0, 360),
    minRadius: optional(quarters(0, 1)),
  }),
  record({
    kind: fc.constant('rect'),
    length: quarters(1, 3),
    halfWidth: quarters(0, 3),
    warnLength: optional(quarters(3, 5)),
  }),
);

const placing = {
  name: fc.string(),
  x: quarters(0, 8),
  y: quarters(0, 8),
  forward: fc.constantFrom({ x: 1, y: 0 }, { x: -1, y: 1 }, { x: 0, y: -1 }, { x: 0.6, y: 0.8 }),
  size: optional(record({ width: quarters(1, 3), height: quarters(1, 3) })),
  // Among these are all the kinds that the readers' conventions act on.
  properties: fc.record(
    {
      team: fc.nat(31),
      damage: quarters(0, 9),
      flying: fc.boolean(),
      note: fc.string({ unit: 'grapheme' }),
      health: fc.nat(9),
      hp: fc.nat(9),
      Speed: fc.nat(9),
      radius: fc.nat(3),
      range: fc.nat(3),
      shape: fc.constantFrom('sector', 'round', 'none'),
      direction: fc.constantFrom('up', 45),
      type: fc.constantFrom('tower', 'oak'),
      goal: fc.constantFrom(1, 2, 'East'),
      solid: fc.boolean(),
      cost: fc.constantFrom(-1, 4),
      terrain: fc.constant('mud'),
      loot: fc.constantFrom(null, [1, 'key'], { gold: 2, solid: true }, '[1]'),
      gridstrikeNote: fc.constant('mine'),
    },
    { requiredKeys: [], noNullPrototype: true },
  ),
  extra: optional(record({ skin: fc.string() })),
};

const entities = fc.oneof(
  record({
    ...placing,
    type: fc.constantFrom('spawn', 'goal', 'hero', 'chest', 'tower', 'StoneWall', 'wall', ''),
  }),
  record({
    ...placing,
    type: fc.constantFrom('tower', 'lighthouse', 'electric-wall', 'unit', 'trap'),
    shape: shapes,
  }),
);

/** Small levels with every kind of entity. */
export const levels = fc
  .tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }))
  .chain(([width, height]) =>
    record({
      name: fc.string(),
      width: fc.constant(width),
      height: fc.constant(height),
      costs: fc.array(fc.constantFrom(1, 1, -1, 2, 10, 0.01, 0.3, 10_000), {
        minLength: width * height,
        maxLength: width * height,
      }),
      origin: record({ x: fc.integer({ min: -50, max: 50 }), y: fc.integer({ min: -50, max: 50 }) }),
      tileSize: fc.constantFrom({ width: 16, height: 16 }, { width: 64, height: 32 }),
      orientation: fc.constantFrom('orthogonal', 'isometric'),
      properties: fc.constantFrom({}, { music: 'drums', waves: [1, 2], boss: null }),
      entities: fc.array(entities, { maxLength: 5 }),
    }),
  );

const TOPOLOGIES = ['square', 'hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'];

/** The same with terrain and edges, on squares and on hexes. In every layout a cell borders the next in its row and column. */
export const boards = fc.tuple(levels, fc.constantFrom(...TOPOLOGIES)).chain(([level, topology]) => {
  const { width, height } = level;
  const edge = fc
    .tuple(fc.nat(width - 1), fc.nat(height - 1), fc.constantFrom([1, 0], [-1, 0], [0, 1], [0, -1]))
    .chain(([x, y, [dx, dy]]) =>
      record({
        from: fc.constant({ x, y }),
        to: fc.constant({ x: x + dx, y: y + dy }),
        blocked: fc.boolean(),
        opaque: optional(fc.boolean()),
        oneWay: fc.boolean(),
      }),
    );
  const isInside = ({ to: { x, y } }) => x >= 0 && y >= 0 && x < width && y < height;
  const cells = fc.array(fc.nat(3), { minLength: width * height, maxLength: width * height });
  return fc.tuple(fc.array(edge, { maxLength: 12 }), cells).map(([edges, values]) => ({
    ...level,
    ...(topology !== 'square' && { topology, orientation: 'orthogonal', hexSide: 6 }),
    terrain: { names: ['forest', 'deep water', '7'], cells: values },
    edges: edges.filter(isInside),
  }));
});
