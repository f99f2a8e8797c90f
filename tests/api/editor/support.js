import { createLevel } from 'gridstrike/formats';
import { LevelDocument } from '../../../web/editor/document/document.js';
import { Battle } from '../../../web/editor/play/battle.js';
import { own } from '../world/support.js';

export const at = (type, x, y, properties = {}, rest = {}) => ({
  type,
  x: x + 0.5,
  y: y + 0.5,
  properties,
  ...rest,
});

/** A level from rows in which `#` is a wall and `~` is water. */
export function levelOf(rows, entities, rest = {}) {
  const cells = [...rows.join('')];
  const terrain = { names: ['water'], cells: cells.map((cell) => +(cell === '~')) };
  const costs = cells.map((cell) => (cell === '#' ? -1 : 1));
  return createLevel({ width: rows[0].length, height: rows.length, costs, terrain, entities, ...rest });
}

/** A level in play, which follows its edits as it does in the editor. */
export function play(level) {
  const told = [];
  const battle = own(new Battle(level, (text) => told.push(text)));
  const changed = ({ area }) => battle.follow(document.level, area);
  const document = new LevelDocument(level, { changed, committed() {} });
  const units = () => {
    const { count, id, xy, health, radius } = battle.units;
    return Array.from({ length: count }, (_, i) => ({
      id: id[i],
      x: xy[2 * i],
      y: xy[2 * i + 1],
      health: health[i],
      radius: radius[i],
    }));
  };
  return {
    battle,
    document,
    told,
    units,
    run(ticks) {
      while (ticks-- > 0) battle.step();
      return units();
    },
    wall: (x, y) => document.paint([{ x, y, width: 1, height: 1 }], { cost: -1 }),
    edit(place, properties, rest) {
      const entity = document.level.entities[place];
      document.updateEntity(entity, { properties: { ...entity.properties, ...properties }, ...rest });
    },
  };
}
