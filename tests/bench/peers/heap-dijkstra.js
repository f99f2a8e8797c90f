/**
 * Makes a function that fills a no-corners flow field by Dijkstra's algorithm with a binary heap, written for
 * speed: typed arrays that are allocated once, and a border of walls in place of bounds checks.
 */
export function heapDijkstra({ width, height, costs }) {
  const stride = width + 2;
  const padded = new Float32Array(stride * (height + 2)).fill(-1);
  for (let y = 0; y < height; y++)
    padded.set(costs.subarray(y * width, (y + 1) * width), (y + 1) * stride + 1);
  const distance = new Float64Array(padded.length);
  const direction = new Uint8Array(padded.length);
  const keys = new Float64Array(padded.length);
  const cells = new Int32Array(padded.length);
  let size = 0;

  function relax(cell, key, code) {
    if (key >= distance[cell]) return;
    distance[cell] = key;
    direction[cell] = code;
    let hole = size++;
    for (
      let parent = (hole - 1) >> 1;
      hole > 0 && keys[parent] > key;
      hole = parent, parent = (hole - 1) >> 1
    ) {
      keys[hole] = keys[parent];
      cells[hole] = cells[parent];
    }
    keys[hole] = key;
    cells[hole] = cell;
  }

  function removeTop() {
    const key = keys[--size];
    let hole = 0;
    for (let child = 1; child < size; hole = child, child = 2 * child + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (key <= keys[child]) break;
      keys[hole] = keys[child];
      cells[hole] = cells[child];
    }
    keys[hole] = key;
    cells[hole] = cells[size];
  }

  const distanceAt = (x, y) => distance[(y + 1) * stride + x + 1];
  return (goal) => {
    distance.fill(Infinity);
    direction.fill(4);
    relax((goal.y + 1) * stride + goal.x + 1, 0, 4);
    while (size > 0) {
      const key = keys[0];
      const cell = cells[0];
      removeTop();
      if (key > distance[cell]) continue;
      const straight = key + padded[cell];
      const diagonal = key + padded[cell] * Math.SQRT2;
      const up = padded[cell - stride] > 0;
      const left = padded[cell - 1] > 0;
      const right = padded[cell + 1] > 0;
      const down = padded[cell + stride] > 0;
      if (up) relax(cell - stride, straight, 7);
      if (left) relax(cell - 1, straight, 5);
      if (right) relax(cell + 1, straight, 3);
      if (down) relax(cell + stride, straight, 1);
      if (up && left && padded[cell - stride - 1] > 0) relax(cell - stride - 1, diagonal, 8);
      if (up && right && padded[cell - stride + 1] > 0) relax(cell - stride + 1, diagonal, 6);
      if (down && left && padded[cell + stride - 1] > 0) relax(cell + stride - 1, diagonal, 2);
      if (down && right && padded[cell + stride + 1] > 0) relax(cell + stride + 1, diagonal, 0);
    }
    return distanceAt;
  };
}
