import { readLevel } from 'gridstrike/formats';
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
} from './support.js';

const project = fixture('game.tiled-project');
// A wall in the first cell keeps the warning that there are none away.
const map = (body, attributes) => tmx(3, 1, tmxLayer('Collision', '9,0,0') + body, attributes);
const object = (type, inside = '') =>
  `<objectgroup><object type="${type}" x="32" y="0" width="16" height="16">${inside}</object></objectgroup>`;
const tile = (type, inside = '') =>
  `<tileset firstgid="1"><tile id="0" type="${type}">${inside}</tile></tileset>${tmxLayer('Props', '0,0,1')}`;
const enumOf = (name, type, value) =>
  `<properties><property name="${name}" type="int" propertytype="${type}" value="${value}"/></properties>`;

describe('the classes of a Tiled project', () => {
  it.each([
    ['a tile', tile('Swamp'), '#.3'],
    ['a tile that differs', tile('Swamp', tmxProperties({ cost: 5 })), '#.5'],
    ['a layer', tmxLayer('Props', '0,1,0', '', 'class="Swamp"'), '#3.'],
    ['a group', `<group class="Swamp">${tmxLayer('Props', '0,1,0')}</group>`, '#3.'],
    ['an object, through a member that is a class', object('Crate'), '#.#'],
    [
      'a property',
      object('', '<properties><property name="b" type="class" propertytype="Body"/></properties>'),
      '#.#',
    ],
    [
      'a collision shape',
      tile('', '<objectgroup><object type="Halo" width="16" height="16"/></objectgroup>'),
      '#..',
    ],
    ['nothing that they are not meant for', object('Swamp'), '#..'],
    ['nothing that is a mere label', tile('Flowers'), '#..'],
  ])('give defaults to %s', async (_, body, cells) => {
    const level = await readLevel(map(body), { project });
    expect([picture(level), level.warnings]).toEqual([cells, []]);
  });

  it('give defaults to the map', async () =>
    expect((await readLevel(map('', { class: 'Siege' }), { project })).properties).toEqual({ waves: 9 }));

  it('rank below the tile, the template and the object', async () => {
    const { entities } = await openFixture('yard.tmx', { project });
    expect(entities[2].properties).toEqual({
      health: 80,
      facing: 'Left',
      cooldown: 0.5,
      radius: 2,
      damage: 4,
    });
  });

  it('are overridden member by member, and type the bare values of JSON', async () => {
    const properties = [{ name: 'body', type: 'class', propertytype: 'Body', value: { lean: 2 } }];
    const layers = [{ type: 'objectgroup', objects: [{ type: 'Crate', properties }] }];
    const { entities } = await readLevel(tmj(1, 1, layers), { project });
    expect(entities[0].properties).toEqual({ body: { solid: true, mass: 5, lean: 'Down' } });
  });

  it('may be the bare list that Tiled exports', async () => {
    const list = JSON.stringify(JSON.parse(project).propertyTypes);
    expect(picture(await readLevel(map(tile('Swamp')), { project: list }))).toBe('#.3');
  });

  it.each([
    ['hold each other in a ring', 1, () => 0, /64 deep/],
    ['double at every step', 40, (at) => at + 1, /too many times/],
  ])('are refused if they %s', (_, length, next, message) => {
    const propertyTypes = Array.from({ length }, (_, at) => ({
      name: `C${at}`,
      members: ['a', 'b'].map((name) => ({ name, type: 'class', propertyType: `C${next(at)}`, value: {} })),
    }));
    const reading = readLevel(map(object('C0')), { project: JSON.stringify({ propertyTypes }) });
    return expectRefusal(reading, 'limit', message);
  });
});

describe('an enum that is saved by number', () => {
  const read = (inside, options) => readLevel(map(object('hero', inside)), options);

  it('has its name from the project', async () => {
    const { entities, warnings } = await read(enumOf('facing', 'Way', 2), { project });
    expect([entities[0].forward, warnings]).toEqual([{ x: 0, y: 1 }, []]);
    const flagged = await read(enumOf('perks', 'Perks', 5), { project });
    expect(flagged.entities[0].properties).toEqual({ perks: 'Fire,Acid' });
  });

  it.each([
    [undefined, 'Way', 2, /"facing"\. Supply the Tiled project/],
    [project, 'Wind', 2, /"facing"\. The project lacks/],
    [project, 'Way', 4, /"facing"\. The project lacks/],
  ])('gives a warning if no project names it (%#)', async (project, type, value, message) =>
    expect((await read(enumOf('facing', type, value), { project })).warnings).toEqual([
      expect.stringMatching(message),
    ]),
  );

  it.each([undefined, project])('stays a number if it is a team (%#)', async (project) => {
    const { entities, warnings } = await read(enumOf('team', 'Side', 1), { project });
    expect([entities[0].properties, warnings]).toEqual([{ team: 1 }, []]);
  });
});

describe('the project option', () => {
  it('gives a separate LDtk level what it has when its project opens it', async () => {
    const level = JSON.parse(fixture('keep.ldtk')).worlds[0].levels[0];
    const alone = await readLevel(JSON.stringify(level));
    expect(alone.warnings[0]).toMatch(/\.ldtk project.*together/);
    const together = await readLevel(JSON.stringify(level), { project: fixture('keep.ldtk') });
    expect([picture(together), together.warnings]).toEqual(['.#.#/.#../..3.', []]);
    expect(picture(alone)).not.toBe(picture(together));
  });

  it('names the object types of an old project, which are not read', async () => {
    const old = JSON.stringify({ propertyTypes: [], objectTypesFile: 'types.xml' });
    expect((await readLevel(map(''), { project: old })).warnings).toEqual([
      expect.stringContaining('"types.xml"'),
    ]);
  });

  it('refuses another kind of file', async () => {
    await expectRefusal(
      readLevel(map(''), { project: fixture('keep.ldtk') }),
      'invalid-file',
      /not the Tiled project/,
    );
    await expectRefusal(openFixture('night.ldtkl', { project }), 'invalid-file', /not the LDtk project/);
    await expectRefusal(
      readLevel(map(''), { project: '{"folders" []}' }),
      'invalid-file',
      /The project, line 1/,
    );
    await expectRefusal(readLevel(map(''), { project: {} }), 'invalid-argument', /options\.project/);
  });

  it('is asked for when a project is opened as a map', () =>
    expectRefusal(readLevel(project), 'unsupported', /Tiled project, not a map/));
});
