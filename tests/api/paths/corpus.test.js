import { Grid, init } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { hasCorpus } from '../../support/corpus.js';
import { movingAiMaps, spread } from '../../support/moving-ai.js';

beforeAll(init);

const all = process.env.GRIDSTRIKE_ALL_SCENARIOS !== undefined;
const diagonals = 'no-corners';

if (!hasCorpus) test.skip('Moving AI scenarios get their published lengths');

test.each(movingAiMaps().filter(({ weighted }) => !weighted))(
  'scenarios on $name get their published lengths',
  ({ read }) => {
    const { width, height, costs, scenarios } = read();
    const grid = Grid.fromCosts(width, height, costs);
    const wrong = (count, algorithm) =>
      spread(scenarios, all ? Infinity : count).filter(
        ({ start, goal, length }) =>
          !(Math.abs(grid.findPath(start, goal, { diagonals, algorithm }).cost - length) <= 0.01),
      );
    expect(scenarios.length).toBeGreaterThan(100);
    expect(wrong(20, 'astar')).toEqual([]);
    expect(wrong(100, 'auto')).toEqual([]);
    grid.prepare({ diagonals });
    expect(wrong(300, 'auto')).toEqual([]);
    grid.dispose();
  },
  600_000,
);
