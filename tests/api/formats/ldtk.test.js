import { listLevels, readLevel, roleOf } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { expectRefusal, fixture, openFixture, picture } from './support.js';

describe('LDtk', () => {
  it('reads IntGrid names, tile tags under other tiles, tile data, and entities by their pivot', async () => {
    const level = await openFixture('keep.ldtk', { level: 'Day/Hall' });
    expect(picture(level)).toBe('.#.#/.#../..3.');
    expect(level).toMatchObject({
      format: 'ldtk',
      tileSize: { width: 16 },
      properties: { music: 'lute' },
      warnings: [],
    });
    expect(level.entities).toMatchObject([
      {
        type: 'Tower',
        name: 'Keep',
        x: 0.5,
        y: 2,
        shape: { kind: 'circle', radius: 2.5 },
        properties: { health: 40 },
      },
    ]);
  });

  it('reads a separate level file, in whose old sparse grid v: 0 is a filled cell', async () => {
    const level = await openFixture('keep.ldtk', { level: 'Night/Hall' });
    expect(picture(level)).toBe('#.../..#./....');
    expect(level.entities).toMatchObject([{ x: 3.5, y: 2 }]);
    expect(roleOf(level.entities[0])).toBe('hero');
    expect(picture(await openFixture('night.ldtkl'))).toBe('#.../..#./....');
  });

  it('uses the finest grid among the layers that shape the ground', async () => {
    const level = await openFixture('keep.ldtk', { level: 0, walls: { layers: ['Fine'] } });
    expect(picture(level)).toBe('#......./......../......../......../....33../....33.#');
    expect(level.entities[0]).toMatchObject({ x: 1, y: 4 });
  });

  it('chooses walls by IntGrid name or number', async () => {
    expect(picture(await openFixture('keep.ldtk', { walls: { values: ['Grass'] } }))).toBe('#.#./#.../..3#');
    expect(picture(await openFixture('keep.ldtk', { walls: { values: [2] } }))).toBe('.#../.#../..3.');
  });

  describe('tiles that rules paint', () => {
    // In the fixture, tile 0 is tagged Wall, tile 5 has a cost, and tile 4 is plain.
    function withRuleTiles(layerName, ids, changes) {
      const project = JSON.parse(fixture('keep.ldtk'));
      const layer = project.worlds[0].levels[0].layerInstances.find(
        (each) => each.__identifier === layerName,
      );
      const autoLayerTiles = ids.map((t, x) => ({ px: [16 * x, 32], t }));
      Object.assign(layer, { __tilesetDefUid: 9, gridTiles: [], autoLayerTiles, ...changes });
      return readLevel(JSON.stringify(project), { level: 0 });
    }

    it('count on an auto-layer', async () => {
      const level = await withRuleTiles('Props', [0, 5], { __type: 'AutoLayer' });
      expect([picture(level), level.warnings]).toEqual(['.#../.#../#3..', []]);
    });

    it('do not count on an IntGrid layer, and a warning names those that would', async () => {
      const level = await withRuleTiles('Ground', [0, 5, 4]);
      expect(picture(level)).toBe('.#.#/.#../..3.');
      expect(level.warnings).toEqual([expect.stringMatching(/"Ground".*rules paint: 0, 5\. .*auto-layer/)]);
      expect((await withRuleTiles('Ground', [4])).warnings).toEqual([]);
    });
  });

  it('lists levels without opening their files, and says when it took the first', async () => {
    expect(await listLevels(fixture('keep.ldtk'))).toEqual(['Day/Hall', 'Night/Hall']);
    expect(await listLevels(fixture('maze.txt'), { name: 'a/maze.txt' })).toEqual(['maze']);
    const level = await openFixture('keep.ldtk');
    expect(level.layers.map(({ name }) => name)).toEqual(['Fine', 'Props', 'Ground', 'Things']);
    expect(level.warnings).toEqual([expect.stringMatching(/2 levels.*"Day\/Hall", "Night\/Hall"/)]);
  });

  it('names a level or a file that is not there', async () => {
    await expectRefusal(
      openFixture('keep.ldtk', { level: 'Cellar' }),
      'invalid-argument',
      /"Cellar", but its levels are "Day\/Hall"/,
    );
    await expectRefusal(
      openFixture('keep.ldtk', { level: 1, resolve: () => null }),
      'missing-file',
      /night\.ldtkl/,
    );
  });

  it('reads the simplified export from its data.json or from a CSV file alone', async () => {
    const level = await openFixture('data.json');
    expect(picture(level)).toBe('.#../.#../...#');
    expect(level).toMatchObject({
      tileSize: { width: 16 },
      entities: [{ type: 'Goal', x: 3.5, y: 1.5, properties: { team: 2 } }],
    });
    expect(picture(await openFixture('Collisions.csv'))).toBe('.#../.#../...#');
    await expectRefusal(readLevel(fixture('data.json')), 'missing-file', /Collisions\.csv/);
  });
});

describe('Sprite Fusion', () => {
  it('reads colliders, with tile "0" a real tile, and attributes', async () => {
    const level = await openFixture('fusion.json');
    expect(picture(level)).toBe('.#../2.5.#.');
    expect(level.entities).toMatchObject([{ type: 'spawn', x: 3.5, y: 1.5, properties: { count: 3 } }]);
  });

  it('names a tile that is off the map', () =>
    expectRefusal(
      readLevel(fixture('fusion.json').toString().replace('"x": 2', '"x": 4')),
      'invalid-file',
      /"Rocks", tiles\[1\]: it is at \(4, 1\)/,
    ));
});
