// Reads the Moving AI benchmark files by itself, so that path tests do not depend on gridstrike/formats.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { corpusFolder, hasCorpus } from './corpus.js';

const PLAIN = { '.': 1, G: 1, S: 1 };
const TERRAIN = { '.': 1, G: 1, T: 1.5, S: 2, W: 4 };

function readScenarios(file) {
  const rows = readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  return rows
    .filter((fields) => fields.length === 9)
    .map(([, , , , x, y, goalX, goalY, length]) => ({
      start: { x, y },
      goal: { x: goalX, y: goalY },
      length,
    }));
}

function readMap(file, weighted) {
  const rows = readFileSync(file, 'utf8').trim().split(/\r?\n/).slice(4);
  const costs = Float32Array.from(rows.join(''), (mark) => (weighted ? TERRAIN : PLAIN)[mark] ?? -1);
  return {
    width: rows[0].length,
    height: rows.length,
    costs,
    scenarios: weighted ? [] : readScenarios(`${file}.scen`),
  };
}

/** Each map's name, whether it is weighted, and `read()`. Only the unweighted ones have scenarios. */
export function movingAiMaps() {
  if (!hasCorpus) return [];
  const folder = join(corpusFolder, 'movingai');
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.map'));
  return files.sort().map((file) => {
    const weighted = !existsSync(join(folder, `${file}.scen`));
    return {
      name: basename(file, '.map'),
      weighted,
      read: () => ({ name: basename(file, '.map'), ...readMap(join(folder, file), weighted) }),
    };
  });
}

/** `count` items, evenly spread. Scenarios are listed by length, so this takes short and long alike. */
export const spread = (items, count) =>
  items.length <= count
    ? items
    : Array.from({ length: count }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / count)]);
