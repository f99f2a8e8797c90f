import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { BLOCKED, readLevel, readScenarios, writeLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { corpusFolder, hasCorpus } from '../../support/corpus.js';
import { expectRefusal, expectSameEntities, stored, terrainOf } from './support.js';

const expected = hasCorpus ? JSON.parse(readFileSync(`${corpusFolder}/levels/expected.json`, 'utf8')) : {};

function open(path, options) {
  const name = `${corpusFolder}/${path}`;
  return readLevel(readFileSync(name), { name, resolve: (other) => readFile(other), hex: true, ...options });
}

/** The figures that expected.json keeps for a layer, taken from a level's walls. */
function wallFigures({ costs, width, origin }, shift) {
  const cells = [...costs.keys()].filter((cell) => costs[cell] === BLOCKED);
  const xs = cells.map((cell) => (cell % width) + origin.x - shift[0]);
  const ys = cells.map((cell) => Math.floor(cell / width) + origin.y - shift[1]);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const bbox = cells.length > 0 ? [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] : null;
  return { nonEmpty: cells.length, bbox, sumX: sum(xs), sumY: sum(ys) };
}

async function expectLayers(path, layers, options) {
  for (const { name, groups = [], offsetPx = [0, 0], nonEmpty, bbox, sumX, sumY } of layers) {
    const layer = [...groups, name].join('/');
    const level = await open(path, { ...options, walls: { layers: [layer] } });
    expect(level.layers.find((each) => each.path === layer).filled, layer).toBe(nonEmpty);
    const shift = offsetPx.map((pixels) => Math.ceil(pixels / level.tileSize.width - 0.5));
    const isCutOff = bbox && (bbox[0] + shift[0] < level.origin.x || bbox[1] + shift[1] < level.origin.y);
    if (isCutOff) expect(level.warnings.join()).toMatch(/outside the map/);
    else expect(wallFigures(level, shift), layer).toEqual({ nonEmpty, bbox, sumX, sumY });
  }
}

/** A staggered map's cells get other numbers, so its tiles are found by the cells that they turn into walls. */
async function expectDiamonds(path, { name, nonEmpty, sumX, sumY }) {
  const [bare, walled] = [await open(path), await open(path, { walls: { layers: [name] } })];
  const { width, origin } = walled;
  const sums = { nonEmpty: 0, sumX: 0, sumY: 0 };
  walled.costs.forEach((cost, cell) => {
    if (cost === bare.costs[cell]) return;
    const [x, y] = [(cell % width) + origin.x, Math.floor(cell / width) + origin.y];
    sums.nonEmpty++;
    sums.sumX += Math.floor((x - y - 1) / 2);
    sums.sumY += x + y;
  });
  expect(sums).toEqual({ nonEmpty, sumX, sumY });
}

describe.skipIf(!hasCorpus)('public levels', () => {
  it('are there to be read', () => expect(Object.keys(expected).length).toBeGreaterThan(0));

  for (const [file, facts] of Object.entries(expected)) {
    const path = `levels/${file}`;
    it(file, async () => {
      if (facts.orientation === 'hexagonal')
        await expectRefusal(readLevel(readFileSync(`${corpusFolder}/${path}`)), 'unsupported', /hex option/);
      if (facts.orientation === 'staggered') return expectDiamonds(path, facts.layers[0]);
      for (const [at, part] of (facts.levels ?? [facts]).entries()) {
        const level = await open(path, { level: at });
        await expectLayers(path, part.layers, { level: at });
        const objects = level.layers.filter(({ kind }) => kind === 'objects');
        expect(objects.reduce((sum, { filled }) => sum + filled, 0)).toBe(part.objects ?? part.entities ?? 0);
        if (part.width && !part.infinite)
          expect([level.width, level.height]).toEqual([part.width, part.height]);
        if (!level.costs.includes(BLOCKED))
          expect(level.warnings.join() + level.rule).toMatch(/No walls|property/);
      }
    });
  }

  it('Moving AI scenarios start and end on open ground', async () => {
    const files = readdirSync(`${corpusFolder}/movingai`, { recursive: true }).filter((file) =>
      file.endsWith('.scen'),
    );
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) {
      const { costs, width, height } = await open(`movingai/${file}`);
      const scenarios = await readScenarios(readFileSync(`${corpusFolder}/movingai/${file}`));
      expect([scenarios[0].width, scenarios[0].height]).toEqual([width, height]);
      const ends = scenarios.flatMap(({ start, goal }) => [start, goal]);
      expect(ends.filter(({ x, y }) => costs[y * width + x] !== 1)).toEqual([]);
    }
  });
});

const sameCosts = (a, b) =>
  a.width === b.width && Buffer.compare(...[a, b].map(({ costs }) => Buffer.from(costs.buffer))) === 0;

async function expectExports(level) {
  const through = (format, name) => readLevel(writeLevel(level, { format }), { hex: true, name });
  expect(stored(await through('gridstrike'))).toEqual(stored(level));
  expect(sameCosts(await through('csv', `${level.name}_walls.csv`), level), 'the cells of the CSV').toBe(
    true,
  );
  const tiled = await through('tiled');
  expect(sameCosts(tiled, level), 'the cells of the Tiled map').toBe(true);
  const rest = (of) => [
    of.name,
    of.origin,
    of.topology,
    of.terrain && terrainOf(of),
    of.edges,
    of.properties,
  ];
  expect(rest(tiled)).toEqual(rest(level));
  expectSameEntities(tiled.entities, level.entities, level.topology ? 3 : 6);
}

describe.skipIf(!hasCorpus)('public levels come back from each export', () => {
  const maps = hasCorpus ? readdirSync(`${corpusFolder}/movingai`, { recursive: true }) : [];

  for (const file of Object.keys(expected)) {
    it(file, async () => {
      const path = `levels/${file}`;
      for (const level of (await open(path)).levels.keys())
        for (const edges of [false, true]) await expectExports(await open(path, { level, edges }));
    });
  }

  for (const file of maps.filter((name) => name.endsWith('.map')))
    it(file, async () => expectExports(await open(`movingai/${file}`)));
});
