import type { Point } from 'gridstrike';
import type { Entity } from 'gridstrike/formats';
import { contains } from '../document/cells.js';
import { degreesOf, directionOf, keyOf, titleOf } from '../document/entities.js';
import type { Workbench } from '../workbench.js';
import { handlesOf, type Handle } from './handles.js';
import { editingDrag, pick, type Tool } from './tool.js';

/** What a press would take hold of: a handle of the selection, or an entity. */
export function grabAt(bench: Workbench, at: Point, touch = false): Handle | Entity | undefined {
  const { selected } = bench;
  const handles = selected && !bench.readonly ? handlesOf(selected) : [];
  return pick<Handle | Entity>(bench, [...handles, ...bench.document.level.entities], at, touch);
}

export const select: Tool = {
  label: 'Select',
  key: 'v',
  hint: 'In play, click the ground to send the hero. Drag an attacker to move it, and its handles to turn and size it.',
  kind: 'look',
  holds: true,
  press(bench, at, { erase, touch }) {
    const grabbed = erase ? undefined : grabAt(bench, at, touch);
    if (!grabbed) return undefined;
    const change = (changes: Partial<Entity>) => {
      if (bench.selected && !bench.readonly) bench.document.updateEntity(bench.selected, changes);
    };
    if ('dragTo' in grabbed) return editingDrag(bench, grabbed.action, (to) => change(grabbed.dragTo(to)));
    bench.select(grabbed);
    bench.set({ panel: 'objects' });
    return editingDrag(bench, `Move ${titleOf(grabbed)}`, (to) => {
      const moved = { x: grabbed.x + Math.round(to.x - at.x), y: grabbed.y + Math.round(to.y - at.y) };
      if (contains(bench.document.level, moved)) change(moved);
    });
  },
  tap(bench, at) {
    bench.select(undefined);
    if (contains(bench.document.level, at)) bench.player.sendHero(at);
  },
};

/** Changes the selected entity as one step of the history. */
export function editSelected(
  bench: Workbench,
  verb: string,
  change: (entity: Entity) => Partial<Entity>,
): void {
  const { selected, document } = bench;
  if (!selected || bench.readonly) return;
  document.updateEntity(selected, change(selected));
  document.commit(`${verb} ${titleOf(selected)}`);
}

export const nudgeSelected = (bench: Workbench, by: Point): void =>
  editSelected(bench, 'Move', ({ x, y }) => {
    const moved = { x: x + by.x, y: y + by.y };
    return contains(bench.document.level, moved) ? moved : {};
  });

export const turnSelected = (bench: Workbench, degrees: number): void =>
  editSelected(bench, 'Turn', ({ forward }) => ({
    forward: directionOf(Math.round(degreesOf(forward)) + degrees),
  }));

export function deleteSelected(bench: Workbench): void {
  const { selected, document } = bench;
  if (!selected || bench.readonly) return;
  document.update({ entities: document.level.entities.filter((entity) => entity !== selected) });
  document.commit(`Delete ${titleOf(selected)}`);
}

/** Selects the next entity, or with -1 the one before, and brings the cursor to it. */
export function selectNext(bench: Workbench, direction: 1 | -1): void {
  const { entities } = bench.document.level;
  const index = entities.findIndex((entity) => keyOf(entity) === bench.selectedKey);
  const entity = entities.at(index < 0 ? Math.min(0, direction) : (index + direction) % entities.length);
  if (!entity) return;
  bench.select(entity);
  bench.viewport.reveal(entity);
  bench.set({
    cursor: { x: entity.x, y: entity.y },
    panel: 'objects',
    spoken: `${titleOf(entity)} selected`,
  });
}
