import type { Point } from 'gridstrike';
import type { Entity } from 'gridstrike/formats';
import { contains } from '../document/cells.js';
import { titleOf } from '../document/entities.js';
import { handlesOf, type Handle } from './handles.js';
import { editingDrag, pick, type Tool, type ToolContext } from './tool.js';

/** The selection's handles. A range on hexes counts steps, so it has none. */
export const handlesIn = ({ document, selection: { entity } }: ToolContext): Handle[] =>
  entity && !document.readonly && !document.level.topology ? handlesOf(entity) : [];

/** What a press would take hold of: a handle of the selection, or an entity. */
export const grabAt = (context: ToolContext, at: Point, touch = false): Handle | Entity | undefined =>
  pick<Handle | Entity>([...handlesIn(context), ...context.document.level.entities], at, context.zoom, touch);

export const select: Tool = {
  label: 'Select',
  key: 'v',
  hint: 'Drag an object to move it, and its handles to turn and size it. In play, a click on the ground sends any hero.',
  kind: 'look',
  holds: true,
  press(context, at, { erase, touch }) {
    const { document, selection } = context;
    const grabbed = erase ? undefined : grabAt(context, at, touch);
    if (!grabbed) return undefined;
    let entity = 'dragTo' in grabbed ? selection.entity! : grabbed;
    const change = (changes: Partial<Entity>) => {
      if (!document.readonly) entity = document.updateEntity(entity, changes);
    };
    if ('dragTo' in grabbed) return editingDrag(document, grabbed.action, (to) => change(grabbed.dragTo(to)));
    selection.set(grabbed);
    return editingDrag(document, `Move ${titleOf(grabbed)}`, (to) => {
      const moved = { x: grabbed.x + Math.round(to.x - at.x), y: grabbed.y + Math.round(to.y - at.y) };
      if (contains(document.level, moved)) change(moved);
    });
  },
  tap(context, at) {
    context.selection.set(undefined);
    if (contains(context.document.level, at)) context.sendHero(at);
  },
};
