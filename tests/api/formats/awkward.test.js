// Files that a careful designer might save, and that are easy to misread without a word.
import { readLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { expectRefusal, picture, tmj, tmx, tmxLayer, tmxProperties, tmxTileset } from './support.js';

async function expectRead(file, cells, warning) {
  const level = await readLevel(file);
  expect(picture(level)).toBe(cells);
  if (warning) expect(level.warnings.join('\n')).toMatch(warning);
  else expect(level.warnings).toEqual([]);
  return level;
}

describe('Tiled', () => {
  // A wall in the first cell keeps the warning that there are none from hiding a miss.
  const besideAWall = (body) => tmx(3, 1, tmxLayer('Collision', '9,0,0') + body);
  const lastCell = (attributes, inside = '') =>
    `<object x="32" y="0" width="16" height="16" ${attributes}>${inside}</object>`;
  const objects = (name, inside, attributes = '') =>
    `<objectgroup name="${name}" ${attributes}>${inside}</objectgroup>`;
  const withTile = (tile) =>
    besideAWall(
      `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0">${tile}</tile></tileset>${tmxLayer('Props', '0,0,1')}`,
    );

  it.each([
    ['a tile layer', tmxLayer('Tile Layer 2', '0,0,1', '', 'class="Collision"')],
    ['an object layer', objects('Object Layer 1', lastCell(''), 'class="Obstacles"')],
    ['a group', `<group name="Logic" class="Solid">${tmxLayer('Rocks', '0,0,1')}</group>`],
  ])('the class of %s counts as its name does', (_, layer) => expectRead(besideAWall(layer), '#.#'));

  it.each(['collisionlayer', 'COLLISIONMAP', 'TDCollision', 'collisionmask'])(
    'a layer called %s blocks',
    (name) => expectRead(besideAWall(tmxLayer(name, '0,0,1')), '#.#'),
  );

  it.each(['Solid background', 'SolidColor', 'Wall torches', 'Wall_Lights'])(
    'a layer called %s is a picture',
    (name) => expectRead(tmx(3, 1, tmxLayer('Walls', '9,0,0') + tmxLayer(name, '0,1,1')), '#..'),
  );

  it.each(['Obstacles', 'Solid', 'Blocked'])(
    'a layer called %s beside a collision layer may be only art, so a warning names both',
    async (name) => {
      const map = besideAWall(tmxLayer(name, '0,0,1'));
      await expectRead(map, '#.#', new RegExp(`from "${name}" as well as from "Collision"`));
      const chosen = await readLevel(map, { walls: { layers: ['Collision'] } });
      expect([picture(chosen), chosen.warnings]).toEqual(['#..', []]);
      await expectRead(tmx(3, 1, tmxLayer(name, '0,0,1')), '..#');
    },
  );

  it.each([
    ['width', 'x="48" y="0" width="-16" height="16"'],
    ['height', 'x="32" y="16" width="16" height="-16"'],
    ['width and a picture', 'gid="1" x="48" y="16" width="-16" height="16"'],
  ])('an object with a negative %s reaches the other way', async (_, box) => {
    await expectRead(besideAWall(objects('Collisions', `<object ${box}/>`)), '#.#');
    const { entities } = await readLevel(besideAWall(objects('Things', `<object type="chest" ${box}/>`)));
    expect(entities).toMatchObject([{ x: 2.5, y: 0.5, size: { width: 1, height: 1 } }]);
  });

  it('a tileset’s own cost reaches its tiles with a warning, and its other properties do not', async () => {
    const tileset = `<tileset firstgid="1" name="Mud">${tmxProperties({ cost: 3, author: 'me' })}</tileset>`;
    const body =
      tileset + tmxLayer('Props', '0,1,0') + objects('Things', '<object gid="1" type="goal" y="16"/>');
    const { entities } = await expectRead(
      besideAWall(body),
      '#3.',
      /tileset "Mud" has "cost".*Tiled does not/,
    );
    expect(entities[0].properties).toEqual({ cost: 3 });
  });

  const shapedTileset = (attributes, inside, shape) =>
    `<tileset firstgid="1" ${attributes}>${inside}<tile id="0"><objectgroup><object ${shape}/></objectgroup></tile></tileset>`;

  it.each([
    ['stretch', '###'],
    ['preserve-aspect-fit', '.#.'],
  ])('a tile’s shape follows its picture under the fillmode %s', (mode, cells) => {
    const tileset = shapedTileset(`fillmode="${mode}"`, '', 'width="16" height="16"');
    const object = '<object gid="1" x="0" y="16" width="48" height="16"/>';
    return expectRead(tmx(3, 1, tileset + objects('Things', object)), cells);
  });

  it('a tileoffset shrinks with a tile that is drawn at the size of the grid', () => {
    const large = 'tilewidth="32" tileheight="32" tilerendersize="grid"';
    const tileset = shapedTileset(large, '<tileoffset x="32" y="0"/>', 'width="32" height="32"');
    return expectRead(tmx(3, 1, tileset + tmxLayer('Props', '1,0,0')), '.#.');
  });

  it.each([
    ['type="tower"', tmxProperties({ shape: 'triangle', radius: 2 }), /"triangle" as its shape/],
    ['type="tower" width="32" height="16"', '<ellipse/>', /an oval.*longer radius, 1\./],
    ['type="tower" width="17" height="16"', '<ellipse/>', undefined],
    ['type="tower" width="32" height="16"', `${tmxProperties({ radius: 2 })}<ellipse/>`, undefined],
    ['type="glass" width="16" height="16"', tmxProperties({ opaque: 'half' }), /"opaque".*not true or false/],
  ])('an object with %s and %s is warned of only if it needs a guess', (attributes, inside, warning) =>
    expectRead(
      besideAWall(objects('Things', `<object x="16" y="0" ${attributes}>${inside}</object>`)),
      '#..',
      warning,
    ),
  );

  it('a cost of inf is a wall', () => expectRead(withTile(tmxProperties({ cost: 'inf' })), '#.#'));

  it('a tile’s property "type" serves as its class', () =>
    expectRead(withTile(tmxProperties({ type: 'wall' })), '#.#'));

  it.each([
    ['says that it does not collide', '', tmxProperties({ collides: false })],
    ['says that it is a sensor', '', tmxProperties({ isSensor: true })],
    ['is of the class Trigger', 'type="Trigger"', ''],
  ])('a tile’s shape that %s is no wall', (_, attributes, inside) =>
    expectRead(
      withTile(
        `<objectgroup><object x="0" y="0" width="16" height="16" ${attributes}>${inside}</object></objectgroup>`,
      ),
      '#..',
    ),
  );

  const member = (name, inside) =>
    `<properties><property name="${name}" type="class" propertytype="T">${inside}</property></properties>`;

  it('a property counts inside a class inside a class', () =>
    expectRead(withTile(member('physics', member('body', tmxProperties({ solid: true })))), '#.#'));

  it('a class in place of a wall property gives a warning, unless a member settles it', async () => {
    await expectRead(withTile(member('collision', '')), '#..', /"collision" of tile 1/);
    await expectRead(withTile(member('collision', tmxProperties({ solid: true }))), '#.#');
  });

  const tileOfClass = (name, inside = '', cells = '0,0,1') =>
    `<tileset firstgid="1"><tile id="0" class="${name}">${inside}</tile></tileset>${tmxLayer('Props', cells)}`;

  it.each([
    ['a tile', tileOfClass('Water'), 'Water'],
    ['a layer', tmxLayer('Props', '0,0,1', '', 'class="Swamp"'), 'Swamp'],
    ['a property of a tile', tileOfClass('', member('physics', '')), 'physics'],
    ['a property of an object', objects('Things', lastCell('type="enemy"', member('stats', ''))), 'stats'],
  ])('the class of %s may have defaults in the project, which a warning says', (_, body, name) =>
    expectRead(besideAWall(body), '#..', new RegExp(`Tiled project.*not read: "${name}"\\.`)),
  );

  it.each([
    ['the tile says for itself', tileOfClass('Water', tmxProperties({ collides: false }))],
    ['the tile is not used', tileOfClass('Water', '', '0,0,0')],
    ['it only says what an object is', objects('Things', lastCell('type="spawn"') + lastCell('type="coin"'))],
    ['a tower has its range drawn', objects('Things', lastCell('type="tower"', '<ellipse/>'))],
    ['its layer is empty', tmxLayer('Props', '0,0,0', '', 'class="Swamp"')],
    ['its cells are walls already', tileOfClass('Water', '', '1,0,0').replace('Props', 'Colliders')],
  ])('a class gives no warning where %s', (_, body) => expectRead(besideAWall(body), '#..'));

  it('a class gives no warning once the walls are chosen by layer', async () => {
    const level = await readLevel(besideAWall(tileOfClass('Water')), { walls: { layers: ['Collision'] } });
    expect(level.warnings).toEqual([]);
  });

  it('the warning for a missing size says that the project was not read', () =>
    expectRead(
      besideAWall(objects('Things', lastCell('type="Turret"'))),
      '#..',
      /^[^\n]*no radius, so it was given 5\. If its class has one, supply the Tiled project\.$/,
    ));

  it('tiles that are only ever marked walkable give a warning about the rest', () =>
    expectRead(
      tmx(3, 1, tmxTileset({ walkable: true }, {}) + tmxLayer('Ground', '1,2,1')),
      '...',
      /"walkable"/,
    ));

  it('a collision picture in an image layer gives a warning', async () => {
    await expectRead(
      besideAWall('<imagelayer name="Collision mask"><image source="m.png"/></imagelayer>'),
      '#..',
      /"Collision mask".*image/,
    );
    await expectRead(
      tmj(1, 1, [{ type: 'imagelayer', name: 'Walls', image: 'w.png' }]),
      '.',
      /"Walls".*image/,
    );
  });

  it('a shape in a collision layer whose name makes it an entity gives a warning', () =>
    expectRead(besideAWall(objects('Collisions', lastCell('name="base"'))), '#..', /"base".*entity/));

  it('an object that is only partly named like a wall gives a warning', () =>
    expectRead(besideAWall(objects('Things', lastCell('type="WallSwitch"'))), '#.#', /"WallSwitch"/));

  it('a wall drawn beyond the chunks of an infinite map gives a warning', () => {
    const chunks = [{ x: 0, y: 0, width: 2, height: 1, data: [1, 1] }];
    const walls = [0, -64].map((x) => ({ x, y: 0, width: 16, height: 16 }));
    const layers = [
      { type: 'tilelayer', name: 'Ground', chunks },
      { type: 'objectgroup', name: 'Collision', objects: walls },
    ];
    return expectRead(tmj(9, 9, layers, { infinite: true }), '#.', /"Collision" lies outside/);
  });

  it('a spawn’s goal may be a reference to an object', async () => {
    const reference = '<properties><property name="goal" type="object" value="8"/></properties>';
    const points = `<object id="6" type="spawn" x="8" y="8">${reference}<point/></object>
      <object id="7" type="goal" x="24" y="8"><point/></object><object id="8" type="goal" x="40" y="8"><point/></object>`;
    const { entities } = await expectRead(besideAWall(objects('Things', points)), '#..');
    expect(entities.filter(({ name }) => name === entities[0].properties.goal)).toMatchObject([{ x: 2.5 }]);
  });
});

describe('Sprite Fusion’s saved project, which counts in pixels', () => {
  const saved = (places, size = { mapWidth: 48, mapHeight: 32 }) => {
    const tiles = places.map(([x, y]) => ({ id: '0', x, y, spriteSheetId: 'a' }));
    const layers = [{ name: 'Rocks', collider: true, tiles }];
    return JSON.stringify({ tileSize: 16, ...size, spriteSheets: { a: '' }, layers });
  };

  it('has the size of its export', () => expectRead(saved([[16, 16]]), '.../.#.'));

  it('may lie anywhere on the canvas', async () => {
    const places = [
      [-32, 160],
      [0, 176],
    ];
    expect((await expectRead(saved(places), '#../..#')).origin).toEqual({ x: -2, y: 10 });
    await expectRead(saved(places, { mapWidth: 16, mapHeight: 16 }), '#../..#');
  });

  it('is refused if a tile lies between cells', () =>
    expectRefusal(readLevel(saved([[1, 0]])), 'invalid-file', /\(1, 0\), which is not a cell/));
});

describe('LDtk', () => {
  const size = { __cWid: 3, __cHei: 1, __gridSize: 16 };
  const project = (cells, entityInstances = []) =>
    JSON.stringify({
      jsonVersion: '1.5.3',
      defs: {
        layers: [
          {
            uid: 1,
            intGridValues: [
              { value: 1, identifier: 'wall', groupUid: 0 },
              { value: 2, identifier: 'granite', groupUid: 1 },
              { value: 3, identifier: null, groupUid: 1 },
              { value: 4, identifier: 'grass', groupUid: 2 },
            ],
            intGridValuesGroups: [
              { uid: 1, identifier: 'Solids', color: null },
              { uid: 2, identifier: null, color: null },
            ],
          },
        ],
      },
      levels: [
        {
          identifier: 'Level_0',
          pxWid: 48,
          pxHei: 16,
          layerInstances: [
            { ...size, __identifier: 'Entities', __type: 'Entities', entityInstances },
            { ...size, __identifier: 'Terrain', __type: 'IntGrid', layerDefUid: 1, intGridCsv: cells },
          ],
        },
      ],
    });
  const entity = (__identifier, x, rest) => ({
    __identifier,
    px: [16 * x, 0],
    width: 16,
    height: 16,
    ...rest,
  });

  it('an IntGrid value takes the meaning of its group', async () => {
    await expectRead(project([1, 4, 2]), '#.#');
    await expectRead(project([1, 3, 0]), '##.');
    expect(picture(await readLevel(project([1, 3, 2]), { walls: { values: ['Solids'] } }))).toBe('.##');
  });

  it('an entity tagged solid is a wall, and still an entity', async () => {
    const level = await expectRead(project([1, 0, 0], [entity('Crate', 2, { __tags: ['solid'] })]), '#.#');
    expect(level.entities).toMatchObject([{ type: 'Crate' }]);
  });

  it('a spawn’s goal may be a reference to an entity', async () => {
    const goal = { __identifier: 'goal', __type: 'EntityRef', __value: { entityIid: 'b', layerIid: 'l' } };
    const named = { iid: 'b', fieldInstances: [{ __identifier: 'name', __value: 'East' }] };
    const all = [
      entity('Spawn', 1, { fieldInstances: [goal] }),
      entity('Goal', 1, { iid: 'a' }),
      entity('Goal', 2, named),
    ];
    expect((await expectRead(project([1, 0, 0], all), '#..')).entities[0].properties.goal).toBe('East');
  });
});
