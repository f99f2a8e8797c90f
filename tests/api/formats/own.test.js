import Ajv from 'ajv';
import fc from 'fast-check';
import { space } from 'gridstrike';
import { BLOCKED, createLevel, readLevel, roleOf, spaceOf, unitOf, writeLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import schema from '../../../web/formats/level.schema.json';
import { expectError } from '../../support/errors.js';
import { boards, levels } from './arbitraries.js';
import { edgesOf, expectRefusal, fixture, openFixture, picture, stored, terrainOf } from './support.js';

const fitsSchema = new Ajv({ strictTypes: false }).compile(schema);
const versionOne = () => JSON.parse(fixture('version-1.level.json'));

// The fixture stands for files that users have saved. It must never be changed to suit a later release.
describe('a level saved as version 1', () => {
  it('opens with its cells and details', async () => {
    const level = await openFixture('version-1.level.json');
    expect(picture(level)).toBe('...#..../.3.#.0.10.1./.3....../...#....');
    expect(level).toMatchObject({
      name: 'Gatehouse',
      origin: { x: -2, y: 3 },
      tileSize: { width: 32, height: 16 },
      warnings: [],
    });
    expect(level.entities.map(roleOf)).toEqual(['spawn', 'goal', 'hero', 'attacker', 'attacker', 'attacker']);
    expect(level.entities.map(({ shape }) => shape).slice(3)).toEqual([
      { kind: 'circle', radius: 2, warnRadius: 3 },
      { kind: 'sector', radius: 4, degrees: 60, minRadius: 1 },
      { kind: 'rect', length: 2, halfWidth: 0.5, warnLength: 3 },
    ]);
  });

  it('is written back whole, unknown fields included', async () => {
    const level = await openFixture('version-1.level.json');
    expect(level.extra).toEqual({ studio: { approved: true, notes: ['tight gate'] } });
    expect(JSON.parse(writeLevel(level))).toEqual(versionOne());
  });

  it('gives definitions for a world', async () => {
    const [spawn, , hero, tower, lighthouse] = (await openFixture('version-1.level.json')).entities.map(
      unitOf,
    );
    expect(spawn).toEqual({ x: 0.5, y: 0.5, forward: { x: 1, y: 0 }, radius: 0.3, speed: 3, team: 1 });
    expect(lighthouse.weapon.turnRate).toBe(45);
    expect(hero).toMatchObject({ radius: 0.4, speed: 4, health: 100 });
    expect(tower).toMatchObject({
      speed: 0,
      weapon: { damage: 5, cooldown: 0.5, priority: 'first', lineOfSight: true },
    });
  });
});

describe("gridstrike's own file", () => {
  it('round-trips any level, and fits the published schema', () =>
    fc.assert(
      fc.asyncProperty(fc.oneof(levels, boards), async (input) => {
        const text = writeLevel(input);
        expect(fitsSchema(JSON.parse(text)), JSON.stringify(fitsSchema.errors)).toBe(true);
        expect(stored(await readLevel(text))).toEqual(stored(createLevel(input)));
      }),
      { seed: 1, numRuns: 200 },
    ));

  it('keeps more costs than there are characters, down to the least', async () => {
    const costs = Float32Array.from({ length: 200 }, (_, cell) => 0.01 + cell / 7);
    const text = writeLevel({ width: 20, height: 10, costs });
    expect(fitsSchema(JSON.parse(text))).toBe(true);
    expect((await readLevel(text)).costs).toEqual(costs);
  });

  it('reads the same with every number stored as text', async () => {
    const file = versionOne();
    const text = JSON.stringify(file, (_, value) => (typeof value === 'number' ? String(value) : value));
    expect(stored(await readLevel(text))).toEqual(stored(await readLevel(JSON.stringify(file))));
  });

  it('refuses a newer version by name', () =>
    expectRefusal(
      readLevel('{"format":"gridstrike-level","version":3}', { name: 'a.json' }),
      'newer-version',
      /a\.json.*version 3/,
    ));

  it.each([
    [(file) => delete file.width, /width is missing/],
    [(file) => (file.legend.a = 0), /legend "a": 0 must be/],
    [(file) => (file.entities[3].shape.radius = -1), /entities\[3\]: shape.radius is -1/],
    [(file) => (file.entities[4].shape.degrees = 361), /shape.degrees is 361/],
    [(file) => (file.entities[5].shape.kind = 'star'), /shape.kind is "star"/],
  ])('refuses what the schema refuses, and says where (%#)', async (damage, message) => {
    const file = versionOne();
    damage(file);
    expect(fitsSchema(file)).toBe(false);
    await expectRefusal(readLevel(JSON.stringify(file)), 'invalid-file', message);
  });

  it('names a character that is not in the legend', () =>
    expectRefusal(
      readLevel(JSON.stringify({ ...versionOne(), height: 1, rows: ['..?.....'] })),
      'invalid-file',
      /rows\[0\]\[2\]: "\?"/,
    ));

  it('treats __proto__ as a field like any other', async () => {
    const text =
      '{"format":"gridstrike-level","version":1,"width":1,"height":1,"rows":["."],"__proto__":{"odd":1}}';
    expect(writeLevel(await readLevel(text))).toContain('"__proto__": {"odd":1}');
    expect({}.odd).toBeUndefined();
  });
});

const versionTwo = () => JSON.parse(fixture('version-2.level.json'));

// This fixture, too, must never be changed.
describe('version 2', () => {
  it('opens with its hexes, terrain and edges, and is written back as it was', async () => {
    const level = await openFixture('version-2.level.json');
    expect(level).toMatchObject({
      topology: 'hex-even-q',
      hexSide: 16,
      extra: { edges: 'rough', studio: 7 },
    });
    expect([picture(level), terrainOf(level)]).toEqual(['..#/.3.', 'forest forest -/- water -']);
    expect(edgesOf(level)).toEqual(['0,0 wall 1,0', '0,0 window 0,1', '1,1 ledge 1,0', '1,1 curtain 2,1']);
    expect(writeLevel(level)).toBe(String(fixture('version-2.level.json')).replaceAll('\r', ''));
  });

  it('is written only for what needs it', () => {
    const plain = { width: 2, height: 1 };
    const ends = { from: { x: 0, y: 0 }, to: { x: 1, y: 0 } };
    const unused = { topology: 'square', terrain: { names: ['mud'], cells: [0, 0] }, edges: [ends] };
    expect(writeLevel({ ...plain, ...unused })).toBe(writeLevel(plain));
    expect(Object.keys(createLevel({ ...plain, ...unused }))).toEqual(Object.keys(createLevel(plain)));
    const used = [
      {},
      { topology: 'hex-odd-r' },
      { terrain: { names: ['mud'], cells: [0, 1] } },
      { edges: [{ ...ends, opaque: true }] },
    ];
    expect(used.map((part) => JSON.parse(writeLevel({ ...plain, ...part })).version)).toEqual([1, 2, 2, 2]);
  });

  it("leaves version 1's users their own fields of its names, also once the level gains terrain", async () => {
    const own = { terrain: 'hilly', edges: [1], topology: { ring: true }, hexSide: 'n', extra: { edges: 2 } };
    const file = { ...versionOne(), ...own };
    expect(fitsSchema(file)).toBe(true);
    const level = await readLevel(JSON.stringify(file));
    expect([level.terrain, level.edges, level.topology]).toEqual([undefined, undefined, undefined]);
    expect(JSON.parse(writeLevel(level))).toEqual(file);

    const terrain = { names: ['mud'], cells: new Uint8Array(level.costs.length).fill(1) };
    const text = writeLevel({ ...level, terrain });
    expect(fitsSchema(JSON.parse(text))).toBe(true);
    const again = await readLevel(text);
    expect([again.terrain, again.extra]).toEqual([terrain, level.extra]);
    expect(JSON.parse(writeLevel({ ...again, terrain: undefined }))).toEqual(file);
  });

  it.each([52, 53, 255])('keeps %d terrains', async (count) => {
    const names = Array.from({ length: count }, (_, at) => `ground ${at}`);
    const terrain = { names, cells: Uint8Array.from({ length: 256 }, (_, cell) => cell % (count + 1)) };
    const text = writeLevel({ width: 16, height: 16, terrain });
    expect(fitsSchema(JSON.parse(text))).toBe(true);
    expect((await readLevel(text)).terrain).toEqual(terrain);
  });

  it('takes edges as setEdge does: in any order, and the last on a side', () => {
    const [a, b, c] = [0, 1, 2].map((x) => ({ x, y: 0 }));
    const edges = [
      { from: c, to: b, blocked: true, oneWay: true },
      { from: a, to: b, oneWay: true },
      { from: b, to: a, blocked: true },
    ];
    expect(createLevel({ width: 3, height: 1, edges }).edges).toEqual([
      { from: a, to: b, blocked: true, opaque: true, oneWay: false },
      { from: c, to: b, blocked: false, opaque: true, oneWay: true },
    ]);
  });

  it.each([
    [(file) => (file.topology = 'hex'), 'invalid-file', /topology is "hex"/],
    [(file) => (file.orientation = 'isometric'), 'invalid-file', /hexes cannot be/],
    [(file) => (file.hexSide = 33), 'invalid-file', /hexSide is 33.*tileSize.width/],
    [(file) => file.terrain.rows.pop(), 'invalid-file', /terrain: it has 1 rows/],
    [(file) => (file.terrain.rows[1] = '.c.'), 'invalid-file', /terrain, rows\[1\]\[1\]: "c"/],
    [(file) => (file.terrain.rows[1] = [0, 0.5, 0]), 'invalid-file', /rows\[1\]\[1\]: 0.5/],
    [(file) => file.terrain.names.push('water'), 'invalid-file', /names\[2\]: "water" is there twice/],
    [(file) => (file.terrain.names[0] = ''), 'invalid-file', /names\[0\]: it is empty/],
    [(file) => (file.terrain.names[0] = 'n'.repeat(257)), 'limit', /257 characters/],
    [(file) => (file.terrain.names.length = 256), 'limit', /256 names/],
    [(file) => (file.edges[0].to.x = 2), 'invalid-file', /edges\[0\]: \(0, 0\) and \(2, 0\) share no side/],
    [(file) => (file.edges[1].to.y = -1), 'invalid-file', /\(0, -1\) is not a cell of the 3 × 2 level/],
    [(file) => (file.edges[1].blocked = 'very'), 'invalid-file', /blocked is "very"/],
    [(file) => (file.edges = Array(1_000_001).fill(0)), 'limit', /1000000 edges/],
  ])('names what is wrong with a file (%#)', (damage, code, message) => {
    const file = versionTwo();
    damage(file);
    return expectRefusal(readLevel(JSON.stringify(file)), code, message);
  });

  it("names what is wrong with a caller's terrain, and copies a sound one", () => {
    const withCells = (cells) => createLevel({ width: 2, height: 1, terrain: { names: ['mud'], cells } });
    expectError(() => withCells([1]), 'invalid-argument', /terrain: cells is an array of 1/);
    expectError(() => withCells([0, 2]), 'invalid-argument', /cell \(1, 0\): 2 must be/);
    const cells = Uint8Array.of(0, 1);
    expect(withCells(cells).terrain.cells).not.toBe(cells);
  });
});

describe('createLevel and writeLevel', () => {
  it('share nothing with their input', () => {
    const input = {
      width: 2,
      height: 1,
      costs: [1, BLOCKED],
      entities: [{ type: 'goal', x: 0, y: 0, properties: { tags: [1] } }],
    };
    const level = createLevel(input);
    input.entities[0].properties.tags.push(2);
    expect(level.entities[0].properties).toEqual({ tags: [1] });
    expect(picture(level)).toBe('.#');
  });

  it('name what is wrong with an argument', () => {
    const level = { width: 2, height: 1 };
    expectError(() => writeLevel(null), 'invalid-argument', /level is null/);
    expectError(() => writeLevel({ ...level, costs: [1] }), 'invalid-argument', /level.costs/);
    expectError(() => writeLevel({ ...level, costs: [1, 0] }), 'invalid-argument', /costs\[1\] is 0/);
    expectError(() => writeLevel(level, { format: 'png' }), 'invalid-argument', /options.format is "png"/);
    expectError(
      () => writeLevel({ ...level, properties: { hp: Infinity } }),
      'invalid-argument',
      /properties.hp is Infinity/,
    );
    expectError(
      () => writeLevel({ ...level, entities: [{ type: 'hero', x: NaN, y: 0 }] }),
      'invalid-argument',
      /entities\[0\]: x is NaN/,
    );
    const loop = {};
    loop.loop = loop;
    expectError(() => writeLevel({ ...level, properties: loop }), 'limit', /nested/);
  });
});

describe('spaceOf', () => {
  it("leads back to the source's pixels", async () => {
    const level = await openFixture('cave.tmj');
    expect(space(spaceOf(level)).toWorld(level.entities[0])).toEqual({ x: -8, y: 8 });
  });

  it('refuses cells that are not square', async () => {
    const level = await openFixture('version-1.level.json');
    expectError(() => spaceOf(level), 'unsupported', /32 × 16/);
  });
});
