import * as L from '../../../build/wasm/layout.js';
import { checkBoolean, checkOptions } from '../../common/check.js';
import { GridstrikeError } from '../../common/error.js';
import { stepsBetween } from '../../common/topology.js';
import type { Edge, EdgeOptions, Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { pointAt } from '../engine/results.js';
import { stage } from '../engine/staging.js';
import { checkAllocated } from '../engine/status.js';
import { takeBulkResult } from './bulk.js';
import { checkCell, type Area } from './cells.js';
import type { Board, SharedGrid } from './shared-grid.js';

export const isSameCell = (a: Point | undefined, b: Point): boolean => a?.x === b.x && a.y === b.y;

/** Two cells that share a side. `prefix` goes before their names in a message. */
export function checkSide(board: Board, from: Point, to: Point, prefix = ''): [Point, Point] {
  const [a, b] = [checkCell(`${prefix}from`, from, board), checkCell(`${prefix}to`, to, board)];
  if (stepsBetween(board.topology, a, b) === 1) return [a, b];
  const message = `${prefix}from (${a.x}, ${a.y}) and ${prefix}to (${b.x}, ${b.y}) share no side, so no edge can stand between them.`;
  throw new GridstrikeError('invalid-argument', message);
}

export function checkEdge(
  board: Board,
  from: Point,
  to: Point,
  options: EdgeOptions | null,
  prefix = '',
): Edge {
  const [a, b] = checkSide(board, from, to, prefix);
  const known = ['blocked', 'opaque', 'oneWay', 'from', 'to'];
  const given: Partial<Edge> =
    options === null ? {} : checkOptions(prefix.slice(0, -1) || 'options', options, known);
  const { blocked = false, opaque = blocked, oneWay = false } = given;
  // What getEdge gave keeps its own direction.
  const isTurned = isSameCell(given.from, b) && isSameCell(given.to, a);
  return {
    from: isTurned ? b : a,
    to: isTurned ? a : b,
    oneWay: checkBoolean(`${prefix}oneWay`, oneWay),
    blocked: checkBoolean(`${prefix}blocked`, blocked) && !oneWay,
    opaque: checkBoolean(`${prefix}opaque`, opaque),
  };
}

export function setEdge({ from, to, blocked, opaque, oneWay }: Edge, grid: SharedGrid): void {
  const address = stage(4 * L.Edge_WORDS);
  const { i32, u8 } = heap();
  i32.set([from.x, from.y], (address >> 2) + L.Edge_from);
  i32.set([to.x, to.y], (address >> 2) + L.Edge_to);
  u8[address + L.Edge_stopsForth_u8] = +blocked;
  u8[address + L.Edge_stopsBack_u8] = +(blocked || oneWay);
  u8[address + L.Edge_opaque_u8] = +opaque;
  checkAllocated(grid.native.setEdge(address), 'the edge');
  grid.noteEdit();
}

export function listEdges({ x, y, width, height }: Area, grid: SharedGrid): Edge[] {
  return takeBulkResult('the edges', grid.native.edges(x, y, width, height), (words, at) => {
    const { u8 } = heap();
    return Array.from({ length: words[at + L.ListAnswer_count] }, (_, edge) => {
      const word = (words[at + L.ListAnswer_data] >> 2) + L.Edge_WORDS * edge;
      const [first, second] = [pointAt(words, word + L.Edge_from), pointAt(words, word + L.Edge_to)];
      const [forth, back] = [u8[4 * word + L.Edge_stopsForth_u8], u8[4 * word + L.Edge_stopsBack_u8]];
      return {
        from: forth > back ? second : first,
        to: forth > back ? first : second,
        blocked: forth + back === 2,
        opaque: u8[4 * word + L.Edge_opaque_u8] === 1,
        oneWay: forth !== back,
      };
    });
  });
}
