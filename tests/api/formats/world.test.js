import { Grid, init, World } from 'gridstrike';
import { readLevel, unitOf } from 'gridstrike/formats';
import { beforeAll, expect, it } from 'vitest';
import { expectError } from '../../support/errors.js';

beforeAll(() => init());

it('a world that is given an entity points to unitOf', async () => {
  const [entity] = (await readLevel('S.G')).entities;
  const world = new World(new Grid(3, 1));
  expectError(() => world.add({ ...entity, team: 1 }), 'invalid-argument', /unitOf\(entity\)/);
  const id = world.add(unitOf(entity));
  expectError(() => world.set(id, entity), 'invalid-argument', /unitOf\(entity\)/);
  expect(world.count).toBe(1);
});

it('an object whose class has a getter called properties is not taken for an entity', () => {
  class Minion {
    x = 1;
    y = 0;
    get properties() {
      return {};
    }
  }
  expect(new World(new Grid(3, 1)).add(new Minion())).toBe(1);
});

it.each([
  ['200', 200],
  ['All', Infinity],
  ['Infinity', Infinity],
  ['0', undefined],
  ['2.5', undefined],
])('a maxTracked of "%s" is %s in a weapon', async (text, expected) => {
  const { entities, warnings } = await readLevel(`<map width="3" height="1" tilewidth="8" tileheight="8">
    <objectgroup><object type="tower" x="4" y="4"><properties>
      <property name="range" value="1"/><property name="max tracked" value="${text}"/>
    </properties></object></objectgroup></map>`);
  const world = new World(new Grid(3, 1));
  expect(world.get(world.add(unitOf(entities[0]))).weapon.maxTracked).toBe(expected ?? 64);
  expect(/maxTracked/.test(warnings.join())).toBe(expected === undefined);
});
