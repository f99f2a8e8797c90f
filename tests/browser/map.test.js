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
  expect(page.text('.question')).toMatch(/1 thin wall/);
  await page.click('Resize anyway');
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
  await eventually(() => page.text('.message')).toMatch(/CSV holds only costs.*terrain and edges/);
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

test('terrain is painted, and a mover that is given to a spawn goes by it', async () => {
  const page = await mount(levelOf(['....'], [at('spawn', 0, 0), at('goal', 3, 0)]));
  await page.click('Brush');
  await page.click('Terrain');
  await page.enter('Kind', 'lava');
  await page.drag([[2, 0]]);
  expect([page.rows, page.editor.level.terrain]).toEqual([
    ['....'],
    { names: ['lava'], cells: Uint8Array.of(0, 0, 1, 0) },
  ]);
  await page.click('Select');
  await page.drag([[0, 0]]);
  await page.enter('Mover', 'tank');
  expect(page.text('.cut-off')).toBe('');
  await page.enter('On lava', '');
  await eventually(() => page.text('.cut-off')).toMatch(/No route/);
  const { properties, entities } = await readLevel(await page.editor.write());
  expect([properties.movers, entities[0].properties.mover]).toEqual([
    { tank: { terrain: { lava: -1 } } },
    'tank',
  ]);
  for (let step = 0; step < 3; step++) page.editor.undo();
  expect([page.editor.level.terrain, page.editor.level.properties]).toEqual([undefined, {}]);
});

test('thin walls are drawn along the sides of cells, and erased', async () => {
  const page = await mount(levelOf(['....', '....', '....']));
  await page.click('Thin wall');
  await page.drag([
    [1.45, -0.4],
    [1.55, 2.4],
  ]);
  expect(page.editor.level.edges).toEqual([0, 1, 2].map((y) => wallAt(1, y)));
  await page.drag([[1.4, 1]], { button: 2 });
  await page.click('Window');
  await page.drag([[1.6, 2]]);
  expect(page.editor.level.edges).toEqual([wallAt(1, 0), { ...wallAt(1, 2), opaque: false }]);
  for (let step = 0; step < 3; step++) page.editor.undo();
  expect(page.editor.level.edges).toBeUndefined();
});

test('a level of hexes is made, painted, searched and saved, and Play says why it is off', async () => {
  const page = await mount();
  page.editor.play();
  await page.click('Level');
  await page.enter('Width', 5);
  await page.enter('Height', 3);
  await page.enter('Cells of a new level', 'hex-odd-r');
  await page.click('New level');
  await page.click('Brush');
  // The middle row is shifted right by half, so left of the map's centre lies its second cell.
  await page.drag([[1.6, 1]]);
  expect(page.rows).toEqual(['.....', '.#...', '.....']);
  await page.click('Play');
  expect([page.editor.playing, page.text('.status')]).toEqual([
    false,
    expect.stringMatching(/Play is off, because/),
  ]);
  await page.click('A*');
  await page.click('Finish');
  expect(page.text('.facts')).toMatch(/costs 5$/);
  const saved = await readLevel(await page.editor.write());
  expect([saved.topology, saved.costs[6]]).toEqual(['hex-odd-r', -1]);
  expect(page.events.filter(({ type }) => type === 'error')).toEqual([]);
});

test("Tiled's hexes open and are saved whole", async () => {
  const page = await mount();
  await page.editor.open([new File([isles], 'isles.tmx')]);
  await page.click('Read lines and one-way tiles as edges');
  await eventually(() => page.editor.level.edges?.length).toBe(2);
  const expected = await readLevel(isles, { name: 'isles.tmx', hex: true, edges: true });
  expect(await page.editor.write()).toBe(writeLevel(expected));
});
