// What the tools show on the map: the selection, its handles, and what a click would do.
import type { Point } from 'gridstrike';
import { drawCells, drawMarker, drawShape, type DrawOptions, type Theme } from 'gridstrike/draw';
import { brushAt, centreOf, contains } from '../document/cells.js';
import { createEntity, type PlacedKind } from '../document/entities.js';
import { handlesOf } from '../tools/handles.js';
import { TOOLS } from '../tools/tools.js';
import type { Workbench } from '../workbench.js';

type Context = CanvasRenderingContext2D;
type Options = DrawOptions & { theme: Theme };

export function ring(context: Context, bench: Workbench, at: Point, color: string, dashed = false): void {
  const pixel = 1 / bench.viewport.zoom;
  context.beginPath();
  context.arc(at.x, at.y, Math.max(0.85, 14 * pixel), 0, 2 * Math.PI);
  context.strokeStyle = color;
  context.lineWidth = 2.5 * pixel;
  context.setLineDash(dashed ? [5 * pixel, 3 * pixel] : []);
  context.stroke();
  context.setLineDash([]);
}

/** Draws in CSS pixels about a point of the map. */
function pinned(context: Context, bench: Workbench, at: Point, draw: () => void): void {
  context.save();
  context.translate(at.x, at.y);
  context.scale(1 / bench.viewport.zoom, 1 / bench.viewport.zoom);
  draw();
  context.restore();
}

/** A label above a point, moved as far as keeps it on the canvas. */
function caption(
  context: Context,
  bench: Workbench,
  at: Point,
  text: string,
  background: string,
  color: string,
): void {
  const { x, y } = bench.viewport.toScreen(at);
  pinned(context, bench, at, () => {
    context.font = '600 12px system-ui, sans-serif';
    const width = context.measureText(text).width + 14;
    const left = Math.max(4 - x, Math.min(-width / 2, bench.viewport.width - 4 - width - x));
    const top = y < 44 ? 18 : -40;
    context.beginPath();
    context.roundRect(left, top, width, 22, 5);
    context.fillStyle = background;
    context.fill();
    context.fillStyle = color;
    context.fillText(text, left + 7, top + 15);
  });
}

export function paintSelection(context: Context, bench: Workbench, options: Options): void {
  const { selected, cursor, viewport } = bench;
  const { theme } = options;
  if (!selected) return;
  // In play a range may be elsewhere or turned, but its handles belong to the one in the level.
  if (selected.shape) {
    drawShape(context, selected.shape, selected, { ...options, theme: { ...theme, idle: theme.path } });
  }
  ring(context, bench, selected, theme.path);
  if (bench.readonly || bench.tool !== 'select') return;
  for (const handle of handlesOf(selected)) {
    pinned(context, bench, handle, () => {
      context.beginPath();
      context.roundRect(-5, -5, 10, 10, handle.turns ? 5 : 2);
      context.fillStyle = handle.turns ? theme.path : theme.ground;
      context.strokeStyle = theme.path;
      context.lineWidth = 2;
      context.fill();
      context.stroke();
    });
    const near = cursor && Math.hypot(cursor.x - handle.x, cursor.y - handle.y) * viewport.zoom < 24;
    if (near) caption(context, bench, handle, handle.text, theme.ink, theme.ground);
  }
}

export function paintCursor(context: Context, bench: Workbench, options: Options): void {
  const { cursor, tool, drag } = bench;
  const { theme } = options;
  context.beginPath();
  for (const { x, y, width, height } of bench.outline) context.rect(x, y, width, height);
  context.globalAlpha = 0.45;
  context.fillStyle = theme.path;
  context.fill();
  context.globalAlpha = 1;
  if (!cursor || !contains(bench.document.level, cursor)) return;
  if (bench.onHexes) return drawCells(context, [cursor], { ...options, color: theme.ink });

  const at = centreOf(cursor);
  const { x, y, width, height } = brushAt(cursor, tool === 'brush' || tool === 'line' ? bench.brush.size : 1);
  context.strokeStyle = theme.ink;
  context.lineWidth = 1.5 / bench.viewport.zoom;
  context.strokeRect(x, y, width, height);

  const scores = bench.lesson.describe(cursor);
  if (scores) caption(context, bench, at, scores, theme.ink, theme.ground);
  if (TOOLS[tool].kind !== 'place' || drag) return;
  const { wouldBlock } = bench.analyst;
  const color = wouldBlock ? theme.blocking : theme.path;
  const { shape } = createEntity(tool as PlacedKind, at, []);
  if (shape) drawShape(context, shape, at, { ...options, theme: { ...theme, idle: color } });
  drawMarker(context, tool as PlacedKind, at, { ...options, color });
  if (wouldBlock) caption(context, bench, at, 'Blocks a route', color, theme.ground);
}
