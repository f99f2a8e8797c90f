/** A seeded generator of numbers in [0, 1), with `int(n)` and `pick(items)`. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  const random = () => {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
  random.int = (count) => Math.floor(random() * count);
  random.pick = (items) => items[random.int(items.length)];
  return random;
}
