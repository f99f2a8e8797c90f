import { costsFrom, costsTo } from './paths.js';
import { LegalSteps } from './steps.js';

/** Whether a wall on the cell of this index would cut a route that is open now. */
export function wouldCut(map, index, routes, options) {
  const isOpen = ({ start, goal }) => costsTo(map, [goal].flat(), options)[map.indexOf(start)] < Infinity;
  const [open, cost] = [routes.filter(isOpen), map.costs[index]];
  map.costs[index] = -1;
  const cuts = !open.every(isOpen);
  map.costs[index] = cost;
  return cuts;
}

export const blockingCellsOf = (map, routes, options) =>
  map.cells().map((_, index) => Number(wouldCut(map, index, routes, options)));

export function unreachableCellsOf(map, starts, options) {
  const [steps, costs] = [
    new LegalSteps(map, options),
    starts.map((start) => costsFrom(map, start, options)),
  ];
  return map
    .cells()
    .map((cell, index) => Number(steps.canStand(cell) && costs.every((from) => from[index] === Infinity)));
}

/** The map on which a safest path is a cheapest one. */
export function underThreat(map, { damage }, caution) {
  const risky = map.copy();
  const dearer = (cost, index) =>
    cost === -1 ? cost : Math.fround(Math.min(cost * (1 + caution * damage[index]), 10_000));
  risky.costs = map.costs.map(dearer);
  for (const link of risky.links) link.cost = dearer(link.cost, map.indexOf(link.from));
  return risky;
}
