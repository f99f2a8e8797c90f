import type { Point } from 'gridstrike';
import type { Entity } from 'gridstrike/formats';
import { centreOf, contains, isSameCell } from '../document/cells.js';
import { createEntity, isAttacker, KIND_NAMES, kindOf, type PlacedKind } from '../document/entities.js';
import { facingToward } from './handles.js';
import { editingDrag, type Tool } from './tool.js';

export function placing(kind: PlacedKind, key: string, hint: string): Tool {
  const arms = isAttacker(createEntity(kind, { x: 0, y: 0 }, []));
  return {
    label: KIND_NAMES[kind],
    key,
    hint,
    kind: 'place',
    arms,
    press({ document, selection }, at, { erase }) {
      if (erase || !contains(document.level, at)) return undefined;
      const { entities } = document.level;
      // A level has one hero, so placing another moves it. A cell has one of any other kind, which is taken up again.
      const isIt = (other: Entity) => kindOf(other) === kind && (kind === 'hero' || isSameCell(other, at));
      const placed = entities.find(isIt);
      let entity = placed
        ? document.updateEntity(placed, centreOf(at))
        : createEntity(kind, centreOf(at), entities);
      if (!placed) document.update({ entities: [...entities, entity] });
      selection.set(entity);
      return editingDrag(document, `Place ${KIND_NAMES[kind].toLowerCase()}`, (to: Point) => {
        if (arms && kind !== 'tower') {
          if (Math.hypot(to.x - entity.x, to.y - entity.y) < 1) return;
          entity = document.updateEntity(entity, { forward: facingToward(entity, to) });
        } else if (contains(document.level, to)) entity = document.updateEntity(entity, centreOf(to));
      });
    },
  };
}
