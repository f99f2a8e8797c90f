import { World, type Point, type WorldEvent } from 'gridstrike';
import { KIND_NAMES, KINDS, type Kind } from './kinds.js';
import { createGrid } from './map.js';

export const [PLAYER, FOE] = [0, 1];

/** Places are the player's. The foe's are the same, turned about the centre. */
const KEEP = { x: 5.5, y: 27.5 };
const GATE = { x: 8.5, y: 26.5 };
const RALLY = { x: 9.5, y: 21.5 };
const CAMP: [kind: Kind, count: number, x: number, y: number][] = [
  ['tower', 1, 7, 23],
  ['tower', 1, 12, 26],
  ['tank', 3, 9.5, 23.5],
  ['mortar', 2, 9, 29],
  ['boat', 2, 12.5, 17.5],
  ['raider', 4, 1.5, 23.5],
  ['raider', 4, 1.5, 24.7],
];
const RECRUITS: Kind[] = ['raider', 'raider', 'tank', 'raider', 'raider', 'mortar'];
const RECRUIT_SECONDS = 4;
/** By team. */
const MAX_UNITS = [36, 100];
/** The foe's recruiting starts slowly, matches the player's after this long, and goes on growing. */
const GROWTH_SECONDS = 150;
const LEASH = 5;
/** The foe's first raid takes this many recruits, and each later one takes so many more. */
const FIRST_RAID = 4;
const RAID_GROWTH = 4;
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
  /** Recruits that are due to the foe. */
  #owed = 0;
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
    const seconds = this.world.tick / this.world.tickRate;
    if (seconds % RECRUIT_SECONDS !== 0) return;
    const kind = RECRUITS[(seconds / RECRUIT_SECONDS) % RECRUITS.length];
    this.#recruit(kind, PLAYER);
    for (this.#owed += 0.3 + (0.7 * seconds) / GROWTH_SECONDS; this.#owed >= 1; this.#owed--)
      this.#raid(this.#recruit(kind, FOE));
  };

  guard(ids: number | number[], queue = false): void {
    this.world.guard(ids, { leash: LEASH, queue });
  }

  dispose(): void {
    this.world.grid.dispose();
    this.world.dispose();
  }

  #placeFor(team: number, { x, y }: Point): Point {
    const { width, height } = this.world.grid;
    return team === PLAYER ? { x, y } : { x: width - x, y: height - y };
  }

  #add(kind: Kind, team: number, at: Point): number {
    const place = this.#placeFor(team, at);
    const forward = { x: 0, y: team === PLAYER ? -1 : 1 };
    const id = this.world.add({ ...KINDS[kind], ...place, forward, team, tag: KIND_NAMES.indexOf(kind) });
    if ('speed' in KINDS[kind]) this.guard(id);
    return id;
  }

  #recruit(kind: Kind, team: number): number[] {
    const units = this.world.units();
    if (units.team.filter((each) => each === team).length >= MAX_UNITS[team]) return [];
    const id = this.#add(kind, team, GATE);
    this.world.attackMove(id, this.#placeFor(team, RALLY));
    this.guard(id, true);
    return [id];
  }

  /** The foe gathers its recruits, and sends them off together. */
  #raid(recruits: number[]): void {
    if (this.#raiders.push(...recruits) < FIRST_RAID + RAID_GROWTH * this.#raids) return;
    const raid = this.#raiders.splice(0);
    this.world.attackMove(raid, FORDS[this.#raids++ % FORDS.length], { within: 2 });
    this.world.attackMove(raid, KEEP, { within: 3, queue: true });
    this.world.chase(raid, this.keeps[PLAYER], { queue: true });
  }
}
