import { circle, Grid, init, memoryUsage, space, TargetIndex, World, zoneOf, zoneOf3D } from 'gridstrike';
import { expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';

const point = { x: 0, y: 0, z: 0 };
const tower = circle({ radius: 1 });
const NEED_THE_ENGINE = [
  () => new Grid(2, 2),
  () => Grid.fromCosts(1, 1, [1]),
  () => Grid.fromRows(['.'], { blocked: ['#'] }),
  () => Grid.fromLevel({ width: 1, height: 1, costs: [1] }),
  () => new TargetIndex(),
  () => new World(undefined),
  () => World.restore(new Uint8Array(32)),
  () => zoneOf(tower, point, point),
  () => zoneOf3D(tower, point, point),
  () => memoryUsage(),
];

test('until init() has finished, each way in says to await it, and none spoils the loading', async () => {
  const expectRefusals = () =>
    NEED_THE_ENGINE.forEach((call) => expectError(call, 'not-initialized', /await init/));
  expectRefusals();
  expect(() => space({ cellSize: 16 })).not.toThrow();
  const loading = init();
  expectRefusals();
  await loading;
  expect(new Grid(2, 2).findPath(point, { x: 1, y: 1 }).cost).toBe(2);
});
