import type { Entity, Level } from 'gridstrike/formats';
import { unite, type Area } from './cells.js';
import { fingerprintOf, isSameBoard } from './check.js';
import { inheritKey } from './entities.js';

/** Cells and the costs that they don't have now. Swapping them with the level undoes a step, or redoes it. */
interface Patch {
  area: Area;
  cells: Uint32Array;
  costs: Float32Array;
}

interface Step {
  label: string;
  level: Level;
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

const bytesOf = ({ costs, terrain, edges }: Level): number =>
  costs.byteLength + (terrain?.cells.length ?? 0) + BYTES_AN_EDGE * (edges?.length ?? 0);

/**
 * The level and its history. Changes gather until `commit` makes them one step. Only `costs` is changed in
 * place: the rest is replaced, so steps share whatever they did not touch.
 */
export class LevelDocument {
  level: Level;
  #committed: Level;
  #painting?: { area: Area; original: Float32Array };
  #done: Step[] = [];
  #undone: Step[] = [];
  readonly #listener: DocumentListener;

  constructor(level: Level, listener: DocumentListener) {
    this.level = this.#committed = level;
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
    this.#committed = level;
    this.#show(level);
  }

  paint(areas: readonly Area[], cost: number): void {
    const { width, height, costs } = this.level;
    let touched: Area | undefined;
    for (const area of areas) {
      const [x, y] = [Math.max(0, area.x), Math.max(0, area.y)];
      const right = Math.min(width, area.x + area.width);
      const bottom = Math.min(height, area.y + area.height);
      if (right <= x || bottom <= y) continue;
      touched = unite(touched, { x, y, width: right - x, height: bottom - y });
      this.#touch(touched);
      for (let row = y; row < bottom; row++) costs.fill(cost, row * width + x, row * width + right);
    }
    if (touched) this.#show(this.level, touched);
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
    // Entities that are as they were stay the same objects, so a battle in play leaves them alone.
    const kept = new Map(entities.map((entity) => [fingerprintOf(entity), entity]));
    const reuse = (entity: Entity) => {
      const text = fingerprintOf(entity);
      const same = kept.get(text);
      kept.delete(text);
      return same ?? entity;
    };
    this.#show(
      {
        ...next,
        costs,
        ...(terrain && { terrain }),
        ...(edges && { edges }),
        entities: next.entities.map(reuse),
      },
      area,
    );
  }

  /** Puts another level in its place, as a change. */
  replace(level: Level): void {
    this.#show(level);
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
    const level = this.#committed;
    const patch = this.#painting && difference(level, this.#painting.original, this.#painting.area);
    this.#painting = undefined;
    this.#committed = this.level;
    if (!patch && level === this.level) return undefined;
    const replacedBytes = level.costs === this.level.costs ? 0 : bytesOf(level);
    return { label, level, patch, bytes: replacedBytes + 8 * (patch?.cells.length ?? 0) };
  }

  #swap(step: Step): void {
    const { level, patch } = step;
    patch?.cells.forEach((cell, index) => {
      const cost = level.costs[cell];
      level.costs[cell] = patch.costs[index];
      patch.costs[index] = cost;
    });
    step.level = this.level;
    this.#committed = level;
    this.#show(level, patch?.area);
  }

  #show(level: Level, area?: Area): void {
    const replaced = level.costs !== this.level.costs;
    this.level = level;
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
  return { area, cells, costs: before };
}
