import type { Point } from 'gridstrike';
import { contains } from '../document/cells.js';
import { degreesOf, directionOf } from '../document/entities.js';
import { toggle, type Transport } from '../play/transport.js';
import { ZOOM_STEP } from '../view/viewport.js';
import { moveCursor, selectNext, useTool, type CursorHost } from './cursor.js';
import type { Brush } from './tool.js';
import { TOOLS } from './tools.js';

/** What keys act on. */
export interface KeyHost extends CursorHost {
  readonly transport: Transport;
  readonly files: { choose(): void; download(format: 'gridstrike'): unknown };
  set(view: { helping: boolean }): void;
}

type Action = () => unknown;

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const TURN_STEP = 15;

/** In the order of their keys. */
export const MATERIALS: Brush['material'][] = ['wall', 'mud', 'ground', 'road', 'terrain'];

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
  ['1 2 3 4 5', 'Paint walls, mud, ground, road or terrain'],
  ['Space', 'Play or pause'],
  ['.', 'One tick, or one step of the search'],
  [',', 'Reset'],
  ['+ − 0', 'Zoom in, out or to fit'],
  ['Ctrl Z', 'Undo; redo with Shift'],
  ['Ctrl O', 'Open'],
  ['Ctrl S', 'Save'],
];

/** Keys that need the map itself to have the focus, since buttons and lists have their own use for them. */
function mapAction(host: KeyHost, { key, shiftKey, altKey }: KeyboardEvent): Action | undefined {
  const { selection, document, drag } = host.toolbox;
  if (key === 'Enter') return () => useTool(host, shiftKey);
  if (key === ' ') return () => toggle(host.transport);
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const by = { x: arrow.x * (altKey ? 10 : 1), y: arrow.y * (altKey ? 10 : 1) };
  if (!shiftKey || drag) return () => moveCursor(host, by);
  return () =>
    selection.edit('Move', ({ x, y }) => {
      const moved = { x: x + by.x, y: y + by.y };
      return contains(document.level, moved) ? moved : {};
    });
}

function commandAction({ toolbox, files }: KeyHost, { key, shiftKey }: KeyboardEvent): Action | undefined {
  return {
    z: () => (shiftKey ? toolbox.redo() : toolbox.undo()),
    y: () => toolbox.redo(),
    o: () => files.choose(),
    s: () => files.download('gridstrike'),
  }[key.toLowerCase()];
}

function plainAction(host: KeyHost, { key, shiftKey }: KeyboardEvent): Action | undefined {
  const { toolbox, transport, viewport } = host;
  const { selection } = toolbox;
  const turn = (degrees: number) =>
    selection.edit('Turn', ({ forward }) => ({
      forward: directionOf(Math.round(degreesOf(forward)) + degrees),
    }));
  // These change the selection or the level, so a drag in hand is first taken back.
  const edit = {
    delete: () => selection.delete(),
    backspace: () => selection.delete(),
    n: () => selectNext(host, shiftKey ? -1 : 1),
    '[': () => turn(-TURN_STEP),
    ']': () => turn(TURN_STEP),
  }[key.toLowerCase()];
  if (edit) return () => (toolbox.drag?.cancel(), edit());
  return {
    escape: () => (toolbox.drag ? toolbox.drag.cancel() : selection.set(undefined)),
    '.': () => transport.step(),
    ',': () => transport.reset(),
    '+': () => viewport.zoomBy(ZOOM_STEP),
    '=': () => viewport.zoomBy(ZOOM_STEP),
    '-': () => viewport.zoomBy(1 / ZOOM_STEP),
    '0': () => viewport.fit(),
    '?': () => host.set({ helping: true }),
    ...Object.fromEntries(MATERIALS.map((material, at) => [at + 1, () => toolbox.changeBrush({ material })])),
    ...Object.fromEntries(toolbox.offered.map((name) => [TOOLS[name].key, () => toolbox.choose(name)])),
  }[key.toLowerCase()];
}

/** Handles a key pressed in the editor or on a control in its slots, and leaves alone any that it has no use for. */
export function handleKey(host: KeyHost, event: KeyboardEvent): void {
  const target = event.composedPath()[0] as HTMLInputElement;
  const isOwn = (event.currentTarget as Element).contains(target);
  const command = event.ctrlKey || event.metaKey;
  const typing = target.matches('input:not([type=radio], [type=checkbox], [type=range])');
  if (event.defaultPrevented || target.closest('dialog') || (!isOwn && !target.matches('button, select')))
    return;
  // A field has its own undo only for text that is not yet entered. After that, the level's undoes both.
  const undoesText = /^[zy]$/i.test(event.key) && target.value !== target.defaultValue;
  if (typing && (!command || undoesText)) return;
  const onMap = target.matches('.map') ? mapAction(host, event) : undefined;
  const action = command ? commandAction(host, event) : (onMap ?? plainAction(host, event));
  if (!action) return;
  event.preventDefault();
  // Leaving a field enters it.
  if (typing) target.blur();
  action();
  if (typing) target.focus();
}
