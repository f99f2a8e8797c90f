import { beforeAll, expect, test } from 'vitest';
import { init } from 'gridstrike';
import { engine } from '../../../web/lib/engine/module.js';

beforeAll(init);

test('answers come back as the types that the bindings declare', () => {
  const grid = engine().createGrid(4, 4, 0);
  expect(grid.isOpaque(1, 1)).toBe(false);
  expect(grid.fill(1, 1, 1, 1, -1)).toBeUndefined();
  expect(grid.isOpaque(1, 1)).toBe(true);
  grid.delete();
});

test('a deleted object is refused as receiver, as argument and by delete', () => {
  const grid = engine().createGrid(4, 4, 0);
  grid.delete();
  for (const use of [() => grid.version(), () => engine().cloneGrid(grid), () => grid.delete(), () => +grid])
    expect(use).toThrow(/after its deletion/);
});
