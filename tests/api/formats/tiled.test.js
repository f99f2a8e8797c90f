import { readLevel, roleOf } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import {
  expectRefusal,
  fixture,
  openFixture,
  picture,
  tmj,
  tmx,
  tmxLayer,
  tmxProperties,
  tmxTileset,
} from './support.js';

const objects = (body, name = 'Things') => `<objectgroup name="${name}">${body}</objectgroup>`;
const pictureOf = async (text, options) => picture(await readLevel(text, options));
const entitiesOf = async (text) => (await readLevel(text)).entities;

describe('Tiled layers', () => {
  it.each(['Csv', 'Plain', 'Zlib', 'Gzip', 'Zstd', 'Packed/Tags'])('decodes %s', async (layer) => {
    const level = await openFixture('yard.tmx', { walls: { layers: [layer], values: [2, 3] } });
    expect(picture(level)).toBe('..#..#/.##.../.#..##/......');
  });

  it('unpacks the same cells from zstd as from zlib', async () => {
    const [zstd, zlib] = await Promise.all(
      ['zstd', 'zlib'].map((name) =>
        openFixture('packed.tmj', { walls: { layers: [name], values: [1, 300] } }),
      ),
    );
    expect(zstd.costs).toContain(-1);
    expect(zstd.costs).toEqual(zlib.costs);
  });

  it('takes the bounds of an infinite map from its chunks', async () => {
    const level = await openFixture('cave.tmj');
    expect(picture(level)).toBe('#.#./.1.5../...#/..#.');
    expect(level.origin).toEqual({ x: -2, y: -2 });
    expect(level.entities).toMatchObject([{ x: 1.5, y: 2.5, forward: { x: 0, y: 1 } }]);
  });

  it('clears all four flip bits before looking a tile up', async () => {
    const gids = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28, 15 * 2 ** 28].map((flips) => flips + 2);
    expect(
      await pictureOf(
        tmx(6, 1, tmxTileset({}, { collides: true }) + tmxLayer('Ground', [...gids, 2 ** 31 + 1])),
      ),
    ).toBe('#####.');
  });

  it('reads collides="false" as open ground, with or without a type', async () => {
    const tileset = tmxTileset({ collides: false }, { collides: 'false' }, { collides: 'True' });
    expect(await pictureOf(tmx(3, 1, tileset + tmxLayer('Ground', '1,2,3')))).toBe('..#');
  });

  it("finds a hidden collision layer inside groups, with the groups' offsets", async () => {
    const layer = tmxLayer('Collisions', '1,0,0,0,0,0', '', 'visible="0"');
    const level = await readLevel(
      tmx(
        3,
        2,
        `<group name="A" offsetx="16"><group name="B" offsetx="16" offsety="16">${layer}</group></group>`,
      ),
    );
    expect(picture(level)).toBe('.../..#');
    expect(level.layers).toEqual([{ name: 'Collisions', path: 'A/B/Collisions', kind: 'tiles', filled: 1 }]);
    expect(level.warnings).toEqual([]);
  });

  it('warns when an offset is not a whole cell, or pushes walls off the map', async () => {
    const { warnings } = await readLevel(tmx(2, 1, tmxLayer('Walls', '1,1', '', 'offsetx="13"')));
    expect(warnings).toEqual([
      expect.stringMatching(/does not line up/),
      expect.stringMatching(/outside the map/),
    ]);
  });

  it('reads class as type, and properties stored as an object', async () => {
    const layers = [
      { type: 'tilelayer', name: 'Ground', data: [1, 2] },
      {
        type: 'objectgroup',
        name: 'Things',
        objects: [{ class: 'tower', x: 8, y: 8, properties: { radius: '1.5' } }],
      },
    ];
    const level = await readLevel(
      tmj(2, 1, layers, { tilesets: [{ firstgid: 1, tileproperties: { 1: { collides: 'true' } } }] }),
    );
    expect(picture(level)).toBe('.#');
    expect(level.entities).toMatchObject([{ type: 'tower', shape: { kind: 'circle', radius: 1.5 } }]);
  });

  it('applies the properties of an image collection with gaps in its ids', async () => {
    const tile = (id, inside) =>
      `<tile id="${id}">${inside}<image width="16" height="16" source="a.png"/></tile>`;
    const tileset = `<tileset firstgid="1" tilecount="2" columns="0">${tile(0, '')}${tile(40, tmxProperties({ collides: true }))}</tileset>`;
    expect(await pictureOf(tmx(2, 1, tileset + tmxLayer('Ground', '1,41')))).toBe('.#');
  });

  it('blocks the cells under collision shapes, flipped with a tile larger than a cell', async () => {
    const tileset =
      '<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0"><objectgroup><object x="0" y="0" width="12" height="12"/></objectgroup></tile></tileset>';
    const walls = (gid) => pictureOf(tmx(2, 2, tileset + tmxLayer('Trees', [0, 0, gid, 0])));
    expect(await walls(1)).toBe('#./..');
    expect(await walls(1 + 2 ** 31)).toBe('.#/..');
    expect(await walls(1 + 2 ** 30)).toBe('../#.');
  });

  it.each([
    ['hexagonal', /"hexagonal" map.*hex option/],
    ['triangular', /"triangular"/],
  ])('refuses a %s map by name', (orientation, message) =>
    expectRefusal(readLevel(tmx(1, 1, '', { orientation })), 'unsupported', message),
  );
});

describe('Tiled objects', () => {
  it.each([
    ['a rectangle', '<object x="16" y="16" width="32" height="16"/>', '..../.##./..../....'],
    [
      'one that overshoots by a pixel',
      '<object x="15" y="15" width="34" height="18"/>',
      '..../.##./..../....',
    ],
    [
      'a thin one on the line between cells',
      '<object x="31" y="0" width="2" height="32"/>',
      '.##./.##./..../....',
    ],
    ['a turned one', '<object x="32" y="0" width="48" height="16" rotation="90"/>', '.#../.#../.#../....'],
    ['a triangle', '<object x="0" y="0"><polygon points="0,0 64,0 0,64"/></object>', '####/###./##../#...'],
    ['a line', '<object x="8" y="8"><polyline points="0,0 32,0 32,48"/></object>', '###./..#./..#./..#.'],
    ['an ellipse', '<object x="14" y="14" width="36" height="36"><ellipse/></object>', '.##./####/####/.##.'],
  ])('draws %s as walls', async (_, body, expected) => {
    const level = await readLevel(tmx(4, 4, objects(body, 'Collision')));
    expect(picture(level)).toBe(expected);
    expect(level.entities).toEqual([]);
  });

  it('anchors a tile object at its bottom left, unless the tileset says otherwise', async () => {
    const place = async (alignment, rotation = 0) => {
      const tileset = `<tileset firstgid="1" tilewidth="16" tileheight="16" ${alignment}/>`;
      const [{ x, y }] = await entitiesOf(
        tmx(4, 4, tileset + objects(`<object gid="1" x="32" y="32" rotation="${rotation}"/>`)),
      );
      return [x, y];
    };
    expect(await place('')).toEqual([2.5, 1.5]);
    expect(await place('', 90)).toEqual([2.5, 2.5]);
    expect(await place('objectalignment="topright"')).toEqual([1.5, 2.5]);
    expect(await place('objectalignment="center"')).toEqual([2, 2]);
  });

  it('divides both isometric coordinates by the tile height', async () => {
    const body = objects(
      '<object type="spawn" x="80" y="16"><point/></object><object type="wall" x="32" y="32" width="32" height="32"/><object gid="1" x="32" y="96" width="64" height="128"/>',
    );
    const level = await readLevel(
      tmx(3, 3, body, { orientation: 'isometric', tilewidth: 64, tileheight: 32 }),
    );
    expect(picture(level)).toBe('.../.#./...');
    expect(level.entities).toMatchObject([
      { x: 2.5, y: 0.5 },
      { x: 0.5, y: 2.5 },
    ]);
    expect(level.tileSize).toEqual({ width: 64, height: 32 });
  });

  it('lets an instance outrank its template, and that its tile', async () => {
    const level = await openFixture('yard.tmx');
    expect(level.entities.map(roleOf)).toEqual(['spawn', 'goal', 'attacker']);
    expect(level.entities[2]).toMatchObject({
      type: 'tower',
      name: 'Archer',
      x: 3.5,
      y: 1.5,
      shape: { radius: 2 },
      properties: { damage: 4, cooldown: 0.5 },
    });
    expect(picture(level)).toBe('..#..2.5/.2.5#.../.2.5..##/#.....');
  });
});

describe('files that a map needs', () => {
  const map = tmx(
    1,
    1,
    '<tileset firstgid="1" source="..\\sets/./yard-tiles.xml"/>' + tmxLayer('Ground', '2'),
  );

  it.each([
    ['maps/a.tmx', 'sets/yard-tiles.xml'],
    ['a.tmx', '../sets/yard-tiles.xml'],
    ['/game/maps/a.tmx', '/game/sets/yard-tiles.xml'],
    ['C:\\game\\maps\\a.tmx', 'C:/game/sets/yard-tiles.xml'],
    ['https://game.example/maps/a.tmx?v=a/b', 'https://game.example/sets/yard-tiles.xml'],
  ])('are joined to the folder of %s', async (name, expected) => {
    const asked = [];
    expect(
      await pictureOf(map, { name, resolve: (path) => (asked.push(path), fixture('yard-tiles.xml')) }),
    ).toBe('#');
    expect(asked).toEqual([expected]);
  });

  it('are named when missing, and never skipped', async () => {
    for (const resolve of [undefined, () => undefined, () => Promise.reject(new Error('404'))]) {
      await expectRefusal(
        readLevel(map, { name: 'maps/a.tmx', resolve }),
        'missing-file',
        /maps\/a\.tmx.*sets\/yard-tiles\.xml/,
      );
    }
    await expectRefusal(
      readLevel(map, { resolve: () => '<html></html>' }),
      'invalid-file',
      /yard-tiles\.xml: it is not the Tiled tileset/,
    );
  });

  it('are never found through XML entities', async () => {
    const asked = [];
    const text =
      '<!DOCTYPE map [<!ENTITY cells SYSTEM "cells.txt">]>\n' +
      tmx(1, 1, tmxLayer('Walls', '&cells;')).replace(/^.*\n/, '');
    await expectRefusal(
      readLevel(text, { resolve: (path) => asked.push(path) }),
      'invalid-file',
      /line 3.*&cells;/,
    );
    expect(asked).toEqual([]);
  });

  it('are not mistaken for maps', () =>
    expectRefusal(openFixture('yard-tiles.xml'), 'unsupported', /tileset, not a map/));
});

describe('a broken Tiled map', () => {
  const yard = fixture('yard.tmx').toString();
  const open = (text) => readLevel(text, { name: 'yard.tmx', resolve: fixture });

  it.each([
    ['1,3,2,1,1,1,', '1,3,2,1,1,', /yard\.tmx, layer "Csv": its data holds 23 cells, but its size needs 24/],
    ['1,3,2,1,1,1,', '1,3,?,1,1,1,', /layer "Csv", cell \(2, 1\): "\?"/],
    ['tilewidth="16"', 'tilewidth="wide"', /tilewidth is "wide", but must be a number/],
    ['</group>', '', /yard\.tmx, line \d+, column \d+: the XML is broken/],
    [/(zlib">[^<]*)[^<]{4}(....<)/, '$1AAAA$2', /layer "Packed\/Zlib": its (zlib )?data/],
    [/(gzip">.{14})./, '$1!', /layer "Packed\/Gzip": its data is not valid base64/],
  ])('names the place and the cause (%#)', (from, to, message) =>
    expectRefusal(open(yard.replace(from, to)), 'invalid-file', message),
  );

  it('never reads damaged deflate data as other cells', async () => {
    const map = JSON.parse(fixture('packed.tmj'));
    const walls = { layers: ['zlib'] };
    const clean = await pictureOf(JSON.stringify(map), { walls });
    const bytes = Array.from(atob(map.layers[1].data), (byte) => byte.charCodeAt(0));
    for (let at = 0; at < bytes.length; at += 3) {
      map.layers[1].data = btoa(String.fromCharCode(...bytes.with(at, bytes[at] ^ 4)));
      expect([clean, 'invalid-file']).toContain(
        await pictureOf(JSON.stringify(map), { walls }).catch(({ code }) => code),
      );
    }
  });
});
