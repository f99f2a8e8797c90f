import type { Entity } from 'gridstrike/formats';
import type { LevelDocument } from './document.js';
import { keyOf, kindOf, titleOf } from './entities.js';

/** The selected entity, which stays selected through its edits, and the steps of the history that change it. */
export class Selection {
  readonly #document: LevelDocument;
  readonly #changed: () => void;
  #key?: object;

  constructor(document: LevelDocument, changed: () => void) {
    this.#document = document;
    this.#changed = changed;
  }

  get entity(): Entity | undefined {
    return this.#key && this.#document.level.entities.find((entity) => keyOf(entity) === this.#key);
  }

  set(entity: Entity | undefined): void {
    this.#key = entity && keyOf(entity);
    this.#changed();
  }

  edit(verb: string, change: (entity: Entity) => Partial<Entity>): void {
    this.#step(verb, (entity) => this.#document.updateEntity(entity, change(entity)));
  }

  delete(): void {
    const document = this.#document;
    this.#step('Delete', (entity) =>
      document.update({ entities: document.level.entities.filter((other) => other !== entity) }),
    );
  }

  /** A goal is known by its name. So it gets one that no other has, and whoever went there still does. */
  rename(wanted: string): void {
    const document = this.#document;
    this.#step('Rename', (entity) => {
      const { entities } = document.level;
      const isGoal = kindOf(entity) === 'goal';
      const taken = new Set(
        entities.filter((other) => other !== entity && kindOf(other) === 'goal').map(({ name }) => name),
      );
      const stem = isGoal ? wanted || 'Goal' : wanted;
      let name = stem;
      for (let number = 2; isGoal && taken.has(name); number++) name = `${stem} ${number}`;
      // One with no type had its role from its name.
      const type = entity.type || (kindOf({ ...entity, name }) === kindOf(entity) ? '' : entity.name);
      document.updateEntity(entity, { name, type });
      for (const other of isGoal && !taken.has(entity.name) ? entities : []) {
        if (other !== entity && other.properties.goal === entity.name)
          document.updateEntity(other, { properties: { ...other.properties, goal: name } });
      }
    });
  }

  #step(verb: string, change: (entity: Entity) => unknown): void {
    const { entity } = this;
    if (!entity || this.#document.readonly) return;
    change(entity);
    this.#document.commit(`${verb} ${titleOf(entity)}`);
  }
}
