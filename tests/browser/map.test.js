// The editor with levels that have terrain, edges or hexes.
import { createLevel, readLevel, writeLevel } from 'gridstrike/formats';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../web/playground/pack.ts';
import isles from '../api/formats/fixtures/isles.tmx?raw';
import { at, eventually, frames, levelOf, mount } from './driver.js';

const wallAt = (x, y) => ({
  from: { x, y },
  to: { x: x + 1, y },
  blocked: true,
  opaque: true,
  oneWay: false,
});
const marsh = () => ({
  ...levelOf(['....', '....', '....']),
  terrain: { names: ['water'], cells: [1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1] },
  edges: [wallAt(0, 1), wallAt(2, 1)],
});
const boardOf = ({ topology, terrain, edges }) => ({ topology, terrain, edges });

test('terrain and edges are drawn, and last through painting, resizing, undoing, saving and packing', async () => {
  const page = await mount(marsh());
  const original = boardOf(createLevel(marsh()));
  const ground = page.pixel('ground', [1, 0]);
  expect(page.pixel('ground', [0, 0])).not.toEqual(ground);
  expect(page.pixel('ground', [0.5, 1])).toEqual([0x1b, 0x24, 0x33, 255]);
  await page.hover([0, 0]);
  expect(page.text('.status .cell')).toBe('0, 0 · cost 1 · water');

  await page.click('Brush');
  await page.drag([[0, 0]]);
  expect([page.rows[0], boardOf(page.editor.level)]).toEqual(['#...', original]);
  await page.click('Level');
  await page.enter('Width', 3);
  await page.click('Resize');
  expect(boardOf(page.editor.level)).toEqual({
    terrain: { names: ['water'], cells: Uint8Array.of(1, 0, 0, 0, 0, 0, 0, 0, 0) },
    edges: [wallAt(0, 1)],
  });
  page.editor.undo();
  expect(boardOf(await unpack(await pack(await page.editor.write()), 'link'))).toEqual(original);

  await page.click('New level');
  expect(boardOf(page.editor.level)).toEqual({});
  page.editor.undo();
  await page.click('CSV');
  await eventually(() => page.text('.message')).toMatch(/CSV holds only costs.*terrain or edges/);
});

test("a host's change to terrain or edges alone is a step, and is drawn", async () => {
  const page = await mount(marsh());
  const before = page.picture('ground');
  page.editor.edit((level) => (level.terrain.cells[1] = 1));
  page.editor.edit((level) => void level.edges.pop());
  page.editor.edit(() => {});
  await frames();
  expect([page.events.length, page.editor.level.edges.length, page.picture('ground') === before]).toEqual([
    2,
    1,
    false,
  ]);
  page.editor.undo();
  page.editor.undo();
  await frames();
  expect(page.picture('ground') === before).toBe(true);
  page.editor.level = { ...marsh(), edges: [] };
  expect(page.editor.level.edges).toBeUndefined();
});

test('routes obey edges', async () => {
  const entities = [at('spawn', 0, 0), at('goal', 3, 0)];
  const page = await mount({ ...levelOf(['....'], entities), edges: [wallAt(1, 0)] });
  await eventually(() => page.text('.cut-off')).toMatch(/No route/);
  page.editor.edit((level) => void delete level.edges);
  await eventually(() => page.text('.cut-off')).toBe('');
});

test('a level of hexes is shown and saved whole, and the editor says what it cannot do', async () => {
  const page = await mount(levelOf(['....'], [at('spawn', 0, 0), at('goal', 3, 0)]));
  await page.click('Brush');
  page.editor.play();
  await page.editor.open([new File([isles], 'isles.tmx')]);
  await page.click('Read lines and one-way tiles as edges');
  await eventually(() => page.editor.level.edges?.length).toBe(2);
  await frames();
  expect(page.text('.hint')).toMatch(/Hexes can be viewed.*not painted, played or analysed/);
  expect(page.control('Brush')).toBeUndefined();

  await page.drag([
    [0, 0],
    [1, 0],
  ]);
  page.editor.play();
  page.editor.step();
  page.editor.show({ panel: 'search', overlay: 'flow' });
  await frames();
  expect([page.editor.playing, page.text('.panel')]).toEqual([false, 'This panel needs a level of squares.']);
  const expected = await readLevel(isles, { name: 'isles.tmx', hex: true, edges: true });
  expect(await page.editor.write()).toBe(writeLevel(expected));
  expect(page.events.filter(({ type }) => type === 'error')).toEqual([]);

  page.editor.undo();
  page.editor.undo();
  await frames();
  expect([page.editor.level.topology, page.rows]).toEqual([undefined, ['....']]);
  expect(page.control('Brush')).toBeDefined();
});
