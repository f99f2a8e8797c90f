/** The largest finite value. */
export function largestOf(values: ArrayLike<number>): number {
  let largest = 0;
  for (let cell = 0; cell < values.length; cell++) {
    if (values[cell] > largest && values[cell] < Infinity) largest = values[cell];
  }
  return largest;
}

/** The first index below `count` that passes a test which all later ones pass too, or else `count`. */
export function firstWhere(count: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
