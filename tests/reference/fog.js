// Fog of war, with every view found anew each time.
import { cellsOf, seenPast } from './bodies.js';
import { cellOf, fieldOfView } from './sight.js';

export class ReferenceFog {
  #teams = new Map();

  constructor(world) {
    this.world = world;
  }

  visibility(team) {
    if (!this.#teams.has(team)) this.#teams.set(team, new Uint8Array(this.world.map.costs.length));
    return this.#teams.get(team);
  }

  update() {
    const { map, units } = this.world;
    for (const cells of this.#teams.values()) cells.set(cells.map((state) => Math.min(state, 1)));
    for (const unit of units.values()) {
      if ((unit.team ?? -1) < 0 || (unit.visionRadius ?? -1) < 0) continue;
      for (const cell of fieldOfView(seenPast(map, [unit]), cellOf(unit), unit.visionRadius))
        this.visibility(unit.team)[map.indexOf(cell)] = 2;
    }
  }

  shows(unit, team) {
    const { map } = this.world;
    if ((team ?? -1) < 0) return false;
    return (
      unit.team === team || cellsOf(map, unit).some((cell) => this.visibility(team)[map.indexOf(cell)] === 2)
    );
  }
}
