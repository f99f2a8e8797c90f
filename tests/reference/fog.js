// Fog of war, with every view found anew each time.
import { cellsOf, seenPast } from './bodies.js';
import { cellOf, fieldOfView } from './sight.js';

export class ReferenceFog {
  #teams = new Map();
  #explored = new Map();

  constructor(world) {
    this.world = world;
  }

  visibility(team) {
    if (!this.#teams.has(team)) this.#teams.set(team, new Uint8Array(this.world.map.costs.length));
    return this.#teams.get(team);
  }

  /** Only with `remembers` does what is in view count as seen before, once it no longer is. */
  update({ remembers }) {
    const { map, units } = this.world;
    for (const [team, cells] of this.#teams) cells.set(this.#explored.get(team) ?? cells.fill(0));
    for (const unit of units.values()) {
      if ((unit.team ?? -1) < 0 || (unit.visionRadius ?? -1) < 0) continue;
      for (const cell of fieldOfView(map, cellOf(unit), unit.visionRadius, seenPast(map, [unit])))
        this.visibility(unit.team)[map.indexOf(cell)] = 2;
    }
    if (!remembers) return;
    for (const [team, cells] of this.#teams)
      this.#explored.set(
        team,
        cells.map((state) => Math.min(state, 1)),
      );
  }

  shows(unit, team) {
    const { map } = this.world;
    if ((team ?? -1) < 0) return false;
    return (
      unit.team === team || cellsOf(map, unit).some((cell) => this.visibility(team)[map.indexOf(cell)] === 2)
    );
  }
}
