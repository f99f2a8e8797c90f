// What the tools show on the map: the selection, its handles, and what a click would do.
import type { Point } from 'gridstrike';
import { drawCells, drawEdges, drawMarker, drawShape, type DrawOptions, type Theme } from 'gridstrike/draw';
import { brushAt, cellsOf, centreOf, clipped, contains, type Area } from '../document/cells.js';
import { nearestSide } from '../document/edges.js';
import { createEntity, type PlacedKind } from '../document/entities.js';
import { handlesIn } from '../tools/select.js';
import type { Toolbox } from '../tools/toolbox.js';
import { TOOLS } from '../tools/tools.js';
import type { Viewport } from './viewport.js';

export interface Guides {
  readonly toolbox: Toolbox;
  readonly viewport: Viewport;
  readonly analyst: { readonly wouldBlock: boolean };
  /** What the search or the overlay has at a cell. */
  valueAt(cell: Point): string;
}

type Context = CanvasRenderingContext2D;
export type Options = DrawOptions & { theme: Theme };

const LINE_HEIGHT = 16;

/** Draws in CSS pixels about a point of the map. */
function pinned(context: Context, viewport: Viewport, at: Point, draw: () => void): void {
  const { x, y } = viewport.toPlane(at);
  context.save();
  context.translate(x, y);
  context.scale(1 / viewport.zoom, 1 / viewport.zoom);
  context.beginPath();
  draw();
  context.restore();
}

export function ring(context: Context, viewport: Viewport, at: Point, color: string, dashed = false): void {
  pinned(context, viewport, at, () => {
    context.arc(0, 0, Math.max(0.85 * viewport.zoom, 14), 0, 2 * Math.PI);
    context.strokeStyle = color;
    context.lineWidth = 2.5;
    context.setLineDash(dashed ? [5, 3] : []);
    context.stroke();
  });
}

/** A label above a point, moved as far as keeps it on the canvas. */
function caption(
  context: Context,
  viewport: Viewport,
  at: Point,
  text: string,
  background: string,
  color: string,
): void {
  const { x, y } = viewport.toScreen(at);
  const lines = text.split('\n');
  pinned(context, viewport, at, () => {
    context.font = '600 12px system-ui, sans-serif';
    const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 14;
    const height = LINE_HEIGHT * lines.length + 6;
    const left = Math.max(4 - x, Math.min(-width / 2, viewport.width - 4 - width - x));
    const top = y < height + 22 ? 18 : -18 - height;
    context.roundRect(left, top, width, height, 5);
    context.fillStyle = background;
    context.fill();
    context.fillStyle = color;
    lines.forEach((line, index) => context.fillText(line, left + 7, top + 15 + LINE_HEIGHT * index));
  });
}

export function paintHandles(context: Context, { toolbox, viewport }: Guides, { theme }: Options): void {
  const { cursor, tool } = toolbox;
  for (const handle of tool === 'select' ? handlesIn(toolbox) : []) {
    pinned(context, viewport, handle, () => {
      context.roundRect(-5, -5, 10, 10, handle.turns ? 5 : 2);
      context.fillStyle = handle.turns ? theme.path : theme.ground;
      context.strokeStyle = theme.path;
      context.lineWidth = 2;
      context.fill();
      context.stroke();
    });
    const near = cursor && Math.hypot(cursor.x - handle.x, cursor.y - handle.y) * viewport.zoom < 24;
    if (near) caption(context, viewport, handle, handle.text, theme.ink, theme.ground);
  }
}

/** What the stroke in hand, and then a press at the cursor, would paint. */
function paintOutlines(context: Context, { toolbox, viewport }: Guides, options: Options): void {
  const { cursor, tool, outline, brush } = toolbox;
  const { level } = toolbox.document;
  const { theme } = options;
  const size = tool === 'brush' || tool === 'line' ? brush.size : 1;
  const pointed = cursor && contains(level, cursor) ? [brushAt(cursor, size)] : [];
  const mark = (areas: Area[], color: string, draw: () => void) => {
    if (areas.length === 0) return;
    const inside = areas.flatMap((area) => clipped(area, level) ?? []);
    if (level.topology) return drawCells(context, inside.flatMap(cellsOf), { ...options, color });
    context.beginPath();
    for (const { x, y, width, height } of inside) context.rect(x, y, width, height);
    context.fillStyle = context.strokeStyle = color;
    context.lineWidth = 1.5 / viewport.zoom;
    draw();
  };
  context.globalAlpha = level.topology ? 1 : 0.45;
  mark(outline, theme.path, () => context.fill());
  context.globalAlpha = 1;
  if (tool !== 'edge') return mark(pointed, theme.ink, () => context.stroke());
  const edges = pointed
    .flatMap(() => nearestSide(level, cursor!))
    .map((side) => ({ ...side, blocked: true }));
  drawEdges(context, { ...level, edges }, { ...options, theme: { ...theme, ink: theme.path } });
}

export function paintCursor(context: Context, guides: Guides, options: Options): void {
  const { toolbox, viewport, analyst } = guides;
  const { cursor, tool, drag } = toolbox;
  const { theme } = options;
  paintOutlines(context, guides, options);
  if (!cursor || drag || !contains(toolbox.document.level, cursor)) return;
  const at = centreOf(cursor);
  if (TOOLS[tool].kind === 'place') {
    const color = analyst.wouldBlock ? theme.blocking : theme.path;
    const { shape } = createEntity(tool as PlacedKind, at, []);
    if (shape) drawShape(context, shape, at, { ...options, theme: { ...theme, idle: color } });
    drawMarker(context, tool as PlacedKind, at, { ...options, color });
    if (analyst.wouldBlock) caption(context, viewport, at, 'Blocks a route', color, theme.ground);
  } else if (TOOLS[tool].kind !== 'paint') {
    const value = guides.valueAt(cursor);
    if (value) caption(context, viewport, at, value, theme.ink, theme.ground);
  }
}
