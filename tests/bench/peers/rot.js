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

/**
 * Fog of war on those views, as a careful game keeps it: a count of viewers for each cell, and a view found again only
 * for a unit that has changed cell. rot.js looks at a square, which is cut down to the disc. `cells` holds 0, 1 or 2.
 */
export function rotFog(map, radius, count) {
  const { width, height } = map;
  const viewFrom = rotFieldOfView(map, radius);
  const [cells, viewers] = [new Uint8Array(width * height), new Uint16Array(width * height)];
  const views = Array.from({ length: count }, () => ({
    x: -1,
    y: -1,
    length: 0,
    seen: new Int32Array((2 * radius + 1) ** 2),
  }));
  function look(view) {
    const { seen } = view;
    for (let k = 0; k < view.length; k++) if (--viewers[seen[k]] === 0) cells[seen[k]] = 1;
    view.length = 0;
    const xy = viewFrom(view);
    for (let k = 0; k < xy.length; k += 2) {
      const x = xy[k];
      const y = xy[k + 1];
      if (x < 0 || y < 0 || x >= width || y >= height || (x - view.x) ** 2 + (y - view.y) ** 2 > radius ** 2)
        continue;
      viewers[(seen[view.length++] = y * width + x)]++;
      cells[y * width + x] = 2;
    }
  }
  /** Takes the units' positions, and returns how many have changed cell. */
  function update(xy) {
    let changed = 0;
    for (let at = 0; at < count; at++) {
      const view = views[at];
      const x = Math.floor(xy[2 * at]);
      const y = Math.floor(xy[2 * at + 1]);
      if (x === view.x && y === view.y) continue;
      view.x = x;
      view.y = y;
      look(view);
      changed++;
    }
    return changed;
  }
  return { cells, update };
}
