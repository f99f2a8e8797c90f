// Maps that go from Tiled, through an edit, and back to Tiled.
import { readLevel, writeLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { expectRefusal, picture, tmx, tmxProperties } from './support.js';

const open = (objects) => readLevel(tmx(3, 3, `<objectgroup name="Things">${objects}</objectgroup>`));
const exported = (level) => JSON.parse(writeLevel(level, { format: 'tiled' }));
const reopen = (map) => readLevel(JSON.stringify(map));
const objectsOf = (map) => map.layers.find(({ name }) => name === 'Entities').objects;
const propertyOf = (object, name) => object.properties.find((property) => property.name === name);
const point = (attributes, inside = '') => `<object x="8" y="8" ${attributes}>${inside}<point/></object>`;

it('an entity with no role shows its direction', async () => {
  const map = exported(await open(point('type="belt"', tmxProperties({ direction: 'up' }))));
  expect(objectsOf(map)[0].properties).toEqual([{ name: 'direction', type: 'string', value: 'up' }]);
  expect((await reopen(map)).entities[0].properties).toEqual({ direction: 'up' });
});

describe('an entity that drew walls does not draw them again', () => {
  const fence = `<object name="fence" x="0" y="0">${tmxProperties({ collides: true })}<polygon points="0,0 16,0 16,32 48,32 48,48 0,48"/></object>`;

  it('as the box around its outline', async () => {
    const back = await reopen(exported(await open(fence)));
    expect([picture(back), back.entities[0].properties]).toEqual(['#../#../###', { collides: true }]);
  });

  it('where it has been moved to', async () => {
    const level = await open(point('type="tower"', tmxProperties({ solid: true, radius: 1 })));
    level.entities[0].x = 2.5;
    expect(picture(await reopen(exported(level)))).toBe('#../.../...');
  });

  it('though a wall that is added in Tiled counts', async () => {
    const map = exported(await open(fence));
    objectsOf(map).push({ id: 9, type: 'wall', x: 32, y: 0, width: 16, height: 16 });
    expect(picture(await reopen(map))).toBe('#.#/#../###');
  });
});

describe('a reference to an object', () => {
  const link = '<properties><property name="opens" type="object" value="2"/></properties>';
  const source =
    point('id="7" name="lever"', link) + point('id="9" name="chest"') + point('id="2" name="door"');
  const targetOf = (map) => {
    const { type, value } = propertyOf(objectsOf(map)[0], 'opens');
    return [
      type,
      objectsOf(map)
        .filter(({ id }) => id === value)
        .map(({ name }) => name),
    ];
  };

  it('names the same one, after a save and a second export too', async () => {
    const map = exported(await readLevel(writeLevel(await open(source))));
    expect(targetOf(map)).toEqual(['object', ['door']]);
    expect(targetOf(exported(await reopen(map)))).toEqual(['object', ['door']]);
    expect(map.nextobjectid).toBeGreaterThan(Math.max(...objectsOf(map).map(({ id }) => id)));
  });

  it('does not pass to a copy, or to another when its own is deleted', async () => {
    const level = await open(source);
    const [lever, chest, door] = level.entities;
    const withCopy = [lever, chest, door, { ...door, name: 'copy' }];
    expect(targetOf(exported({ ...level, entities: withCopy }))).toEqual(['object', ['door']]);
    expect(targetOf(exported({ ...level, entities: [lever, chest] }))).toEqual(['object', []]);
  });
});

it('a health that was read from hp, and then cleared, stays cleared', async () => {
  const level = await open(point('type="hero"', tmxProperties({ hp: 30 })));
  expect(level.entities[0].properties.health).toBe(30);
  delete level.entities[0].properties.health;
  expect((await reopen(exported(level))).entities[0].properties).toEqual({ hp: 30 });
});

describe('what is changed in Tiled after an export', () => {
  const tower = {
    type: 'tower',
    x: 1,
    y: 1,
    shape: { kind: 'circle', radius: 1 },
    properties: { loot: [1], facing: 'up' },
  };
  const edited = (name, value) => {
    const map = exported({ width: 3, height: 3, entities: [tower] });
    const [object] = objectsOf(map);
    object.properties = [...object.properties.filter((other) => other.name !== name), { name, value }];
    return reopen(map);
  };

  it.each([
    ['radius', 2, { shape: { radius: 2 } }],
    ['facing', 'left', { forward: { x: -1, y: 0 }, properties: { facing: 'left' } }],
    ['loot', '[1, 2]', { properties: { loot: [1, 2] } }],
    ['hp', 5, { properties: { health: 5 } }],
  ])('counts, for %s', async (name, value, entity) =>
    expect((await edited(name, value)).entities).toMatchObject([entity]),
  );

  it.each(['loot', 'gridstrikeNote'])('is refused with its place if it breaks %s', (name) =>
    expectRefusal(
      edited(name, '[1'),
      'invalid-file',
      new RegExp(`object "tower", "?${name}.*JSON is broken`),
    ),
  );
});
