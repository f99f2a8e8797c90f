import { readLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { picture, terrainOf, tmx, tmxLayer, tmxProperties, tmxTileset } from './support.js';

describe('a terrain property', () => {
  const read = (body) => readLevel(tmx(4, 1, body), { walls: { layers: [] } });

  it('counts on a tile before its layer or group, and on the top layer', async () => {
    const level = await read(
      tmxTileset({ Terrain: 'swamp' }, {}, { terrain: 'bridge' }) +
        `<group>${tmxProperties({ terrain: 'grass' })}${tmxLayer('Ground', '1,2,1,0')}</group>` +
        tmxLayer('Over', '2,0,3,0'),
    );
    expect([terrainOf(level), picture(level), level.warnings]).toEqual(['swamp grass bridge -', '....', []]);
  });

  it('paints an area, which stays an entity, and not the ground under a unit', async () => {
    const object = (type, x) =>
      `<object type="${type}" x="${x}" y="0" width="32" height="16">${tmxProperties({ terrain: 'water' })}</object>`;
    const level = await read(`<objectgroup>${object('', 0)}${object('unit', 32)}</objectgroup>`);
    expect([terrainOf(level), level.entities.length]).toEqual(['water water - -', 2]);
  });

  it('leaves no name that is covered everywhere, and no terrain where none is named', async () => {
    const tiles = tmxTileset({ terrain: 'mud' }, { terrain: 7 }, { terrain: true });
    const level = await read(tiles + tmxLayer('A', '1,0,0,0') + tmxLayer('B', '2,0,0,0'));
    expect(level.terrain).toEqual({ names: ['7'], cells: Uint8Array.of(1, 0, 0, 0) });
    const none = await read(tiles + tmxLayer('A', '3,0,0,0'));
    expect(['terrain' in none, none.warnings]).toEqual([false, [expect.stringMatching(/true, not a name/)]]);
  });

  it("is not Tiled's old attribute for a tile's corners", async () => {
    const tileset = '<tileset firstgid="1"><tile id="0" terrain="0,0,0,1"/></tileset>';
    expect((await read(tileset + tmxLayer('A', '1,1,1,1'))).terrain).toBeUndefined();
  });

  it('past a limit is left out with a warning, and the map still opens', async () => {
    const names = ['n'.repeat(257), ...Array.from({ length: 256 }, (_, at) => `t${at}`)];
    const body =
      tmxTileset(...names.map((terrain) => ({ terrain }))) +
      tmxLayer(
        'A',
        names.map((_, at) => at + 1),
      );
    const { terrain, warnings } = await readLevel(tmx(257, 1, body), { walls: { layers: [] } });
    expect(terrain.names).toEqual(names.slice(1, 256));
    expect(warnings).toEqual([
      expect.stringMatching(/"nnn.*left out/),
      expect.stringMatching(/"t255".*255 terrains/),
    ]);
  });
});

describe("LDtk's IntGrid values", () => {
  const intGridValues = ['Walls', 'water', null, 'spawn', 'forest', null].map((identifier, at) => ({
    value: at + 1,
    identifier,
    groupUid: at >= 4 ? 1 : 0,
  }));
  const layer = (__gridSize, intGridCsv) => ({
    __identifier: `Grid${__gridSize}`,
    __type: 'IntGrid',
    __cWid: 96 / __gridSize,
    __cHei: 16 / __gridSize,
    __gridSize,
    layerDefUid: 1,
    intGridCsv,
  });
  const read = (...layerInstances) =>
    readLevel(
      JSON.stringify({
        defs: { layers: [{ uid: 1, intGridValues, intGridValuesGroups: [{ uid: 1, identifier: 'woods' }] }] },
        levels: [{ identifier: 'A', pxWid: 96, pxHei: 16, layerInstances }],
      }),
    );

  it("are terrain by their own name or their group's, unless that names a wall or an entity", async () => {
    const level = await read(layer(16, [1, 2, 3, 4, 5, 6]));
    expect([terrainOf(level), picture(level)]).toEqual(['- water - - forest woods', '#.....']);
  });

  it('in a finer layer leave the size of the level alone', async () => {
    const fine = Array.from({ length: 24 }, (_, cell) => (cell % 12 >= 8 ? 2 : 0));
    const level = await read(layer(8, fine), layer(16, [1, 0, 0, 0, 0, 5]));
    expect([terrainOf(level), picture(level)]).toEqual(['- - - - water water', '#.....']);
    expect(level.warnings).toEqual([expect.stringMatching(/"Grid8" does not line up/)]);
  });
});
