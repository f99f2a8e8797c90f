import type { Point } from 'gridstrike';
import { FOE, PLAYER, type Battle } from './battle.js';
import { KIND_NAMES } from './kinds.js';

export interface OrderStyle {
  fight: boolean;
  formation: boolean;
  queue: boolean;
}

/** The player's side: whom it has selected, and their orders. */
export class Commander {
  selected: number[] = [];
  /** Where the selected have been sent, in order. */
  flags: Point[] = [];

  constructor(readonly battle: Battle) {}

  /** `'army'` is all that walk or drive. */
  selectKind(wanted: string): void {
    this.#selectTroops((_, kind) => kind === wanted || (wanted === 'army' && kind !== 'boat'));
  }

  selectBox(a: Point, b: Point): void {
    this.#selectTroops(({ x, y }) => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0);
  }

  /** A click selects a friend, attacks a foe, or else moves. It may miss a body by `slack` cells. */
  click(point: Point, slack: number, { fight, formation, queue }: OrderStyle): void {
    const { world } = this.battle;
    const under = (team: number) => [
      ...world.select({ kind: 'circle', radius: slack }, { ...point, teams: 1 << team }).attack,
    ];
    const [friend] = under(PLAYER);
    const isExplored =
      world.visibility(PLAYER)[Math.floor(point.y) * world.grid.width + Math.floor(point.x)] > 0;
    const foe = under(FOE).find(
      (id) => world.isVisible(id, PLAYER) || (isExplored && world.get(id)!.footprint),
    );
    if (foe && this.selected.length > 0) {
      world.chase(this.selected, foe, { queue });
      // Towers cannot chase, but they can aim.
      if (!queue) world.setTarget(this.selected, foe);
    } else if (friend) return this.#select([friend]);
    else {
      const options = { formation: formation ? 'keep' : 'crowd', partial: true, queue } as const;
      if (!queue) world.setTarget(this.selected, null);
      world[fight ? 'attackMove' : 'moveTo'](this.selected, point, options);
    }
    // A guard yields to a queued order, so this can end every one.
    this.battle.guard(this.selected, true);
    this.flags = [...(queue ? this.flags : []), point];
  }

  guard(): void {
    this.battle.guard(this.selected);
    this.flags = [];
  }

  #select(ids: number[]): void {
    this.selected = ids;
    this.flags = [];
  }

  #selectTroops(wants: (place: Point, kind: string) => boolean): void {
    const { id, count, xy, team, tag, footprint } = this.battle.world.units();
    this.#select(
      [...id.subarray(0, count)].filter(
        (_, at) =>
          team[at] === PLAYER &&
          !footprint[2 * at] &&
          wants({ x: xy[2 * at], y: xy[2 * at + 1] }, KIND_NAMES[tag[at]]),
      ),
    );
  }
}
