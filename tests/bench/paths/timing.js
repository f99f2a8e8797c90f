import { geometricMean, median, timeOnce } from '../measure.js';
import { target } from '../report.js';

const BUDGET_MS = 400;
const WARM_UP_MS = 60;
const GAP_MS = 3;

/** One contender's timed passes over a map's queries. */
class Trial {
  passes = [];
  spentMs = 0;
  #other = 0;

  constructor(map, contender) {
    Object.assign(this, { map, contender });
  }

  runPass() {
    const { queries, others } = this.map;
    const { find, before, cost = (path) => path.cost } = this.contender;
    const began = performance.now();
    const gapEnd = began + (this.passes.length === 0 ? WARM_UP_MS : GAP_MS);
    while (performance.now() < gapEnd) find(others[(this.#other++ * 157) % others.length], before?.());

    const results = [];
    let timed = 0;
    if (before) {
      for (const query of queries) {
        const state = before();
        timed += timeOnce(() => results.push(find(query, state)));
      }
    } else {
      timed = timeOnce(() => queries.forEach((query) => results.push(find(query))));
    }
    this.passes.push(timed / queries.length);
    this.costs ??= results.map(cost);
    this.spentMs += performance.now() - began;
  }
}

/**
 * Times contenders, each `{ find, before?, cost? }`, on a map's queries. For each it gives
 * `ms`, the median over passes of the mean time a query. Only `find` is timed. They take turns, so that a slow
 * spell of the machine falls on all. Other queries run before each pass, which warms up the JIT and keeps caches
 * and branch predictors from learning the timed ones by heart.
 */
export function timeQueries(map, contenders) {
  const trials = Object.values(contenders).map((contender) => new Trial(map, contender));
  for (;;) {
    const next = trials.reduce((a, b) => (b.spentMs < a.spentMs ? b : a));
    if (next.spentMs >= BUDGET_MS) break;
    next.runPass();
  }
  return Object.fromEntries(
    Object.keys(contenders).map((name, index) => [
      name,
      { ms: median(trials[index].passes), costs: trials[index].costs },
    ]),
  );
}

export const ours = (grid, options) => ({ find: ({ start, goal }) => grid.findPath(start, goal, options) });

/** Throws unless every timing found the same costs. */
export function checkAgreement(mapName, timings) {
  const [[firstName, first], ...rest] = Object.entries(timings);
  for (const [name, { costs }] of rest) {
    const query = costs.findIndex(
      (cost, index) =>
        !(cost === first.costs[index] || Math.abs(cost - first.costs[index]) <= 1e-4 * first.costs[index]),
    );
    if (query >= 0)
      throw new Error(
        `${mapName}, query ${query}: ${name} found ${costs[query]}, ${firstName} ${first.costs[query]}.`,
      );
  }
}

/** The results that targets are set for: the corpus's, or the generated maps' when it is absent. */
export function scored(results) {
  const corpus = results.filter(({ map }) => !map.generated);
  return corpus.length > 0 ? corpus : results;
}

export function targetMean(name, results, ratioOf, atLeast) {
  const where = scored(results)[0].map.generated ? 'generated map' : 'corpus';
  target(`${name} (${where})`, geometricMean(scored(results).map(ratioOf)), { atLeast });
}
