import { readLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { edgesOf, expectRefusal, picture, tmx, tmxLayer, tmxProperties, tmxTileset } from './support.js';

const read = (body, options = { edges: true }, attributes = {}) =>
  readLevel(tmx(3, 3, body, attributes), options);
const inMiddle = (gid, name = 'Ground') => tmxLayer(name, `0,0,0,0,${gid},0,0,0,0`);
const OPEN = '.../.../...';

describe('one-way tiles', () => {
  it.each([
    ['ge_collide_up', '1,1 ledge 1,0'],
    ['ge_collide_down', '1,1 ledge 1,2'],
    ['ge_collide_left', '1,1 ledge 0,1'],
    ['ge_collide_right', '1,1 ledge 2,1'],
    ['collideTop', '1,1 ledge 1,0'],
  ])('with %s can be left by that side, and not entered', async (property, edge) => {
    const level = await read(tmxTileset({ [property]: true }) + inMiddle(1));
    expect([picture(level), edgesOf(level), level.warnings]).toEqual([OPEN, [edge], []]);
  });

  it('make a wall where two face each other, add up over layers, and need none at the border', async () => {
    const tiles = tmxTileset({ ge_collide_right: true, ge_collide_up: false }, { ge_collide_left: true });
    const level = await read(tiles + tmxLayer('A', '1,2,1,0,0,0,0,0,0') + tmxLayer('B', '2,1,0,0,0,0,0,0,0'));
    expect(edgesOf(level)).toEqual(['0,0 wall 1,0', '1,0 ledge 2,0']);
  });

  it('outrank the name of their layer, but only when they are read', async () => {
    const body = tmxTileset({ ge_collide_up: true }) + inMiddle(1, 'Collisions');
    expect(picture(await read(body))).toBe(OPEN);
    const level = await read(body, {});
    expect([picture(level), 'edges' in level]).toEqual(['.../.#./...', false]);
    expect(level.warnings).toEqual([expect.stringMatching(/"ge_collide_up".*edges option/)]);
  });

  it('keep their sides when flipped, as in grid-engine, and say so', async () => {
    const level = await read(tmxTileset({ ge_collide_left: true }) + inMiddle(1 + 2 ** 31));
    expect([edgesOf(level), level.warnings]).toEqual([['1,1 ledge 0,1'], [expect.stringMatching(/flipped/)]]);
  });

  it.each([
    ['ge_collide_up-left', {}],
    ['ge_cost_up', {}],
    ['ge_collide_up', { orientation: 'hexagonal' }],
    ['ge_collide_up', { orientation: 'staggered' }],
  ])('warn that %s is not supported on %o', async (property, map) => {
    const level = await read(tmxTileset({ [property]: true }) + inMiddle(1), { edges: true, hex: true }, map);
    expect(level.edges).toBeUndefined();
    expect(level.warnings).toContainEqual(expect.stringMatching(`"${property}".*not supported`));
  });
});

describe('collision lines', () => {
  const drawn = (object) => `<objectgroup name="Collisions">${object}</objectgroup>`;
  const line = (points, inside = '') =>
    drawn(`<object x="0" y="0">${inside}<polyline points="${points}"/></object>`);

  it.each([
    ['along a side', line('16,0 16,32'), ['0,0 wall 1,0', '0,1 wall 1,1']],
    ['drawn backwards, round a corner', line('32,16 16,16 16,0'), ['0,0 wall 1,0', '1,0 wall 1,1']],
    ['drawn by a shaky hand', line('15,-1 17,17 16.5,16'), ['0,0 wall 1,0']],
    ['in tiny pieces', line(Array.from({ length: 17 }, (_, y) => `16,${y}`).join(' ')), ['0,0 wall 1,0']],
    ['along part of a side', line('16,20 16,26'), ['0,1 wall 1,1']],
    ['as a rectangle of no height', drawn('<object x="16" y="32" width="16"/>'), ['1,1 wall 1,2']],
    ['as a thin rectangle', drawn('<object x="15" y="16" width="2" height="16"/>'), ['0,1 wall 1,1']],
    ['that lets sight through', line('16,0 16,16', tmxProperties({ opaque: false })), ['0,0 window 1,0']],
    ['round the map', line('0,0 48,0 48,48 0,48 0,0'), []],
  ])('become edges: %s', async (_, body, edges) => {
    const level = await read(body);
    expect([picture(level), edgesOf(level), level.warnings, level.entities]).toEqual([OPEN, edges, [], []]);
  });

  it('stay walls without the option, which a warning names', async () => {
    const level = await read(line('16,0 16,32'), {});
    expect([picture(level), level.edges]).toEqual(['.#./.#./.#.', undefined]);
    expect(level.warnings).toEqual([expect.stringMatching(/"Collisions".*edges option/)]);
  });

  it('are walls where they leave the sides, as areas and points are', async () => {
    const level = await read(line('16,0 16,16 17,24 40,24'));
    expect([picture(level), edgesOf(level)]).toEqual(['.../.##/...', ['0,0 wall 1,0', '0,1 wall 1,1']]);
    for (const object of [
      '<object x="16" y="16" width="16" height="16"/>',
      `<object x="16" y="16">${tmxProperties({ collides: true })}<point/></object>`,
    ]) {
      const other = await read(drawn(object));
      expect([picture(other), other.edges]).toEqual(['.../.#./...', undefined]);
    }
  });

  const fence = (points) =>
    `<tileset firstgid="1"><tile id="0"><objectgroup><object x="0" y="0"><polyline points="${points}"/></object></objectgroup></tile></tileset>`;

  it.each([
    [0, '1,0 wall 1,1'],
    [2 ** 30, '1,1 wall 1,2'],
    [2 ** 29, '0,1 wall 1,1'],
    [2 ** 29 + 2 ** 31, '1,1 wall 2,1'],
  ])('of a tile turn with it (flags %d)', async (flags, edge) => {
    const level = await read(fence('0,0 16,0') + inMiddle(1 + flags));
    expect([picture(level), edgesOf(level)]).toEqual([OPEN, [edge]]);
  });

  it('of a tile count on an object, and on the diamond of an isometric map', async () => {
    const object = '<objectgroup><object gid="1" x="16" y="32"/></objectgroup>';
    expect(edgesOf(await read(fence('0,0 16,0') + object))).toEqual(['1,0 wall 1,1']);
    const isometric = { orientation: 'isometric', tilewidth: 32 };
    expect(edgesOf(await read(fence('0,8 16,0') + inMiddle(1), undefined, isometric))).toEqual([
      '0,1 wall 1,1',
    ]);
  });

  it("count from an infinite map's origin", async () => {
    const chunk =
      '<layer><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,0</chunk></data></layer>';
    expect(edgesOf(await read(chunk + line('-16,-16 -16,0'), undefined, { infinite: 1 }))).toEqual([
      '0,0 wall 1,0',
    ]);
  });

  it('are refused past 1,000,000 edges', () => {
    const lines = Array.from({ length: 126 }, (_, y) => line(`0,${16 * y + 16} 128000,${16 * y + 16}`));
    return expectRefusal(
      readLevel(tmx(8000, 128, lines.join('')), { edges: true }),
      'limit',
      /1000000 edges/,
    );
  });
});

it.each(['edges', 'hex'])('%s must be true or false', (option) =>
  expectRefusal(readLevel('.', { [option]: 1 }), 'invalid-argument', new RegExp(`options.${option} is 1`)),
);
