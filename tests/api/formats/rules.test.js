import fc from 'fast-check';
import { readLevel, roleOf } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { expectRefusal, picture, tmj, tmx, tmxLayer, tmxProperties, tmxTileset } from './support.js';

const read = (body, options) => readLevel(tmx(3, 1, body), options);

describe('walls by convention', () => {
  it.each(['collides', 'Collides', 'ge_collide', 'SOLID', 'isWall'])('the tile property %s', async (name) => {
    const level = await read(tmxTileset({}, { [name]: true }) + tmxLayer('Ground', '1,2,1'));
    expect([picture(level), level.rule]).toEqual(['.#.', `Walls: the tile property "${name}".`]);
  });

  it('walkable set to false', async () => {
    expect(
      picture(await read(tmxTileset({ walkable: true }, { walkable: false }) + tmxLayer('Ground', '1,2,1'))),
    ).toBe('.#.');
  });

  it('the layer property solid, also from a group', async () => {
    expect(picture(await read(tmxLayer('Rocks', '0,5,0', tmxProperties({ Solid: true }))))).toBe('.#.');
    expect(
      picture(await read(`<group>${tmxProperties({ solid: true })}${tmxLayer('Rocks', '0,5,0')}</group>`)),
    ).toBe('.#.');
    expect(picture(await read(tmxLayer('Walls', '0,5,0', tmxProperties({ solid: false }))))).toBe('...');
  });

  it.each(['collision', 'COLLISIONS', 'Walls', 'stone_wall', 'MainCollisions', 'Obstacles 2'])(
    'a layer called %s',
    async (name) => {
      const level = await read(tmxLayer('Ground', '1,1,1') + tmxLayer(name, '0,5,0'));
      expect([picture(level), level.warnings]).toEqual(['.#.', []]);
      expect(level.rule).toContain(name);
    },
  );

  it.each(['Wallpaper', 'Wall tops', 'NoCollision', 'Trees'])(
    'not a layer called %s, which a warning offers',
    async (name) => {
      const level = await read(tmxLayer('Ground', '1,1,1') + tmxLayer(name, '0,5,0'));
      expect(picture(level)).toBe('...');
      expect(level.warnings).toEqual([expect.stringMatching(new RegExp(`No walls.*"Ground", "${name}"`))]);
    },
  );

  it('a collision layer outranks a picture of walls, with a warning', async () => {
    const level = await read(tmxLayer('Walls', '1,1,0') + tmxLayer('Collision', '0,2,0'));
    expect([picture(level), level.warnings]).toEqual([
      '.#.',
      [expect.stringMatching(/layer "Walls".*left open/)],
    ]);
  });

  it('warns of what depends on direction, and of values that it cannot read', async () => {
    const level = await read(
      tmxTileset({ ge_collide_up: true }, { collides: 'top' }, { collides: true }) +
        tmxLayer('Ground', '1,2,3'),
    );
    expect(picture(level)).toBe('..#');
    expect(level.warnings).toEqual([
      expect.stringMatching(/ge_collide_up.*direction/),
      expect.stringMatching(/"top", not true or false/),
    ]);
  });
});

describe('costs', () => {
  const twoLayers = (name) =>
    tmxTileset({ [name]: 5 }, { [name]: '0,5' }, {}) + tmxLayer('Swamp', '1,1,1') + tmxLayer('Road', '0,2,3');

  it('come from the top tile that has one', async () =>
    expect([...(await read(twoLayers('Cost'))).costs]).toEqual([5, 0.5, 5]));

  it("come from the dearest tile under grid-engine's name", async () =>
    expect([...(await read(twoLayers('ge_cost'))).costs]).toEqual([5, 5, 5]));

  it('come from layers and areas, but not from the price of a tower', async () => {
    const area = (x, type) =>
      `<object type="${type}" x="${x}" y="0" width="16" height="16">${tmxProperties({ cost: 7, radius: 1 })}</object>`;
    const level = await read(
      tmxLayer('Mud', '1,0,0', tmxProperties({ cost: 3 })) +
        `<objectgroup>${area(16, '')}${area(32, 'tower')}</objectgroup>`,
    );
    expect(picture(level)).toBe('37.');
  });

  it('are brought into range with a warning', async () => {
    const level = await read(
      tmxTileset({ cost: 0 }, { cost: 1e6 }, { cost: -1 }) + tmxLayer('Ground', '1,2,3'),
    );
    expect(picture(level)).toBe('0.0110000#');
    expect(level.warnings).toHaveLength(2);
  });
});

describe('the walls option', () => {
  const body =
    tmxTileset({ collides: true }, { deep: true }) + tmxLayer('Ground', '1,2,3') + tmxLayer('Trees', '0,0,9');

  it.each([
    [{ layers: ['trees'] }, '..#'],
    [{ property: 'Deep' }, '.#.'],
    [{ values: [2, 9] }, '.##'],
    [{ layers: ['Ground'], values: [2, 9] }, '.#.'],
    [{ layers: [] }, '...'],
  ])('%j replaces detection', async (walls, expected) => {
    const level = await read(body, { walls });
    expect([picture(level), level.warnings]).toEqual([expected, []]);
    expect(level.rule).toContain('walls option');
  });

  it('says so when it matches nothing', async () => {
    expect((await read(body, { walls: { property: 'typo' } })).warnings).toEqual([
      expect.stringMatching(/Nothing matches/),
    ]);
    await expectRefusal(
      read(body, { walls: { layers: ['Rocks'] } }),
      'invalid-argument',
      /"Rocks", but its layers are "Ground", "Trees"/,
    );
  });

  it.each([
    { walls: {} },
    { walls: { layers: 'Trees' } },
    { walls: { layer: [] } },
    { wall: {} },
    { resolve: 'a' },
    { level: -1 },
    { numbers: 'ids' },
    null,
  ])('refuses the options %j', (options) =>
    expectRefusal(read(body, options), 'invalid-argument', /options/),
  );
});

describe('entities', () => {
  async function entity(attributes, properties = {}, inside = '', layer = 'Things') {
    const body = `<objectgroup name="${layer}"><object x="32" y="32" ${attributes}>${tmxProperties(properties)}${inside}</object></objectgroup>`;
    const level = await readLevel(tmx(20, 20, body + tmxLayer('Walls', [1, ...Array(399).fill(0)])));
    return { ...level.entities[0], warnings: level.warnings };
  }

  it.each([
    ['type="Tower"', { Radius: 5, warn_radius: 8 }, { kind: 'circle', radius: 5, warnRadius: 8 }],
    ['type="lighthouse"', { range: 7, angle: 45 }, { kind: 'sector', radius: 7, degrees: 45 }],
    ['type="ElectricWall"', { length: 4, halfWidth: 3 }, { kind: 'rect', length: 4, halfWidth: 3 }],
    ['type="wall" width="16" height="96"', { length: 4 }, { kind: 'rect', length: 4, halfWidth: 3 }],
    ['type="enemy"', { range: 2, radius: 0.4 }, { kind: 'circle', radius: 2 }],
    ['type="flamer"', { shape: 'cone', radius: 3, degrees: 20 }, { kind: 'sector', radius: 3, degrees: 20 }],
    ['type="lamp"', { radius: 3 }, undefined],
  ])('%s with %j', async (attributes, properties, shape) => {
    const found = await entity(attributes, properties);
    expect([found.shape, found.warnings]).toEqual([shape, []]);
  });

  it('take a radius from the ellipse that they are drawn as', async () => {
    expect(await entity('type="tower" width="96" height="96"', {}, '<ellipse/>')).toMatchObject({
      x: 5,
      y: 5,
      shape: { radius: 3 },
    });
  });

  it('take a role from their name or layer when they have no type', async () => {
    expect(roleOf(await entity('name="Spawn Point"'))).toBe('spawn');
    expect(roleOf(await entity('', {}, '', 'Goals'))).toBe('goal');
    expect(roleOf(await entity('type="chest" name="Goal"'))).toBeUndefined();
  });

  it('come from tiles of a standard class', async () => {
    const level = await read(
      '<tileset firstgid="1"><tile id="0" class="Spawn"/></tileset>' + tmxLayer('Marks', '0,1,0'),
    );
    expect(level.entities).toMatchObject([{ type: 'Spawn', x: 1.5, y: 0.5 }]);
  });

  it('face by rotation or by a property, exactly along the eight winds', async () => {
    expect((await entity('type="hero" rotation="-135"')).forward).toEqual({ x: -1, y: -1 });
    expect((await entity('type="hero"', { facing: 'North' })).forward).toEqual({ x: 0, y: -1 });
    expect((await entity('type="hero"', { direction: 60 })).forward).toEqual({ x: 0.5, y: 0.866025404 });
  });

  it('get standard properties under standard names', async () => {
    const { properties } = await entity('type="unit"', {
      HP: '30',
      Team: '2',
      speed: '1,5',
      radius: 0.4,
      Priority: 'Weakest',
    });
    expect(properties).toMatchObject({
      health: 30,
      team: 2,
      speed: 1.5,
      bodyRadius: 0.4,
      priority: 'weakest',
    });
  });

  it.each([
    [{}, /has no radius, so it was given 5/],
    [{ radius: 5, warnRadius: 2 }, /has 2 as its warnRadius/],
    [{ radius: 5, team: 'red' }, /has "red" as its team/],
    [{ radius: 96 }, /in cells, not pixels/],
  ])('warn about %j', async (properties, message) => {
    expect((await entity('type="tower"', properties)).warnings).toEqual([expect.stringMatching(message)]);
  });
});

it('a polygon blocks every cell whose middle it covers, and none that it misses', () => {
  const corner = fc.record({ x: fc.integer({ min: -20, max: 150 }), y: fc.integer({ min: -20, max: 150 }) });
  const edgesOf = (polygon) => polygon.map((point, at) => [point, polygon[(at + 1) % polygon.length]]);
  const covers = (polygon, x, y) =>
    edgesOf(polygon).filter(
      ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y),
    ).length %
      2 ===
    1;
  const steps = Array.from({ length: 257 }, (_, step) => step / 256);
  const isNearEdge = (polygon, x, y) =>
    edgesOf(polygon).some(([a, b]) =>
      steps.some(
        (t) => Math.abs(a.x + t * (b.x - a.x) - x) < 8.5 && Math.abs(a.y + t * (b.y - a.y) - y) < 8.5,
      ),
    );
  return fc.assert(
    fc.asyncProperty(fc.array(corner, { minLength: 3, maxLength: 7 }), async (polygon) => {
      const { costs } = await readLevel(
        tmj(8, 8, [{ type: 'objectgroup', name: 'Walls', objects: [{ x: 0, y: 0, polygon }] }]),
      );
      return costs.every((cost, cell) => {
        const [x, y] = [16 * (cell % 8) + 8, 16 * (cell >> 3) + 8];
        return covers(polygon, x, y) ? cost < 0 : cost > 0 || isNearEdge(polygon, x, y);
      });
    }),
    { seed: 2, numRuns: 200 },
  );
});
