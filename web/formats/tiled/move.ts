// Moves blocks of tiles to the cells that a staggered or hexagonal map gives them.
import { boxAround, type Box, type Chunk } from '../layers/scene.js';
import type { Placement } from './orientation.js';

/** The cells that hold a block once it has moved. Lines zigzag, so the two nearest each border are tried. */
export function movedBox({ x, y, width, height }: Box, { move }: Placement): Box {
  if (!move) return { x, y, width, height };
  const ends = (first: number, count: number): number[] =>
    [0, 1, count - 2, count - 1].map((at) => first + Math.max(0, Math.min(count - 1, at)));
  const box = boxAround(ends(y, height).flatMap((row) => ends(x, width).map((column) => move(column, row))));
  return { ...box, width: box.width + 1, height: box.height + 1 };
}

export function movedChunk(chunk: Chunk, placement: Placement): Chunk {
  if (!placement.move) return chunk;
  const box = movedBox(chunk, placement);
  const cells = new Uint32Array(box.width * box.height);
  for (let at = 0; at < chunk.cells.length; at++) {
    if (chunk.cells[at] === 0) continue;
    const { x, y } = placement.move(chunk.x + (at % chunk.width), chunk.y + Math.floor(at / chunk.width));
    cells[(y - box.y) * box.width + x - box.x] = chunk.cells[at];
  }
  return { ...box, cells };
}
