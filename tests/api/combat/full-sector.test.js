import { Grid, init, sector, TargetIndex, World, zoneOf, zoneOf3D } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';

const place = { x: 4, y: 4, z: 0 };
const behind = { x: 1, y: 4, z: 0 };
let index, world;

beforeAll(async () => {
  await init();
  [index, world] = [new TargetIndex(), new World(new Grid(8, 8))];
  index.update({ xy: [behind.x, behind.y] });
  world.add(behind);
});

const FORWARDS = [undefined, { x: 0, y: 0, z: 0 }, { x: NaN, y: 1, z: 0 }];

describe.each([
  ['zoneOf', (shape, forward) => zoneOf(shape, { ...place, forward }, behind) === 'attack'],
  ['zoneOf3D', (shape, forward) => zoneOf3D(shape, { ...place, forward }, behind) === 'attack'],
  ['index.query', (shape, forward) => index.query(shape, { ...place, forward }).attack.length === 1],
  ['world.query', (shape, forward) => world.query(shape, { ...place, forward }).attack.length === 1],
  [
    'queryAll',
    (shape, forward) =>
      index.queryAll(shape, { xy: [4, 4], forward: forward && [forward.x, forward.y] }).targets.length === 1,
  ],
])('%s', (_, hits) => {
  test.each([360, 360 - 1e-9])('ignores the forward of a sector of %d degrees', (degrees) => {
    for (const forward of FORWARDS) expect(hits(sector({ radius: 3, degrees }), forward)).toBe(true);
  });

  test('needs that of a narrower one', () => {
    const shape = sector({ radius: 3, degrees: 359.999 });
    for (const forward of FORWARDS) expectError(() => hits(shape, forward), 'invalid-argument', /forward/);
  });
});

test('a full sector’s forward is ignored beside one that has to be rescaled', () => {
  const shapes = [360, 90].map((degrees) => sector({ radius: 3, degrees }));
  const attackers = { xy: [4, 4, 4, 4], forward: [0, 0, -1e-300, 0], shapeIndex: [0, 1] };
  expect([...index.queryAll(shapes, attackers).offsets]).toEqual([0, 1, 2]);
});
