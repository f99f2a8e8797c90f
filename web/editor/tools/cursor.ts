// What the keyboard does on the map, in place of a pointer.
import { BLOCKED, type Point } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import { cellAt, centreOf, contains, isSameCell } from '../document/cells.js';
import { titleOf } from '../document/entities.js';
import { terrainAt } from '../document/terrain.js';
import type { Viewport } from '../view/viewport.js';
import type { Toolbox } from './toolbox.js';
import { TOOLS } from './tools.js';

export interface CursorHost {
  readonly toolbox: Toolbox;
  readonly viewport: Viewport;
  readonly notices: { say(text: string): void };
  /** What the search or the overlay has at a cell. */
  valueAt(cell: Point): string;
}

export function describeCell(level: Level, at: Point): string {
  if (!contains(level, at)) return '';
  const { x, y } = cellAt(at);
  const cost = level.costs[y * level.width + x];
  const ground = cost === BLOCKED ? 'wall' : `cost ${Number(cost.toPrecision(4))}`;
  return [`${x}, ${y}`, ground, terrainAt(level, y * level.width + x)].filter(Boolean).join(' · ');
}

const cursorOf = ({ toolbox, viewport }: CursorHost): Point =>
  toolbox.cursor ?? centreOf(viewport.toCell({ x: viewport.width / 2, y: viewport.height / 2 }));

export function moveCursor(host: CursorHost, by: Point): void {
  const { toolbox, viewport, notices } = host;
  const { level } = toolbox.document;
  const from = cursorOf(host);
  const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));
  const cursor = centreOf({ x: within(from.x + by.x, level.width), y: within(from.y + by.y, level.height) });
  toolbox.drag?.move(cursor);
  toolbox.hover(cursor);
  viewport.reveal(cursor);
  const here = level.entities.filter((entity) => isSameCell(entity, cursor)).map(titleOf);
  notices.say([describeCell(level, cursor), ...here, host.valueAt(cursor)].filter(Boolean).join(', '));
}

export function useTool(host: CursorHost, erase: boolean): void {
  const { toolbox, notices } = host;
  if (toolbox.drag) return toolbox.drag.end();
  const at = cursorOf(host);
  const drag = toolbox.press(at, { erase, touch: false });
  if (!drag) return toolbox.tap(at);
  if (!TOOLS[toolbox.tool].holds) return drag.end();
  toolbox.hover(at);
  notices.say('Move with the arrows, then press Enter');
}

/** Selects the next entity, or with -1 the one before, and brings the cursor to it. */
export function selectNext({ toolbox, viewport, notices }: CursorHost, direction: 1 | -1): void {
  const { selection, document } = toolbox;
  const { entities } = document.level;
  const index = entities.indexOf(selection.entity!);
  const entity = entities.at(index < 0 ? Math.min(0, direction) : (index + direction) % entities.length);
  if (!entity) return;
  selection.set(entity);
  viewport.reveal(entity);
  toolbox.hover({ x: entity.x, y: entity.y });
  notices.say(`${titleOf(entity)} selected`);
}
