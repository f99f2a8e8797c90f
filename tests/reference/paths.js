import { footprint, sameCell } from './map.js';
import { sees } from './sight.js';

/** Relaxes moves until nothing improves. `movesOf` gives `{ to, cost }` for a cell. */
function cheapestCosts(map, sources, movesOf) {
  const costs = new Float64Array(map.width * map.height).fill(Infinity);
  for (const source of sources) costs[map.indexOf(source)] = 0;
  const waiting = new Set(sources.map((source) => map.indexOf(source)));
  for (const index of waiting) {
    waiting.delete(index);
    for (const { to, cost } of movesOf({ x: index % map.width, y: Math.floor(index / map.width) })) {
      if (costs[index] + cost >= costs[map.indexOf(to)]) continue;
      costs[map.indexOf(to)] = costs[index] + cost;
      waiting.add(map.indexOf(to));
    }
  }
  return costs;
}

/** The cost from the start to every cell, in row order. */
export function costsFrom(map, start, options = {}) {
  const canStand = map.standing(options, start);
  return cheapestCosts(map, canStand(start.x, start.y) ? [start] : [], (cell) =>
    map.moves(cell, options.diagonals, canStand),
  );
}

/** The cost from every cell to the nearest goal, in row order. */
export function costsTo(map, goals, options = {}) {
  const canStand = map.standing(options);
  const arrivals = map.cells().map(() => []);
  for (const from of map.cells().filter(({ x, y }) => canStand(x, y))) {
    for (const { to, cost } of map.moves(from, options.diagonals, canStand))
      arrivals[map.indexOf(to)].push({ to: from, cost });
  }
  return cheapestCosts(
    map,
    goals.filter(({ x, y }) => canStand(x, y)),
    (cell) => arrivals[map.indexOf(cell)],
  );
}

export const mayStopAt = (cell, { size = 1, noStop = [] }) =>
  !footprint(cell, size).some((covered) => noStop.some((banned) => sameCell(banned, covered)));

export const squaredDistance = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

/** Whether a path that ends at `cell` has reached `goal`. */
export function meetsGoal(map, cell, goal, { within, metric = 'euclidean', lineOfSight, size = 1 }) {
  if (within === undefined) return sameCell(cell, goal);
  const nearest = footprint(cell, size).reduce((a, b) =>
    squaredDistance(b, goal) < squaredDistance(a, goal) ? b : a,
  );
  const [dx, dy] = [Math.abs(nearest.x - goal.x), Math.abs(nearest.y - goal.y)];
  const distance = {
    euclidean: Math.sqrt(dx * dx + dy * dy),
    manhattan: dx + dy,
    chebyshev: Math.max(dx, dy),
  }[metric];
  return distance <= within && (!lineOfSight || sees(map, nearest, goal));
}

/** The status, reason and cost of a cheapest path and, when that is partial, its squared `gap` to a goal. */
export function bestPath(map, start, goals, options = {}) {
  const canStand = map.standing(options, start);
  if (!canStand(start.x, start.y)) return { status: 'unreachable', reason: 'start-blocked', cost: Infinity };
  const costs = costsFrom(map, start, options);
  const cheapest = (cells) =>
    cells.reduce((least, cell) => Math.min(least, costs[map.indexOf(cell)]), Infinity);
  const stops = map.cells().filter((cell) => costs[map.indexOf(cell)] < Infinity && mayStopAt(cell, options));
  const ends = stops.filter((cell) => goals.some((goal) => meetsGoal(map, cell, goal, options)));
  if (ends.length > 0) return { status: 'found', reason: undefined, cost: cheapest(ends) };

  const usable = (goal) =>
    options.within !== undefined || (canStand(goal.x, goal.y) && mayStopAt(goal, options));
  const reason = goals.some(usable) ? 'no-route' : 'goal-blocked';
  if (!options.partial || stops.length === 0) return { status: 'unreachable', reason, cost: Infinity };
  const gapOf = (cell) => Math.min(...goals.map((goal) => squaredDistance(cell, goal)));
  const gap = stops.reduce((least, cell) => Math.min(least, gapOf(cell)), Infinity);
  return { status: 'partial', reason, cost: cheapest(stops.filter((cell) => gapOf(cell) === gap)), gap };
}
