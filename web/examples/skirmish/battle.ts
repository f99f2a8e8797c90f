import { World, type Point, type WorldEvent } from 'gridstrike';
import { KIND_NAMES, KINDS, type Kind } from './kinds.js';
import { createGrid } from './map.js';

export const [PLAYER, FOE] = [0, 1];

/** Places are the player's. The foe's are the same, turned about the centre. */
const KEEP = { x: 5.5, y: 27.5 };
const GATE = { x: 8.5, y: 26.5 };
const CAMP: [kind: Kind, count: number, x: number, y: number][] = [
  ['tower', 1, 7, 23],
  ['tower', 1, 12, 26],
  ['tank', 3, 9.5, 23.5],
  ['mortar', 2, 9, 29],
  ['boat', 2, 12.5, 17.5],
  ['raider', 4, 2.2, 23.5],
  ['raider', 4, 2.2, 24.7],
];
const RECRUITS: Kind[] = ['raider', 'raider', 'tank', 'raider', 'raider', 'mortar'];
const RECRUIT_SECONDS = 6;
const MAX_UNITS = 120;
const LEASH = 5;
/** The foe's first raid takes this many recruits, and each later one takes one more. */
const FIRST_RAID = 4;
/** By turns, raids cross the near ford and the far one. */
const FORDS = [
  { x: 5, y: 16 },
  { x: 27, y: 16 },
];

/** The rules: who starts where, who joins, what the foe does, and who wins. */
export class Battle {
  readonly world = new World(createGrid());
  readonly keeps = [PLAYER, FOE].map((team) => this.#add('keep', team, KEEP));
  outcome?: 'won' | 'lost';
  #ticks = 0;
  #raids = 0;
  #raiders: number[] = [];

  constructor() {
    for (const team of [PLAYER, FOE])
      for (const [kind, count, x, y] of CAMP)
        for (let each = 0; each < count; each++) this.#add(kind, team, { x: x + 1.2 * each, y });
  }

  /** Runs after each tick. */
  readonly rules = (events: Iterable<WorldEvent>): void => {
    for (const { type, unit } of events)
      if (type === 'death' && this.keeps.includes(unit))
        this.outcome ??= unit === this.keeps[FOE] ? 'won' : 'lost';
    const round = ++this.#ticks / (RECRUIT_SECONDS * this.world.tickRate);
    if (Number.isInteger(round) && !this.outcome && this.world.count < MAX_UNITS)
      this.#recruit(RECRUITS[(round - 1) % RECRUITS.length]);
  };

  guard(ids: number | number[], queue = false): void {
    this.world.guard(ids, { leash: LEASH, queue });
  }

  dispose(): void {
    this.world.grid.dispose();
    this.world.dispose();
  }

  #add(kind: Kind, team: number, { x, y }: Point): number {
    const { width, height } = this.world.grid;
    const place = team === PLAYER ? { x, y } : { x: width - x, y: height - y };
    const forward = { x: 0, y: team === PLAYER ? -1 : 1 };
    const id = this.world.add({ ...KINDS[kind], ...place, forward, team, tag: KIND_NAMES.indexOf(kind) });
    if ('speed' in KINDS[kind]) this.guard(id);
    return id;
  }

  #recruit(kind: Kind): void {
    this.#add(kind, PLAYER, GATE);
    if (this.#raiders.push(this.#add(kind, FOE, GATE)) < FIRST_RAID + this.#raids) return;
    const raid = this.#raiders.splice(0);
    this.world.attackMove(raid, FORDS[this.#raids++ % FORDS.length], { within: 2 });
    this.world.attackMove(raid, KEEP, { within: 3, queue: true });
    this.world.chase(raid, this.keeps[PLAYER], { queue: true });
  }
}
