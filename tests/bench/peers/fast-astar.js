/** Runs `work` without the lines that fast-astar logs as it loads and after each slow search. */
export async function quietly(work) {
  const { log } = console;
  console.log = () => {};
  try {
    return await work();
  } finally {
    console.log = log;
  }
}

/** Its WebAssembly search, which ignores `rightAngle` and cuts every corner. It gives `[x, y]` pairs, or null. */
export async function fastAstar({ width, height, costs }) {
  const { Astar, Grid } = await import('fast-astar');
  const grid = new Grid({ col: width, row: height, useMemoryEfficientMode: width * height > 1e6 });
  const walls = [...costs.keys()].filter((cell) => costs[cell] < 0);
  grid.setObstacles(walls.map((cell) => [cell % width, Math.floor(cell / width)]));
  const finder = new Astar(grid, { prefer: 'wasm' });
  return ({ start, goal }) => finder.search([start.x, start.y], [goal.x, goal.y], { optimalResult: true });
}
