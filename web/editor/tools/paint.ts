import { BLOCKED, type Point } from 'gridstrike';
import { areaBetween, floodFrom, lineBetween, type Area } from '../document/cells.js';
import type { Coat } from '../document/document.js';
import { nearestSide, sidesAlong } from '../document/edges.js';
import { checkRoomFor } from '../document/terrain.js';
import type { Press } from '../view/gestures.js';
import { editingDrag, type Tool, type ToolContext } from './tool.js';

/** Erasing takes off only what the material would put on. */
function coatOf({ brush, document }: ToolContext, { erase }: Press): Coat {
  const { material } = brush;
  if (material === 'ground') return { cost: 1, terrain: null };
  if (material !== 'terrain') return { cost: erase ? 1 : material === 'wall' ? BLOCKED : brush[material] };
  if (erase || !brush.terrain) return { terrain: null };
  checkRoomFor(brush.terrain, document.level);
  return { terrain: brush.terrain };
}

export const brush: Tool = {
  label: 'Brush',
  key: 'b',
  hint: 'Drag to paint. The right button erases.',
  kind: 'paint',
  press(context, at, press) {
    const coat = coatOf(context, press);
    const move = (to: Point) => {
      context.document.paint(lineBetween(at, to, context.brush.size), coat);
      at = to;
    };
    move(at);
    return editingDrag(context.document, 'Paint', move);
  },
};

/** A tool that shows what it would paint, and paints it when let go. */
function outlining(
  about: Pick<Tool, 'label' | 'key' | 'hint'>,
  areasOf: (from: Point, to: Point, size: number) => Area[],
): Tool {
  return {
    ...about,
    kind: 'paint',
    holds: true,
    press(context, from, press) {
      const coat = coatOf(context, press);
      let areas: Area[];
      const move = (to: Point) => context.showOutline((areas = areasOf(from, to, context.brush.size)));
      move(from);
      return {
        move,
        cancel: () => context.showOutline([]),
        end() {
          context.showOutline([]);
          context.document.paint(areas, coat);
          context.document.commit(about.label);
        },
      };
    },
  };
}

export const line = outlining(
  { label: 'Line', key: 'l', hint: 'Drag from one end to the other. The right button erases.' },
  lineBetween,
);

export const rectangle = outlining(
  { label: 'Rectangle', key: 'r', hint: 'Drag from corner to corner. The right button erases.' },
  (from, to) => [areaBetween(from, to)],
);

export const fill: Tool = {
  label: 'Fill',
  key: 'f',
  hint: 'Click to fill an area of one cost and terrain. The right button erases.',
  kind: 'paint',
  press(context, at, press) {
    const { document } = context;
    document.paint(floodFrom(document.level, at), coatOf(context, press));
    return editingDrag(document, 'Fill', () => {});
  },
};

export const edge: Tool = {
  label: 'Thin wall',
  key: 'e',
  hint: 'Click the side of a cell, or drag along several. The right button erases.',
  kind: 'paint',
  holds: true,
  press({ document, brush }, at, { erase }) {
    const kind = erase ? 'none' : brush.edge;
    let clicked = nearestSide(document.level, at);
    const drag = editingDrag(document, 'Thin wall', (to) => {
      const sides = sidesAlong(document.level, at, to);
      document.setEdges(sides, kind);
      if (sides.length > 0) clicked = [];
      at = to;
    });
    // A stroke often starts at a corner, where the nearest side may not be along it.
    return { ...drag, end: () => (document.setEdges(clicked, kind), drag.end()) };
  },
};
