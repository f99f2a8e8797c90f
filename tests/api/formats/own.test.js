import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import { space } from 'gridstrike';
import { BLOCKED, createLevel, readLevel, roleOf, spaceOf, unitOf, writeLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../support/errors.js';
import { levels } from './arbitraries.js';
import { expectRefusal, fixture, openFixture, picture, stored } from './support.js';

const schema = JSON.parse(
  readFileSync(new URL('../../../web/formats/level.schema.json', import.meta.url), 'utf8'),
);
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
      fc.asyncProperty(levels, async (input) => {
        const text = writeLevel(input);
        expect(fitsSchema(JSON.parse(text)), JSON.stringify(fitsSchema.errors)).toBe(true);
        expect(stored(await readLevel(text))).toEqual(stored(createLevel(input)));
      }),
      { seed: 1, numRuns: 100 },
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
      readLevel('{"format":"gridstrike-level","version":2}', { name: 'a.json' }),
      'newer-version',
      /a\.json.*version 2/,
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
