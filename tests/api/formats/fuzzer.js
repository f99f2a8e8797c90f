import { deepStrictEqual } from 'node:assert';
import { readdirSync, readFileSync } from 'node:fs';
import { createLevel, GridstrikeError, readLevel, writeLevel } from 'gridstrike/formats';
import { seededRandom } from '../../support/random.js';

const folder = new URL('fixtures/', import.meta.url);
const FILES = new Map(
  readdirSync(folder)
    .sort()
    .map((name) => [name, readFileSync(new URL(name, folder), 'latin1')]),
);
// An export has notes, edges and terrain that no editor's own file has.
for (const name of ['version-1.level.json', 'version-2.level.json', 'yard.tmx']) {
  const level = await readLevel(FILES.get(name), { resolve: (path) => FILES.get(path) });
  FILES.set(`${name}.tmj`, writeLevel(level, { format: 'tiled' }));
}
/** The file to open when one that it needs is the one damaged. */
const USED_BY = {
  'yard-tiles.xml': 'yard.tmx',
  'tower.tx': 'yard.tmx',
  'game.tiled-project': 'yard.tmx',
  'night.ldtkl': 'keep.ldtk',
  'Collisions.csv': 'data.json',
  'field.map': 'field.map.scen',
};

const NUMBERS = [
  '0',
  '-1',
  '1',
  '2',
  '0.5',
  '-0',
  '1e-9',
  '0.001',
  '255',
  '8193',
  '1e7',
  '-1e7',
  '2147483648',
  '4294967295',
  '4294967296',
  '1e308',
  '1e999',
];
const WORDS = [
  '',
  ' ',
  '__proto__',
  'constructor',
  'toString',
  'length',
  'wall',
  'tower',
  'hero',
  'Collisions',
  'terrain',
  'staggered',
  'hexagonal',
  'ge_collide_up',
  'collides',
  'cost',
  'radius',
  'shape',
  'facing',
  'isometric',
  'group',
  'class',
  'list',
  'zstd',
  'yard-tiles.xml',
  'tower.tx',
  'yard.tmx',
  'true',
];
const VALUES = [null, true, false, [], {}, [[]], [null], { toString: 0 }, ...WORDS, ...NUMBERS.map(Number)];
const MARKS = [...'[]{}<>"\',;:/\\#.&\n\t -=', '\0', '\xff', '<!--', ']]>', '\xf0\x9f\x98\x80'];
const OPTIONS = [
  {},
  {},
  {},
  { level: 1 },
  { walls: { values: [1, '#'] } },
  { walls: { property: 'collides' } },
  { numbers: 'costs' },
];

function replaceOne(text, pattern, random, replacement) {
  const match = random.pick([...text.matchAll(pattern)]);
  return match
    ? text.slice(0, match.index) + replacement(match[0]) + text.slice(match.index + match[0].length)
    : text;
}

function splice(text, random, replacement) {
  const start = random.int(text.length);
  const end = start + random.int(1 << random.int(8));
  return text.slice(0, start) + replacement(text.slice(start, end)) + text.slice(end);
}

function changeJson(text, random) {
  let root;
  try {
    root = JSON.parse(text);
  } catch {
    return replaceOne(text, /<\w[^<>]*\/>| \w+="[^"]*"/g, random, (part) => random.pick(['', part + part]));
  }
  const slots = [];
  const visit = (owner) => {
    for (const key of typeof owner === 'object' && owner ? Object.keys(owner) : []) {
      slots.push([owner, key]);
      visit(owner[key]);
    }
  };
  visit(root);
  if (slots.length === 0) return text;
  const [[owner, key], [donor, donorKey]] = [random.pick(slots), random.pick(slots)];
  if (random() < 0.2) delete owner[key];
  else
    owner[random() < 0.15 && !Array.isArray(owner) ? donorKey : key] = structuredClone(
      random() < 0.3 ? donor[donorKey] : random.pick(VALUES),
    );
  return JSON.stringify(root);
}

function changePacked(base64, random) {
  const bytes = Buffer.from(base64, 'base64');
  for (let left = 1 + random.int(3); left > 0; left--)
    bytes[random.int(bytes.length)] = random.pick([0, 255, random.int(256)]);
  return bytes.toString('base64');
}

const MUTATIONS = [
  changeJson,
  changeJson,
  changeJson,
  (text, random) => replaceOne(text, /-?\b\d+(\.\d+)?\b/g, random, () => random.pick(NUMBERS)),
  (text, random) => replaceOne(text, /-?\b\d+(\.\d+)?\b/g, random, () => random.pick(NUMBERS)),
  (text, random) => replaceOne(text, /(?<=")[\w. ]+(?=")/g, random, () => random.pick(WORDS)),
  (text, random) =>
    replaceOne(text, /[A-Za-z\d+/]{30,}=*/g, random, (base64) => changePacked(base64, random)),
  (text, random) =>
    splice(text, random, (part) => random.pick(['', part + part, part.repeat(300), random.pick(MARKS)])),
  (text, random) =>
    splice(text, random, (part) => random.pick(MARKS).repeat(random.pick([1, 1, 3, 20_000])) + part),
  (text, random) =>
    random() < 0.5
      ? text.slice(0, random.int(text.length))
      : splice(text, random, () => random.pick([...FILES.values()])),
];

const cellsOf = ({ width, costs }) => ({ width, costs });

/** Reads one damaged fixture, chosen by the seed. Returns 'read' or the error's code, and throws on anything else. */
export async function fuzzOnce(seed) {
  const random = seededRandom(Math.imul(seed, 0x2c1b3c6d));
  const damaged = random.pick([...FILES.keys()]);
  let text = FILES.get(damaged);
  for (let left = 1 + random.int(3); left > 0; left--) text = random.pick(MUTATIONS)(text, random);
  const resolve = (path) =>
    FILES.has(path) ? Buffer.from(path === damaged ? text : FILES.get(path), 'latin1') : undefined;
  const name = (random() < 0.8 && USED_BY[damaged]) || damaged;
  const finding = (cause) => new Error(`Seed ${seed} (${damaged}): ${cause.message}`, { cause });
  let level;
  try {
    level = await readLevel(resolve(name), {
      name,
      resolve,
      project: damaged === 'game.tiled-project' ? resolve(damaged) : undefined,
      hex: true,
      edges: random() < 0.5,
      ...random.pick(OPTIONS),
    });
  } catch (error) {
    if (error instanceof GridstrikeError && error.message.length < 3000) return error.code;
    throw finding(error);
  }
  try {
    // Whatever was read must be a level that can be saved and opened again with the same cells.
    if (level.costs.length > 10_000) createLevel(level);
    else {
      const text = writeLevel(level, { format: random.pick(['gridstrike', 'tiled', 'csv']) });
      deepStrictEqual(cellsOf(await readLevel(text, { hex: true })), cellsOf(level));
    }
  } catch (error) {
    // Pixels can pass a limit that cells are within.
    if (!error.message.includes('in pixels it reaches past')) throw finding(error);
  }
  return 'read';
}
