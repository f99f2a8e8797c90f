import { gapBetween, squaredDistance } from './board.js';
import { footprint, sameCell } from './map.js';
import { sees } from './sight.js';
import { HEADINGS, LegalSteps } from './steps.js';

/** Relaxes moves until nothing improves. States are numbers, and `tryMoves(state, reach)` offers each next one. */
function cheapestCosts(count, sources, tryMoves) {
  const costs = new Float64Array(count).fill(Infinity);
  for (const source of sources) costs[source] = 0;
  const waiting = new Set(sources);
  for (const state of waiting) {
    waiting.delete(state);
    tryMoves(state, (next, cost) => {
      if (costs[state] + cost >= costs[next]) return;
      costs[next] = costs[state] + cost;
      waiting.add(next);
    });
  }
  return costs;
}

/** The cost from the start to every cell, in row order. Where turns cost, a state is a cell and a heading. */
export function costsFrom(map, start, options = {}) {
  const [steps, cells] = [new LegalSteps(map, options, start), map.cells()];
  const headings = options.turnCost ? HEADINGS : 1;
  const sources = steps.canStand(start) ? [map.indexOf(start) * headings] : [];
  const costs = cheapestCosts(cells.length * headings, sources, (state, reach) => {
    for (const move of steps.movesFrom(cells[Math.floor(state / headings)]))
      reach(map.indexOf(move.to) * headings + (move.heading % headings), steps.price(move, state % headings));
  });
  if (headings === 1) return costs;
  return Float64Array.from(cells, (_, at) => Math.min(...costs.subarray(at * headings, (at + 1) * headings)));
}

/** The cost from every cell to the nearest goal, in row order. */
export function costsTo(map, goals, options = {}) {
  const [steps, cells] = [new LegalSteps(map, options), map.cells()];
  const arrivals = cells.map(() => []);
  cells.forEach((cell, from) => {
    if (!steps.canStand(cell)) return;
    for (const { to, cost } of steps.movesFrom(cell)) arrivals[map.indexOf(to)].push({ from, cost });
  });
  const sources = goals.filter((goal) => steps.canStand(goal)).map((goal) => map.indexOf(goal));
  return cheapestCosts(cells.length, sources, (index, reach) => {
    for (const { from, cost } of arrivals[index]) reach(from, cost);
  });
}

export const mayStopAt = (cell, { size = 1, noStop = [] }) =>
  !footprint(cell, size).some((covered) => noStop.some((banned) => sameCell(banned, covered)));

/** Whether a path that ends at `cell` has reached `goal`. */
export function meetsGoal(map, cell, goal, { within, metric, lineOfSight, size = 1 }) {
  if (within === undefined) return sameCell(cell, goal);
  const nearest = footprint(cell, size).reduce((a, b) =>
    squaredDistance(b, goal) < squaredDistance(a, goal) ? b : a,
  );
  const [dx, dy] = [Math.abs(nearest.x - goal.x), Math.abs(nearest.y - goal.y)];
  const distance =
    { manhattan: dx + dy, chebyshev: Math.max(dx, dy) }[metric] ?? gapBetween(map.topology, nearest, goal);
  return distance <= within && (!lineOfSight || sees(map, nearest, goal));
}

/** The status, reason and cost of a cheapest path and, when that is partial, its `gap` to a goal. */
export function bestPath(map, start, goals, options = {}) {
  const steps = new LegalSteps(map, options, start);
  if (!steps.canStand(start)) return { status: 'unreachable', reason: 'start-blocked', cost: Infinity };
  const costs = costsFrom(map, start, options);
  const cheapest = (cells) =>
    cells.reduce((least, cell) => Math.min(least, costs[map.indexOf(cell)]), Infinity);
  const stops = map.cells().filter((cell) => costs[map.indexOf(cell)] < Infinity && mayStopAt(cell, options));
  const ends = stops.filter((cell) => goals.some((goal) => meetsGoal(map, cell, goal, options)));
  if (ends.length > 0) return { status: 'found', reason: undefined, cost: cheapest(ends) };

  const usable = (goal) => options.within !== undefined || (steps.canStand(goal) && mayStopAt(goal, options));
  const reason = goals.some(usable) ? 'no-route' : 'goal-blocked';
  if (!options.partial || stops.length === 0) return { status: 'unreachable', reason, cost: Infinity };
  const gapOf = (cell) => Math.min(...goals.map((goal) => gapBetween(map.topology, cell, goal)));
  const gap = stops.reduce((least, cell) => Math.min(least, gapOf(cell)), Infinity);
  return { status: 'partial', reason, cost: cheapest(stops.filter((cell) => gapOf(cell) === gap)), gap };
}
