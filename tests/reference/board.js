// Where the cells of each topology lie, whatever stands on them.

export const HEXES = ['hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'];

/** A hex by its line, which is a row or a column, and its place along that line in half cells. */
function inHalves(topology, { x, y }) {
  const [place, line] = topology.endsWith('r') ? [x, y] : [y, x];
  const shifted = line % 2 === (topology.includes('odd') ? 1 : 0);
  return { halves: 2 * place + Number(shifted), line };
}

/** From one hex to another, in those terms. */
export function hexesApart(topology, a, b) {
  const [from, to] = [inHalves(topology, a), inHalves(topology, b)];
  return { halves: to.halves - from.halves, lines: to.line - from.line };
}

/** From one centre to another, where neighbours are 1 apart. */
export function offsetBetween(topology, a, b) {
  if (topology === 'square') return { x: b.x - a.x, y: b.y - a.y };
  const { halves, lines } = hexesApart(topology, a, b);
  const [along, across] = [halves / 2, (lines * Math.sqrt(3)) / 2];
  return topology.endsWith('r') ? { x: along, y: across } : { x: across, y: along };
}

/** The fewest steps between two cells on open ground. */
export function stepsApart(topology, a, b, diagonals = 'never') {
  if (topology === 'square') {
    const [dx, dy] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
    return diagonals === 'never' ? dx + dy : Math.max(dx, dy);
  }
  // Each change of line also goes half a cell along for nothing.
  const { halves, lines } = hexesApart(topology, a, b);
  return Math.abs(lines) + Math.max(Math.abs(halves) - Math.abs(lines), 0) / 2;
}

/** The cells of a map that are one step from a cell, in row order. */
export function neighborsOf({ topology, width, height }, cell, diagonals) {
  const found = [];
  for (let y = Math.max(cell.y - 1, 0); y < Math.min(cell.y + 2, height); y++) {
    for (let x = Math.max(cell.x - 1, 0); x < Math.min(cell.x + 2, width); x++)
      if (stepsApart(topology, cell, { x, y }, diagonals) === 1) found.push({ x, y });
  }
  return found;
}

export const squaredDistance = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

/** What `within`, `partial` and `radius` measure: a straight line on squares, and steps on hexes. */
export const gapBetween = (topology, a, b) =>
  topology === 'square' ? Math.sqrt(squaredDistance(a, b)) : stepsApart(topology, a, b);
