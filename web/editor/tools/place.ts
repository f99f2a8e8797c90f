import type { Point } from 'gridstrike';
import { centreOf, contains } from '../document/cells.js';
import { createEntity, isAttacker, KIND_NAMES, kindOf, type PlacedKind } from '../document/entities.js';
import { facingToward } from './handles.js';
import { editingDrag, type Tool } from './tool.js';

export function placing(kind: PlacedKind, key: string, hint: string): Tool {
  return {
    label: KIND_NAMES[kind],
    key,
    hint,
    kind: 'place',
    press(bench, at, { erase }) {
      const { document } = bench;
      if (erase || !contains(document.level, at)) return undefined;
      const { entities } = document.level;
      // A level has one hero, so placing another moves it.
      const hero = kind === 'hero' && entities.find((entity) => kindOf(entity) === 'hero');
      let entity = hero
        ? document.updateEntity(hero, centreOf(at))
        : createEntity(kind, centreOf(at), entities);
      if (!hero) document.update({ entities: [...entities, entity] });
      bench.select(entity);
      return editingDrag(bench, `Place ${KIND_NAMES[kind].toLowerCase()}`, (to: Point) => {
        if (isAttacker(entity) && kind !== 'tower') {
          if (Math.hypot(to.x - entity.x, to.y - entity.y) < 1) return;
          entity = document.updateEntity(entity, { forward: facingToward(entity, to) });
        } else if (contains(document.level, to)) entity = document.updateEntity(entity, centreOf(to));
      });
    },
  };
}
