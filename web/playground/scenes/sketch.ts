import { BLOCKED, createLevel, type EntityInput, type Level } from 'gridstrike/formats';

/** A level in the making. */
export class Sketch {
  readonly #level: Level;
  readonly #entities: EntityInput[] = [];

  constructor(name: string, width: number, height: number) {
    this.#level = createLevel({ name, width, height, tileSize: { width: 16, height: 16 } });
  }

  box(x: number, y: number, width: number, height: number, cost = BLOCKED): this {
    return this.#paint(
      cost,
      (column, row) => column >= x && column < x + width && row >= y && row < y + height,
    );
  }

  oval(x: number, y: number, across: number, down: number, cost = BLOCKED): this {
    return this.#paint(cost, (column, row) => Math.hypot((column - x) / across, (row - y) / down) < 1);
  }

  /** Puts an entity at the centre of a cell. */
  add(type: string, name: string, x: number, y: number, rest: Partial<EntityInput> = {}): this {
    return this.put({ type, name, x: x + 0.5, y: y + 0.5, ...rest });
  }

  put(entity: EntityInput): this {
    this.#entities.push(entity);
    return this;
  }

  finish(): Level {
    return createLevel({ ...this.#level, entities: this.#entities });
  }

  #paint(cost: number, covers: (x: number, y: number) => boolean): this {
    const { width, height, costs } = this.#level;
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) if (covers(x, y)) costs[y * width + x] = cost;
    return this;
  }
}
