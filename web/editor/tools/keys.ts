import { BLOCKED, type Point } from 'gridstrike';
import { cellAt, centreOf, contains } from '../document/cells.js';
import { titleOf } from '../document/entities.js';
import type { Workbench } from '../workbench.js';
import { deleteSelected, nudgeSelected, selectNext, turnSelected } from './select.js';
import { TOOLS, toolsFor } from './tools.js';

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const TURN_STEP = 15;
export const ZOOM_STEP = 1.4;

/** The keys, as the help lists them. */
export const SHORTCUTS = [
  ['Arrows', 'Move the cursor, which the view follows; ten cells with Alt'],
  ['Enter', 'Use the tool at the cursor. Starts and ends a line, a rectangle or a move'],
  ['Shift Enter', 'Erase at the cursor'],
  ['Esc', 'Cancel, or clear the selection'],
  ['N', 'Select the next object; the one before with Shift'],
  ['Shift Arrows', 'Move the selection'],
  ['[ ]', 'Turn the selection'],
  ['Delete', 'Delete the selection'],
  ['1 2 3', 'Paint walls, mud or ground'],
  ['Space', 'Play or pause'],
  ['.', 'One tick'],
  [',', 'Reset'],
  ['+ − 0', 'Zoom in, out or to fit'],
  ['Ctrl Z', 'Undo; redo with Shift'],
  ['Ctrl O', 'Open'],
  ['Ctrl S', 'Save'],
];

export function describeCell(bench: Workbench, at: Point): string {
  const { level } = bench.document;
  if (!contains(level, at)) return '';
  const { x, y } = cellAt(at);
  const cost = level.costs[y * level.width + x];
  const terrain = level.terrain?.names[level.terrain.cells[y * level.width + x] - 1];
  const ground = cost === BLOCKED ? 'wall' : `cost ${Number(cost.toPrecision(4))}`;
  return [`${x}, ${y}`, ground, terrain].filter(Boolean).join(' · ');
}

const cursorOf = ({ cursor, viewport }: Workbench): Point =>
  cursor ?? centreOf(viewport.toCell({ x: viewport.width / 2, y: viewport.height / 2 }));

function moveCursor(bench: Workbench, by: Point): void {
  const { width, height, entities } = bench.document.level;
  const from = cursorOf(bench);
  const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));
  const cursor = centreOf({ x: within(from.x + by.x, width), y: within(from.y + by.y, height) });
  bench.drag?.move(cursor);
  bench.viewport.reveal(cursor);
  const here = entities.filter(
    (entity) => centreOf(entity).x === cursor.x && centreOf(entity).y === cursor.y,
  );
  const spoken = [describeCell(bench, cursor), ...here.map(titleOf), bench.lesson.describe(cursor)];
  bench.set({ cursor, spoken: spoken.filter(Boolean).join(', ') });
}

function useTool(bench: Workbench, erase: boolean): void {
  if (bench.drag) return bench.drag.end();
  const at = cursorOf(bench);
  const drag = bench.press(at, { erase, touch: false });
  if (!drag) bench.tap(at);
  else if (!TOOLS[bench.tool].holds) drag.end();
  else bench.set({ cursor: at, spoken: 'Move with the arrows, then press Enter' });
}

/** Keys that need the map itself to have the focus, since buttons and lists have their own use for them. */
function mapAction(bench: Workbench, { key, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined {
  const arrow = ARROWS[key];
  const by = arrow && { x: arrow.x * (altKey ? 10 : 1), y: arrow.y * (altKey ? 10 : 1) };
  if (by) return () => (shiftKey && !bench.drag ? nudgeSelected(bench, by) : moveCursor(bench, by));
  if (key === 'Enter') return () => useTool(bench, shiftKey);
  return key === ' ' ? () => bench.player.toggle() : undefined;
}

function editorAction(bench: Workbench, event: KeyboardEvent): (() => void) | undefined {
  const key = event.key.toLowerCase();
  const { player, viewport, files } = bench;
  const paintWith = (material: Workbench['brush']['material']) => () =>
    bench.set({ brush: { ...bench.brush, material } });
  const commands = {
    z: () => (event.shiftKey ? bench.redo() : bench.undo()),
    y: () => bench.redo(),
    o: () => files.choose(),
    s: () => void files.download('gridstrike'),
  };
  const plain = {
    escape: () => (bench.drag ? bench.drag.cancel() : bench.select(undefined)),
    delete: () => deleteSelected(bench),
    backspace: () => deleteSelected(bench),
    n: () => selectNext(bench, event.shiftKey ? -1 : 1),
    '[': () => turnSelected(bench, -TURN_STEP),
    ']': () => turnSelected(bench, TURN_STEP),
    '.': () => player.step(),
    ',': () => player.reset(),
    '+': () => viewport.zoomBy(ZOOM_STEP),
    '=': () => viewport.zoomBy(ZOOM_STEP),
    '-': () => viewport.zoomBy(1 / ZOOM_STEP),
    '0': () => viewport.fit(),
    '1': paintWith('wall'),
    '2': paintWith('mud'),
    '3': paintWith('ground'),
    '?': () => bench.set({ helping: true }),
    ...Object.fromEntries(toolsFor(bench).map((name) => [TOOLS[name].key, () => bench.chooseTool(name)])),
  };
  return (event.ctrlKey || event.metaKey ? commands : plain)[key as never];
}

/** Handles a key pressed inside the editor, and leaves alone any that it has no use for. */
export function handleKey(bench: Workbench, event: KeyboardEvent): void {
  const target = event.composedPath()[0] as HTMLElement;
  const command = event.ctrlKey || event.metaKey;
  const typing = target.matches('input:not([type=radio], [type=checkbox], [type=range])');
  if (typing || (target.matches('select') && !command) || bench.helping) return;
  const onMap = target.matches('.map') && !command;
  const action = (onMap ? mapAction(bench, event) : undefined) ?? editorAction(bench, event);
  if (!action) return;
  event.preventDefault();
  action();
}
