import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { BLOCKED, createLevel, readLevel, writeLevel } from 'gridstrike/formats';
import { describe, expect, it, onTestFinished } from 'vitest';
import { boards, levels } from './arbitraries.js';
import { expectSameEntities, openFixture, terrainOf } from './support.js';

const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
const hasTiled = spawnSync('tiled', ['--version'], { env }).status === 0;

function expectSameLevel(actual, expected, digits) {
  const { name, width, height, costs, origin, tileSize, orientation, properties, extra } = expected;
  expect(actual).toMatchObject({ name, width, height, costs, origin, tileSize, orientation });
  expect([actual.properties, actual.extra]).toEqual([properties, extra]);
  expectSameEntities(actual.entities, expected.entities, digits);
}

describe('the Tiled export', () => {
  it('reads back with the same cells and entities', () =>
    fc.assert(
      fc.asyncProperty(levels, async (input) =>
        expectSameLevel(await readLevel(writeLevel(input, { format: 'tiled' })), createLevel(input)),
      ),
      { seed: 3, numRuns: 300 },
    ));

  it('keeps hexes, terrain and edges, which need no option to come back as edges', () =>
    fc.assert(
      fc.asyncProperty(boards, async (input) => {
        const level = createLevel(input);
        const back = await readLevel(writeLevel(input, { format: 'tiled' }), { hex: true });
        expectSameLevel(back, level, 3);
        const board = (of) => [of.topology, of.hexSide, terrainOf(of), of.edges];
        expect(board(back)).toEqual(board(level));
      }),
      { seed: 5, numRuns: 200 },
    ));

  it.each(['hex-odd-r', 'hex-even-q'])(
    'gives %s a size of its own, and keeps an entity in its hex',
    async (topology) => {
      const input = { width: 4, height: 4, topology, entities: [{ type: 'goal', x: 2, y: 1 }] };
      const back = await readLevel(writeLevel(input, { format: 'tiled' }), { hex: true });
      expect(back.tileSize).toEqual(
        topology.endsWith('r') ? { width: 28, height: 32 } : { width: 32, height: 28 },
      );
      expect([Math.floor(back.entities[0].x), Math.floor(back.entities[0].y)]).toEqual([2, 1]);
    },
  );

  it.skipIf(!hasTiled).each(['orthogonal', 'isometric'])(
    'comes back from Tiled itself (%s)',
    async (orientation) => {
      const folder = mkdtempSync(join(tmpdir(), 'gridstrike-tiled-'));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const level = { ...(await openFixture('version-1.level.json')), orientation };
      writeFileSync(join(folder, 'in.tmj'), writeLevel(level, { format: 'tiled' }));
      execFileSync('tiled', ['--export-map', 'tmx', 'in.tmj', 'out.tmx'], {
        cwd: folder,
        env,
        stdio: 'pipe',
      });
      expectSameLevel(await readLevel(readFileSync(join(folder, 'out.tmx'))), level, 3);
    },
  );

  it("gives Phaser's parser the same walls and objects", async () => {
    const require = createRequire(import.meta.url);
    const source = join(dirname(require.resolve('phaser/package.json')), 'src');
    // The parser imports Phaser's probe of the browser, though it makes no use of it.
    require.cache[join(source, 'device/index.js')] = {
      loaded: true,
      exports: { os: {}, browser: {}, features: {} },
    };
    const parse = require(join(source, 'tilemaps/parsers/tiled/ParseJSONTiled.js'));
    const level = await openFixture('version-1.level.json');
    const map = parse('level', JSON.parse(writeLevel(level, { format: 'tiled' })), false);
    const costs = map.layers[0].data
      .flat()
      .map(({ properties }) => (properties.collides ? BLOCKED : properties.cost));
    expect(Float32Array.from(costs)).toEqual(level.costs);
    expect(map.objects[0].objects.map(({ type }) => type)).toEqual(level.entities.map(({ type }) => type));
  });
});

it('the CSV export reads back with the same costs, whatever the file is called', () =>
  fc.assert(
    fc.asyncProperty(
      levels,
      fc.constantFrom(undefined, 'City walls.csv', 'map_Collisions.csv'),
      async (input, name) => {
        const { width, height, costs } = createLevel(input);
        expect(await readLevel(writeLevel(input, { format: 'csv' }), { name })).toMatchObject({
          width,
          height,
          costs,
        });
      },
    ),
    { seed: 4, numRuns: 300 },
  ));
