import { BLOCKED, type Point } from 'gridstrike';
import { areaBetween, floodFrom, lineBetween, type Area } from '../document/cells.js';
import type { Press } from '../view/gestures.js';
import type { Workbench } from '../workbench.js';
import { editingDrag, type Tool } from './tool.js';

function costOf({ brush }: Workbench, { erase }: Press): number {
  if (erase || brush.material === 'ground') return 1;
  return brush.material === 'wall' ? BLOCKED : brush.cost;
}

export const brush: Tool = {
  label: 'Brush',
  key: 'b',
  hint: 'Drag to paint. The right button erases.',
  kind: 'paint',
  press(bench, at, press) {
    const move = (to: Point) => {
      bench.document.paint(lineBetween(at, to, bench.brush.size), costOf(bench, press));
      at = to;
    };
    move(at);
    return editingDrag(bench, 'Paint', move);
  },
};

/** A tool that shows what it would paint, and paints it when let go. */
function outlining(
  about: Pick<Tool, 'label' | 'key' | 'hint' | 'holds'>,
  areasOf: (bench: Workbench, from: Point, to: Point) => Area[],
): Tool {
  return {
    ...about,
    kind: 'paint',
    press(bench, from, press) {
      const show = (outline: Area[]) => bench.set({ outline });
      show(areasOf(bench, from, from));
      return {
        move: (to) => show(areasOf(bench, from, to)),
        cancel: () => show([]),
        end() {
          bench.document.paint(bench.outline, costOf(bench, press));
          bench.document.commit(about.label);
          show([]);
        },
      };
    },
  };
}

export const line = outlining(
  { label: 'Line', key: 'l', hint: 'Drag from one end to the other. The right button erases.', holds: true },
  (bench, from, to) => lineBetween(from, to, bench.brush.size),
);

export const rectangle = outlining(
  { label: 'Rectangle', key: 'r', hint: 'Drag from corner to corner. The right button erases.', holds: true },
  (_, from, to) => [areaBetween(from, to)],
);

export const fill: Tool = {
  label: 'Fill',
  key: 'f',
  hint: 'Click to fill an area of one cost. The right button erases.',
  kind: 'paint',
  press(bench, at, press) {
    bench.document.paint(floodFrom(bench.document.level, at), costOf(bench, press));
    return editingDrag(bench, 'Fill', () => {});
  },
};
