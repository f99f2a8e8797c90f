import { readLevel } from 'gridstrike/formats';
import { expect, onTestFinished, test, vi } from 'vitest';
import { at, eventually, frames, levelOf, mount, nextEvent } from './driver.js';
import tileset from './fixtures/sets/stone.xml?raw';
import map from './fixtures/yard.tmx?raw';

const YARD = ['#..', '..#'];
const [mapFile, tilesetFile] = [new File([map], 'yard.tmx'), new File([tileset], 'stone.xml')];

function drop(page, ...files) {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  page.map.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
}

test('a level dropped with its tileset opens, says its rule, and can take walls from another layer', async () => {
  const page = await mount();
  drop(page, tilesetFile, mapFile);
  await eventually(() => page.rows).toEqual(YARD);
  await eventually(() => page.text('.rule')).toMatch(/collides/);
  await page.click('Hedges (2)');
  await eventually(() => page.rows).toEqual(['.#.', '.#.']);
  expect(page.text('.rule')).toMatch(/Hedges/);
});

test('a missing tileset is named, and can be dropped afterwards', async () => {
  const page = await mount(levelOf(['.#']));
  expect(await page.editor.open([mapFile])).toBe(false);
  await eventually(() => page.text('[role=alert]')).toMatch(/stone\.xml/);
  expect([page.rows, page.events[0].detail.code]).toEqual([['.#'], 'missing-file']);
  drop(page, tilesetFile);
  await eventually(() => page.rows).toEqual(YARD);
});

test('another level of the same file can be chosen', async () => {
  const level = (identifier, intGridCsv) => ({
    identifier,
    pxWid: 32,
    pxHei: 16,
    layerInstances: [
      {
        __identifier: 'Collisions',
        __type: 'IntGrid',
        __cWid: 2,
        __cHei: 1,
        __gridSize: 16,
        layerDefUid: 1,
        intGridCsv,
      },
    ],
  });
  const project = {
    jsonVersion: '1.5.3',
    defs: { layers: [], tilesets: [] },
    levels: [level('One', [1, 0]), level('Two', [0, 1])],
  };
  const page = await mount();
  await page.editor.open([new File([JSON.stringify(project)], 'world.ldtk')]);
  expect(page.rows).toEqual(['#.']);
  await frames();
  Object.assign(page.root.querySelector('.panel select'), { value: 'Two' }).dispatchEvent(
    new Event('change'),
  );
  await eventually(() => page.rows).toEqual(['.#']);
});

test('a bad file gives a message and an event, and loses neither the level nor its history', async () => {
  const page = await mount(levelOf(['..']));
  page.editor.edit((level) => (level.costs[0] = -1));
  drop(page, new File(['{ "layers": ['], 'broken.json'));
  await eventually(() => page.text('[role=alert]')).toMatch(/broken\.json/);
  expect(page.events.at(-1).detail).toMatchObject({ name: 'GridstrikeError', code: 'invalid-file' });
  expect(page.rows).toEqual(['#.']);
  page.editor.undo();
  expect(page.rows).toEqual(['..']);
});

test('reading shows progress, happens in a worker, and can be cancelled', async () => {
  const page = await mount(levelOf(['..']));
  const posted = vi.spyOn(Worker.prototype, 'postMessage');
  onTestFinished(() => posted.mockRestore());
  const opening = page.editor.open([new File([`${'.#'.repeat(500)}\n`.repeat(1000)], 'big.txt')]);
  await page.editor.updateComplete;
  expect([page.text('.message'), posted.mock.calls.length]).toEqual(['Reading big.txt…', 1]);
  await page.click('Cancel');
  expect([await opening, page.rows, page.text('.message'), page.events]).toEqual([false, ['..'], '', []]);
});

test('files still open where the host allows no worker', async () => {
  vi.stubGlobal('Worker', undefined);
  onTestFinished(() => vi.unstubAllGlobals());
  const page = await mount();
  await page.editor.open([mapFile, tilesetFile]);
  expect(page.rows).toEqual(YARD);
});

test('src fetches a level and its tileset, and a wrong one keeps what is open', async () => {
  const page = await mount(undefined, { src: '/tests/browser/fixtures/yard.tmx' });
  expect(page.rows).toEqual(YARD);
  page.editor.setAttribute('src', '/tests/browser/fixtures/absent.tmx');
  expect((await nextEvent(page.editor, 'error')).detail.message).toMatch(/absent\.tmx/);
  expect([page.rows, page.events.map(({ type }) => type)]).toEqual([YARD, ['load', 'error']]);
});

test.each([
  ['Save', 'Keep.level.json'],
  ['Tiled JSON', 'Keep.tmj'],
  ['CSV', 'Keep.csv'],
])('%s downloads a file that opens again', async (button, name) => {
  const page = await mount({ ...levelOf(['#3.', '..#'], [at('goal', 2, 0)]), name: 'Keep' });
  const clicked = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {});
  onTestFinished(() => clicked.mockRestore());
  await page.click('Level');
  await page.click(button);
  const [{ download, href }] = clicked.mock.contexts;
  expect(download).toBe(name);
  expect((await readLevel(await (await fetch(href)).blob(), { name })).costs).toEqual(
    page.editor.level.costs,
  );
});

test('names from a file are shown as text', async () => {
  const name = '<img src="x"><b id="made">';
  const page = await mount({
    ...levelOf(['....'], [at('spawn', 0, 0, { name }), at('goal', 3, 0, { name })]),
    name,
    rule: name,
    warnings: [name],
  });
  await page.drag([[0, 0]]);
  for (const panel of ['Objects', 'Analysis', 'Level']) {
    await page.click(panel);
    expect(page.text('.panel')).toContain(name);
    expect(page.root.querySelector('img, #made')).toBeNull();
  }
});
