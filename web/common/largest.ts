/** The largest finite value. */
export function largestOf(values: ArrayLike<number>): number {
  let largest = 0;
  for (let cell = 0; cell < values.length; cell++) {
    if (values[cell] > largest && values[cell] < Infinity) largest = values[cell];
  }
  return largest;
}
