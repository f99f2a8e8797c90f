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

const ldtkLevel = (identifier, intGridCsv) => ({
  identifier,
  pxWid: 32,
  pxHei: 16,
  layerInstances: [
    {
      __identifier: 'Ground',
      __type: 'IntGrid',
      __cWid: 2,
      __cHei: 1,
      __gridSize: 16,
      layerDefUid: 1,
      intGridCsv,
    },
  ],
});
const jsonFile = (name, data) => new File([JSON.stringify(data)], name);
const intGridValues = [
  { value: 1, identifier: 'grass' },
  { value: 2, identifier: 'wall' },
];
const ldtkProject = (levels) =>
  jsonFile('world.ldtk', {
    jsonVersion: '1.5.3',
    defs: { layers: [{ uid: 1, intGridValues }], tilesets: [] },
    levels,
  });
const [ONE, TWO] = [ldtkLevel('One', [2, 1]), ldtkLevel('Two', [1, 2])];

test('another level of the same file can be chosen', async () => {
  const page = await mount();
  await page.editor.open([ldtkProject([ONE, TWO])]);
  expect(page.rows).toEqual(['#.']);
  await page.enter('Level of the file', 'Two');
  await eventually(() => page.rows).toEqual(['.#']);
});

const apart = (level) => ({
  ...level,
  layerInstances: null,
  externalRelPath: `world/${level.identifier}.ldtkl`,
});

test('an LDtk project opens with whichever of its level files comes with it', async () => {
  const page = await mount();
  await page.editor.open([ldtkProject([ONE, TWO].map(apart)), jsonFile('Two.ldtkl', TWO)]);
  expect(page.rows).toEqual(['.#']);
});

test("an LDtk level that is dropped after its project has the project's walls, asked for or not", async () => {
  const page = await mount();
  await page.editor.open([ldtkProject([ONE, TWO].map(apart))]);
  await eventually(() => page.text('[role=alert]')).toMatch(/One\.ldtkl/);
  await page.editor.open([jsonFile('One.ldtkl', ONE)]);
  await frames();
  expect([page.rows, page.text('[role=alert]')]).toEqual([['#.'], '']);
  await page.editor.open([jsonFile('Two.ldtkl', TWO)]);
  expect(page.rows).toEqual(['.#']);
});

test.each(['with', 'after'])(
  'a Tiled project that is dropped %s its map gives classes their defaults',
  async (when) => {
    const members = [{ name: 'damage', type: 'int', value: 7 }];
    const project = jsonFile('game.tiled-project', {
      folders: ['.'],
      propertyTypes: [{ id: 1, name: 'tower', type: 'class', members }],
    });
    const layers = [
      { type: 'objectgroup', name: 'Things', objects: [{ id: 1, type: 'tower', x: 8, y: 8, point: true }] },
    ];
    const keep = jsonFile('keep.tmj', {
      type: 'map',
      orientation: 'orthogonal',
      width: 2,
      height: 1,
      tilewidth: 16,
      tileheight: 16,
      tilesets: [],
      layers,
    });
    const page = await mount();
    for (const files of when === 'with' ? [[project, keep]] : [[keep], [project]])
      await page.editor.open(files);
    expect(page.editor.level.entities[0].properties.damage).toBe(7);
  },
);

test('after a missing tileset, a wrong file is refused for its own cause', async () => {
  const page = await mount();
  await page.editor.open([mapFile]);
  await page.editor.open([new File(['{ "layers": ['], 'broken.json')]);
  expect(page.events.at(-1).detail).toMatchObject({
    code: 'invalid-file',
    message: expect.stringMatching(/^broken\.json/),
  });
  await frames();
  expect(page.text('[role=alert]')).not.toMatch(/stone/);
});

test('of several maps it says which it opened and offers the rest, and of no file it says so', async () => {
  const page = await mount();
  drop(page, new File(['#.\n..\n'], 'a.txt'), new File(['.#\n..\n'], 'b.txt'));
  await eventually(() => page.text('.message')).toMatch(/Opened a\.txt, and left b\.txt/);
  await page.enter('File', 'b.txt');
  await eventually(() => page.rows[0]).toBe('.#');
  expect(await page.editor.open([])).toBe(false);
  await eventually(() => page.text('[role=alert]')).toMatch(/no file/);
});

test("a table's walls can be any numbers", async () => {
  const page = await mount();
  await page.editor.open([new File(['1,7,1\n1,1,9\n'], 'a.csv')]);
  await page.enter('Walls are', '7, 9');
  await eventually(() => page.rows).toEqual(['.#.', '..#']);
});

test("a reader's warnings are announced and listed", async () => {
  const page = await mount();
  const odd = map.replace(
    '</map>',
    '<objectgroup><object id="9" type="spawn" x="0" y="0"><properties><property name="speed" value="fast"/></properties></object></objectgroup></map>',
  );
  await page.editor.open([new File([odd], 'yard.tmx'), tilesetFile]);
  await frames();
  expect(page.text('.message')).toMatch(/Opened with \d warning/);
  expect(page.text('.panel .warning')).toMatch(/fast/);
});

test('an export says that it has no art, and never has the name of its source', async () => {
  const page = await mount();
  const clicked = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {});
  onTestFinished(() => clicked.mockRestore());
  await page.editor.open([new File(['0,1\n0,0\n'], 'Keep-export.csv')]);
  await page.enter('Name', 'keep');
  await page.click('CSV');
  expect(clicked.mock.contexts[0].download).toBe('keep-export-2.csv');
  expect(page.text('.message')).toMatch(/has no art, so it does not replace/);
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
  ['Tiled JSON', 'Keep-export.tmj'],
  ['CSV', 'Keep-export.csv'],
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
