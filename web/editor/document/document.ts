import type { Entity, Level } from 'gridstrike/formats';
import { clipped, unite, type Area } from './cells.js';
import { fingerprintOf, isSameBoard } from './check.js';
import { areaOfSides, withEdges, type EdgeKind, type Side } from './edges.js';
import { inheritKey, matched } from './entities.js';
import { withTerrain } from './terrain.js';

/** What a stroke changes. A terrain of null is none. */
export interface Coat {
  cost?: number;
  terrain?: string | null;
}

/** What stays the same through a level's edits, and comes back with it on undo. */
export interface Identity {
  readonly id: number;
}

/** Cells and the costs that they don't have now. Swapping them with the level undoes a step, or redoes it. */
interface Patch {
  cells: Uint32Array;
  costs: Float32Array;
}

interface Step {
  label: string;
  level: Level;
  identity: Identity;
  area?: Area;
  patch?: Patch;
  bytes: number;
}

export interface DocumentListener {
  /** After every change, also in the middle of a drag. `area` bounds the cells that changed. */
  changed(change: { area?: Area; replaced: boolean }): void;
  /** Once a step is complete, undone or redone. */
  committed(label: string): void;
}

const MAX_HISTORY_BYTES = 256 * 2 ** 20;
const MAX_STEPS = 1000;
const BYTES_AN_EDGE = 100;

/** What keeping an earlier level costs, beside the one that followed it. */
const bytesOf = ({ costs, terrain, edges }: Level, next: Level): number =>
  (costs === next.costs ? 0 : costs.byteLength) +
  (terrain === next.terrain ? 0 : (terrain?.cells.length ?? 0)) +
  (edges === next.edges ? 0 : (edges?.length ?? 0) * (costs === next.costs ? 8 : BYTES_AN_EDGE));

/**
 * The level and its history. Changes gather until `commit` makes them one step. Only `costs` is changed in
 * place: the rest is replaced, so steps share whatever they did not touch.
 */
export class LevelDocument {
  level: Level;
  identity: Identity = { id: 1 };
  /** Counts changes to the level. */
  revision = 0;
  /** Whether the user is kept from editing. The host never is. */
  readonly = false;
  #committed: Pick<Step, 'level' | 'identity'>;
  #lastId = 1;
  #painting?: { area: Area; original: Float32Array };
  #done: Step[] = [];
  #undone: Step[] = [];
  readonly #listener: DocumentListener;

  constructor(level: Level, listener: DocumentListener) {
    this.level = level;
    this.#committed = { level, identity: this.identity };
    this.#listener = listener;
  }

  get undoLabel(): string | undefined {
    return this.#done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.#undone.at(-1)?.label;
  }

  /** Starts over with another level and no history. */
  load(level: Level): void {
    this.#done = [];
    this.#undone = [];
    this.#painting = undefined;
    this.identity = { id: ++this.#lastId };
    this.#committed = { level, identity: this.identity };
    this.#show(level);
  }

  /** Puts another level in this one's place, as a step that can be undone. */
  open(level: Level, label: string): void {
    this.rollback();
    this.identity = { id: ++this.#lastId };
    this.#show(level);
    this.commit(label);
  }

  paint(areas: readonly Area[], { cost, terrain }: Coat): void {
    let { level } = this;
    const inside = areas.flatMap((area) => clipped(area, level) ?? []);
    if (inside.length === 0) return;
    if (terrain !== undefined) level = withTerrain(level, inside, terrain, this.#committed.level.terrain);
    const touched = inside.reduce(unite);
    this.#touch(touched);
    for (const { x, y, width, height } of cost === undefined ? [] : inside) {
      for (let row = y; row < y + height; row++)
        level.costs.fill(cost!, row * level.width + x, row * level.width + x + width);
    }
    this.#show(level, touched);
  }

  setEdges(sides: readonly Side[], kind: EdgeKind): void {
    const level = withEdges(this.level, sides, kind);
    if (level === this.level) return;
    const touched = areaOfSides(sides);
    this.#touch(touched);
    this.#show(level, touched);
  }

  /** Takes on another level as a change. One with the same board counts as painting the cells that differ. */
  assign(next: Level): void {
    const { width, height, costs, terrain, edges, entities } = this.level;
    if (!isSameBoard(next, this.level)) return this.#show(next);
    let area: Area | undefined;
    for (let y = 0; y < height; y++) {
      let [first, end] = [y * width, (y + 1) * width];
      while (first < end && costs[first] === next.costs[first]) first++;
      while (first < end && costs[end - 1] === next.costs[end - 1]) end--;
      if (first < end) area = unite(area, { x: first - y * width, y, width: end - first, height: 1 });
    }
    if (area) this.#touch(area);
    costs.set(next.costs);
    if (fingerprintOf(next) === fingerprintOf(this.level)) return this.#show(this.level, area);
    const board = { costs, ...(terrain && { terrain }), ...(edges && { edges }) };
    this.#show({ ...next, ...board, entities: matched(next.entities, entities) }, area);
  }

  update(changes: Partial<Level>): void {
    this.#show({ ...this.level, ...changes });
  }

  updateEntity(entity: Entity, changes: Partial<Entity>): Entity {
    const next = { ...entity, ...changes };
    if (fingerprintOf(next) === fingerprintOf(entity)) return entity;
    inheritKey(next, entity);
    this.update({ entities: this.level.entities.map((other) => (other === entity ? next : other)) });
    return next;
  }

  commit(label: string): void {
    const step = this.#takeStep(label);
    if (!step) return;
    this.#done.push(step);
    this.#undone = [];
    let bytes = this.#done.reduce((sum, done) => sum + done.bytes, 0);
    while (this.#done.length > MAX_STEPS || (bytes > MAX_HISTORY_BYTES && this.#done.length > 1)) {
      bytes -= this.#done.shift()!.bytes;
    }
    this.#listener.committed(label);
  }

  /** Takes back everything since the last commit. */
  rollback(): void {
    const step = this.#takeStep('');
    if (step) this.#swap(step);
  }

  undo(): void {
    this.#travel(this.#done, this.#undone, 'Undo');
  }

  redo(): void {
    this.#travel(this.#undone, this.#done, 'Redo');
  }

  #travel(from: Step[], to: Step[], verb: string): void {
    this.rollback();
    const step = from.pop();
    if (!step) return;
    to.push(step);
    this.#swap(step);
    this.#listener.committed(`${verb}: ${step.label}`);
  }

  #touch(area: Area): void {
    const original = this.#painting?.original ?? this.level.costs.slice();
    this.#painting = { area: unite(this.#painting?.area, area), original };
  }

  #takeStep(label: string): Step | undefined {
    const { level, identity } = this.#committed;
    const { area, original } = this.#painting ?? {};
    const patch = area && difference(level, original!, area);
    this.#painting = undefined;
    this.#committed = { level: this.level, identity: this.identity };
    if (!patch && level === this.level) return undefined;
    const bytes = bytesOf(level, this.level) + 8 * (patch?.cells.length ?? 0);
    return { label, level, identity, area, patch, bytes };
  }

  #swap(step: Step): void {
    const { level, identity, patch } = step;
    patch?.cells.forEach((cell, index) => {
      const cost = level.costs[cell];
      level.costs[cell] = patch.costs[index];
      patch.costs[index] = cost;
    });
    Object.assign(step, this.#committed);
    this.#committed = { level, identity };
    this.identity = identity;
    this.#show(level, step.area);
  }

  #show(level: Level, area?: Area): void {
    const replaced = level.costs !== this.level.costs;
    this.level = level;
    this.revision++;
    this.#listener.changed({ area, replaced });
  }
}

function difference({ width, costs }: Level, original: Float32Array, area: Area): Patch | undefined {
  const changed = new Uint32Array(area.width * area.height);
  let count = 0;
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let cell = y * width + area.x, end = cell + area.width; cell < end; cell++) {
      if (costs[cell] !== original[cell]) changed[count++] = cell;
    }
  }
  if (count === 0) return undefined;
  const cells = changed.slice(0, count);
  const before = new Float32Array(count);
  for (let index = 0; index < count; index++) before[index] = original[cells[index]];
  return { cells, costs: before };
}
