export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export function timeOnce(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export const timeEach = (count, work) => Array.from({ length: count }, () => timeOnce(work));

/**
 * The median milliseconds of `work`, after a warm-up that lets the JIT settle. Every contender gets the same
 * rule: warm up for a third of the budget, then run until it is spent, at least once each.
 */
export function measure(work, budgetMs = 300) {
  for (let spent = 0; spent < budgetMs / 3;) spent += timeOnce(work);
  const times = [];
  for (let spent = 0; spent < budgetMs; spent += times.at(-1)) times.push(timeOnce(work));
  return median(times);
}

/** The ratio that stands for "no slower": identical work, timed in turns, can differ by this much. */
export const NO_SLOWER = 1.05;
