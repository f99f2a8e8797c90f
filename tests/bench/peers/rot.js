import ROT from 'rot-js';

/** The costs of a dungeon of rooms and corridors, from rot.js's own generator. */
export function rotDungeon(side) {
  const costs = new Float32Array(side * side);
  ROT.RNG.setSeed(1);
  // By default it also stops after a second, which would make the map depend on the machine.
  new ROT.Map.Digger(side, side, { dugPercentage: 0.3, timeLimit: Infinity }).create((x, y, wall) => {
    costs[y * side + x] = wall ? -1 : 1;
  });
  return costs;
}

/**
 * Precise shadowcasting as its manual has it: one object, a callback that says where light passes, and one for each
 * cell that is seen. The function returns x and y pairs, in an array that it uses again.
 */
export function rotFieldOfView({ width, height, costs }, radius) {
  const lightPasses = (x, y) => x >= 0 && y >= 0 && x < width && y < height && costs[y * width + x] > 0;
  const fov = new ROT.FOV.PreciseShadowcasting(lightPasses);
  const xy = new Int32Array(2 * (2 * radius + 1) ** 2);
  let length = 0;
  function see(x, y) {
    xy[length++] = x;
    xy[length++] = y;
  }
  return ({ x, y }) => {
    length = 0;
    fov.compute(x, y, radius, see);
    return xy.subarray(0, length);
  };
}
