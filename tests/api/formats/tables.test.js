import { readLevel, readScenarios } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { expectRefusal, fixture, openFixture, picture, stored } from './support.js';

describe('a table of numbers', () => {
  it.each([
    ['0,1\n1,0', {}, '.#/#.'],
    ['0,-1\n0,0', {}, '.#/..'],
    ['1,-1\n3,1', {}, '.#/3.'],
    ['0,7\n12,0', {}, '.#/#.'],
    ['0,1.5\n1,0', {}, '#1.5/.#'],
    ['-1,0\n7,-1', { name: 'map_Collisions.csv' }, '.#/#.'],
    ['-1,0,-1\n-1,0,-1', { name: 'map_Collisions.csv' }, '.#./.#.'],
    ['-1,0,-1\n-1,0,-1', { name: 'map_FloorBlocks.csv' }, '.#./.#.'],
    ['-1.0,0.0\n7.0,-1.0', { name: 'map_Collisions.csv' }, '.#/#.'],
    ['-1,395\n-1,-1', { name: 'level 1/map_FloorBlocks.csv' }, '.#/..'],
    ['-1,7\n-1,-1', { name: 'walls.csv' }, '.#/..'],
    ['-1,-1', { name: 'map_Collisions.csv' }, '..'],
    ['-1,0\n7,-1', { name: 'map_Floor.csv' }, '#./.#'],
    ['-1,3\n-1,-1', { name: 'City walls.csv' }, '#3/##'],
    ['0,inf\n2,0', {}, '.#/..'],
    ['1. 0.\n0. 1.', {}, '#./.#'],
    ['0110\n0010', {}, '.##./..#.'],
    ['[[false,true],[0,"1"]]', {}, '.#/.#'],
    ['{"width":2,"height":2,"data":[0,1,0,0]}', {}, '.#/..'],
  ])('%j is ambiguous, so the rule and a warning say how it was read', async (text, options, expected) => {
    const level = await readLevel(text, options);
    expect(picture(level)).toBe(expected);
    expect(level.warnings).toEqual([expect.stringContaining(level.rule)]);
  });

  it.each([
    ['1,-1\n2.5,1', {}, '.#/2.5.'],
    ['1,-1\n3,1', { numbers: 'costs' }, '.#/3.'],
    ['1,0\n3,1', { walls: { values: [0] } }, '.#/..'],
    ['1,9\n3,1', { walls: { values: [9] }, numbers: 'costs' }, '.#/3.'],
    ['1,inf\n3,1', {}, '.#/3.'],
    ['Infinity;1\n+Inf;∞', { name: 'map_Collisions.csv' }, '#./##'],
    ['1. inf\ninf 1.', {}, '.#/#.'],
    ['0,inf\n0,0', {}, '.#/..'],
    ['{"name": "inf, Infinity", "costs": [[1, Infinity], [inf, 3]]}', {}, '.#/#3'],
    ['1,inf\n9,1', { walls: { values: [9, Infinity] } }, '.#/#.'],
  ])('%j with %j is certain', async (text, options, expected) => {
    const level = await readLevel(text, options);
    expect([picture(level), level.warnings]).toEqual([expected, []]);
  });

  it.each([
    ['semicolons and decimal commas', '1;-1;2,5\n1,5;1;1'],
    ['quoted decimal commas', '1,-1,"2,5"\n"1,5",1,1'],
    ['tabs', '1\t-1\t2,5\n1,5\t1\t1'],
    ['aligned columns', '  1   -1  2,5\n  1,5  1  1'],
    ['spaces and trailing separators', ' 1 , -1 , 2.5 ,,\n1.5, 1, 1,'],
    ['blank and empty rows', '\n,,\n1,-1,2.5\n\n1.5,1,1\n,,\n'],
    ['a sep line', 'sep=;\n1;-1;2.5\n1.5;1;1'],
    ['a decimal comma in every cell', '1,0;-1,0;2,5\n1,5;1,0;1,0'],
    ['numbers stored as text', '"1", "-1",="2.5"\n\'1.5,+1,1.0E0'],
    ['a typographic minus', '1,\u22121,2.5\n1.5,1,1'],
    ['JSON with strings and trailing commas', '[["1","-1","2,5",],[1.5,1,1],]'],
    ['JSON pasted with a fence and a comment', '```json\n// marsh\n[[1,-1,2.5],[1.5,1,1]]\n```'],
    ['JSON with comments', '[[1,-1,2.5], // a "gate [\n/* mud */ [1.5,1,1]]'],
    ['full-width digits', '１,-1,2.5\n1.5,1,1'],
    ['JSON in an object', '{"title":"marsh","costs":[[1,-1,2.5],[1.5,1,1]]}'],
  ])('reads the same with %s', async (_, text) => {
    const level = await readLevel(text);
    expect([level.width, ...level.costs, ...level.warnings]).toEqual([3, 1, -1, 2.5, 1.5, 1, 1]);
  });

  it.each([
    ['Level 1: the marsh, by day\n1,-1,2.5\n1.5,1,1', /Line 1, "Level 1: the marsh, by day", was skipped/],
    ['wave,health,speed\n1,-1,2.5\n1.5,1,1', /Line 1, "wave,health,speed", was skipped as a title/],
    ['x0,x1,x2\n1,-1,2.5\n1.5,1,1', /Line 1, "x0,x1,x2"/],
    [',0,1,2\n0,1,-1,2.5\n1,1.5,1,1', /Line 1, ",0,1,2".*number before each row/],
    ['1;-1;2.5\n# marsh\n1.5;1;1', /Line 2, "# marsh", was skipped as a comment/],
    ['3 2\n1 -1 2.5\n1.5 1 1', /Line 1, "3 2", was skipped as the size/],
    ['1,-1,2.5\n1.5,1,1\nTotal', /Line 3, "Total", was skipped as a note/],
    ['1,-1,2.5\n,,\n1.5,1,1', /Line 2, ",,", was skipped as a row with no numbers/],
    [',1,-1,2.5\n,1.5,1,1', /columns at the left.*skipped/],
    ['{"height":3,"costs":[[1,-1,2.5],[1.5,1,1]]}', /height as 3, but it has 2 rows/],
  ])('names what it skips in %j', async (text, warning) => {
    const level = await readLevel(text);
    expect([level.width, ...level.costs]).toEqual([3, 1, -1, 2.5, 1.5, 1, 1]);
    expect(level.warnings).toEqual([expect.stringMatching(warning)]);
  });

  it.each([undefined, 'note.txt', 'note.csv'])('names the prose above a lone number in %s', async (name) => {
    const { warnings } = await readLevel('Dear team,\nthe door is locked.\nThe code is\n4821', { name });
    const skipped = ['Dear team,', 'the door is locked.', 'The code is'];
    expect(warnings.slice(0, 3)).toEqual(skipped.map((line) => expect.stringContaining(line)));
  });

  it('lists its numbers in the warning, so that one can be chosen for walls', async () =>
    expect((await readLevel('5,0\n1,5')).warnings[0]).toMatch(/of 0, 1, 5, does not say.*walls\.values/));

  it.each([
    ['1,-inf\n1,1', /line 1, column 2: "-inf" is not a number/],
    ['[[1,-Infinity]]', /line 1, column 5: the JSON is broken.*-Infinity/],
    ['1,1\n1,1e999', /line 2, column 2: "1e999" is not a number/],
    ['[[1,1],\n[1,1', /line 2, column 5: the JSON is broken.*cut short/],
    ['1,x,1\n1,1,1', /a\.csv, line 1, column 2: "x" is not a number/],
    ['1,x\n1,1\n1,1', /line 1, column 2: "x"/],
    ['1,1,1\n\n1,,1', /line 3, column 2: the cell is empty/],
    ['1,1,1\n1,1\n1,1,1', /line 2: it has 2 cells, but line 1 has 3/],
    ['#DIV/0!,1,1\n1,1,1', /line 1, column 1: "#DIV\/0!" is not a number/],
    ['1.5,20000', /line 1, column 2: 20000 is not a cost/],
    ['[[1,1],\n[1 1]]', /line 2, column 4: the JSON is broken/],
    ['[[1,1],[1,null]]', /row 2, column 2: null is not a number/],
    ['{"a":1}', /JSON, but not a level/],
    ['Dear team,\nplease see the map attached.\nThanks.', /not a level/],
    [' \n', /empty/],
  ])('refuses %j with its place', (text, message) =>
    expectRefusal(readLevel(text, { name: 'a.csv' }), 'invalid-file', message),
  );
});

describe('a text picture', () => {
  it('has walls, costs and markers', async () => {
    const level = await openFixture('maze.txt');
    expect(picture(level)).toBe('######/#..#.#/#.3..#/######');
    expect(level.entities).toMatchObject([
      { type: 'spawn', x: 1.5, y: 1.5 },
      { type: 'goal', x: 4.5, y: 1.5 },
    ]);
  });

  it.each([
    '#..\n\n.#.',
    '#,,\n,#,.',
    '|#|.|.|\n|.|#|.|',
    '\n    #..  \n    .#.\n  ',
    '# . .\n. # .',
    '#,.,.,\n.,#,.,',
    '#..;\n.#.;',
    '["#..", ".#."]',
    '[["#",".","."],[".","#","."]]',
  ])('reads the same as %j', async (text) => {
    const level = await readLevel(text);
    expect([picture(level), level.warnings]).toEqual(['#../.#.', []]);
  });

  it.each([
    ['S.G', '...', 'spawn goal'],
    ['S#G\n', '.#.', 'spawn goal'],
    ['S.3.G', '..3..', 'spawn goal'],
    ['S . G', '...', 'spawn goal'],
    ['S,.,G', '...', 'spawn goal'],
    ['S.G\nH#G', '.../.#.', 'spawn goal hero goal'],
    ['["S.G"]', '...', 'spawn goal'],
    ['[["S",".","G"]]', '...', 'spawn goal'],
  ])('may be mostly markers, as %j is', async (text, cells, types) => {
    const level = await readLevel(text);
    expect([picture(level), level.warnings]).toEqual([cells, []]);
    expect(level.entities.map(({ type }) => type).join(' ')).toBe(types);
  });

  it.each([
    ['# My maze', '\n#..\n.#.', '#../.#.'],
    ['MAZE 1', '#..\n.#.', '#../.#.'],
    ['LEVEL #1', '#..\n.#.', '#../.#.'],
    ['Level one', 'S.G', '...'],
    ['Level one,,', ',,\nX,,X\n,X,', '#.#/.#.'],
  ])('names the caption %j, which it skips', async (caption, text, cells) => {
    const level = await readLevel(`${caption}\n${text}`);
    expect([picture(level), level.warnings]).toEqual([cells, [expect.stringContaining(`1, "${caption}"`)]]);
  });

  it.each([
    ['X,,,X\n,X,X,\nX,,,X', '#..#/.##./#..#'],
    ['X,,,,X\n,X,,X,\nX,,,,X', '#...#/.#.#./#...#'],
    ['x\t\tx\n\tx\t\n\t\tx', '#.#/.#./..#'],
    ['X;X;X\n;;\n;;\n;;\nS;;X', '###/.../.../.../..#'],
    ['"X","","X"\n"S","","G"', '#.#/...'],
    ['X,X,X\nX\nX,X', '###/#../##.'],
    ['#####\n     \n#####', '#####/...../#####'],
    ['# #\n# #', '#.#/#.#'],
    ['XXXXX\nX X\nXXXXX', '#####/#.#../#####'],
    ['["# #", "   ", " # "]', '#.#/.../.#.'],
  ])('keeps the blanks of %j as floor', async (text, cells) => {
    const level = await readLevel(text);
    expect([picture(level), level.warnings]).toEqual([cells, []]);
  });

  it.each([
    ['# #\n\n###', '#.#/.../###', /Line 2 is blank, and was read as a row/],
    ['#.#\n   \n###', '#.#/.../###', /Line 2 is blank, and was read as a row/],
    [',,\nX,,X', '.../#.#', /Line 1 is blank/],
    ['# #\n   ', '#.#/...', /Line 2 is blank/],
    ['X,,X,\n,X,,', '#.#./.#..', /blank in every row were read as open/],
    ['  # #\n  ###', '#.#/###', /blank in every row were skipped/],
  ])('says what it made of the doubtful blanks of %j', async (text, cells, warning) => {
    const level = await readLevel(text);
    expect([picture(level), level.warnings]).toEqual([cells, [expect.stringMatching(warning)]]);
  });

  it.each([
    ['X,X,X,X\nX,2.5,,X\nX,X,X,X', '####/#..#/####', /Line 2, column 2: "2.5"/],
    ['X,X,X,X\nX,,door,X\nX,X,X,X', '####/#..#/####', /Line 2, column 3: "door"/],
    ['X;X;X;X\nX;2,5;;X\nX;X;X;X', '####/#..#/####', /Line 2, column 2: "2,5"/],
    ['X;gate;X;X;X;X\nX;;;;;X', '#.####/#....#', /Line 1, column 2: "gate"/],
  ])('keeps the row of %j that has a long cell, and names the cell', async (text, cells, warning) => {
    const level = await readLevel(text);
    expect([picture(level), level.warnings]).toEqual([cells, [expect.stringMatching(warning)]]);
  });

  it.each(['3.0', '3,0', '3E+00', '３'])('takes %s in a sheet for the digit', async (cell) => {
    const level = await readLevel(`X;X;X;X\nX;${cell};;X\nX;X;X;X`);
    expect([picture(level), level.warnings]).toEqual(['####/#3.#/####', []]);
  });

  it.each(['SG', 'S.O.S', '1.2.3', 'Dear team'])('is not seen in %j', (text) =>
    expectRefusal(readLevel(text), 'invalid-file', /not a level/),
  );

  it('is not seen in the heading of a table', async () => {
    expect(await readLevel('S.G\n1,-1,2.5')).toMatchObject({ format: 'csv', height: 1, entities: [] });
  });

  it('may use spaces for its floor', async () => {
    expect(picture(await readLevel('#####\n#   #\n#\n#####'))).toBe('#####/#...#/#..../#####');
  });

  it('names characters that it does not know, which walls.values can claim', async () => {
    expect((await readLevel('#.~\n...')).warnings).toEqual([expect.stringContaining('"~"')]);
    expect(picture(await readLevel('#.~\n...', { walls: { values: ['~'] } }))).toBe('..#/...');
  });

  it('refuses a row of another length', () =>
    expectRefusal(readLevel('###\n#.\n###'), 'invalid-file', /line 2: it has 2 cells/));
});

describe('Moving AI', () => {
  it('reads a map, whose height comes first', async () => {
    expect(picture(await openFixture('field.map'))).toBe('...#/###.');
    expect(picture(await openFixture('field.map', { walls: { values: ['@', 'O'] } }))).toBe('...#/#...');
  });

  it('reads scenarios, and opens one as a level', async () => {
    const [, second] = await readScenarios(fixture('field.map.scen'));
    expect(second).toEqual({
      bucket: 1,
      map: 'maps/field.map',
      width: 4,
      height: 2,
      start: { x: 1, y: 0 },
      goal: { x: 2, y: 0 },
      length: 1,
    });
    const level = await openFixture('field.map.scen', { level: 1 });
    expect(level.entities).toMatchObject([
      { type: 'spawn', x: 1.5 },
      { type: 'goal', x: 2.5 },
    ]);
  });

  it('names a line of the header that it does not know', async () =>
    expect((await readLevel(`by hand\n${fixture('field.map')}`)).warnings).toEqual([
      expect.stringContaining('"by hand"'),
    ]));

  it('refuses a map that is cut short', () =>
    expectRefusal(
      readLevel('type octile\nheight 2\nwidth 1\nmap\n.'),
      'invalid-file',
      /1 rows.*height of 2/,
    ));
});

it('a file that is not UTF-8 opens, with a warning that names it', async () => {
  const bytes = Uint8Array.from('{"name":"Café","costs":[[1,2.5]]}', (letter) => letter.charCodeAt(0));
  expect((await readLevel(bytes, { name: 'a.json' })).warnings).toEqual([
    expect.stringMatching(/^a\.json is not UTF-8/),
  ]);
});

it.each([
  ['keep.ldtk', { level: 1 }],
  ['yard.tmx', {}],
])('the files that %s needs may be pasted with a fence too', async (name, options) => {
  const resolve = (path) => `\`\`\`any-language\n${fixture(path)}\n\`\`\``;
  expect(await openFixture(name, { ...options, resolve })).toEqual(await openFixture(name, options));
});

const utf16 = (text, order) => Uint16Array.from(text.split(''), (unit) => order(unit.charCodeAt(0)));

describe.each([
  'yard.tmx',
  'cave.tmj',
  'keep.ldtk',
  'fusion.json',
  'fusion-project.json',
  'cellar.csv',
  'marsh.csv',
  'marsh.tsv',
  'marsh.json',
  'maze.txt',
  'field.map',
  'version-1.level.json',
])('%s', (name) => {
  it('reads the same however it is encoded and handed over', async () => {
    const text = fixture(name);
    const forms = [
      `\ufeff${text}`,
      new TextEncoder().encode(`\ufeff\r\n${text.replaceAll('\n', '\r\n')}`),
      text.replaceAll('\n', '\r'),
      utf16(`\ufeff${text}`, (unit) => unit),
      utf16(text, (unit) => (unit << 8) | (unit >> 8)),
      new TextEncoder().encode(text).buffer,
      new Blob([text]),
    ];
    const clean = stored(await openFixture(name));
    for (const form of forms)
      expect(stored(await readLevel(form, { name, resolve: fixture }))).toEqual(clean);
  });
});
