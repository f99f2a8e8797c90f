import type { FlowField, Grid, Point } from 'gridstrike';
import { Body } from '../rules/body.js';
import type { Unit } from '../rules/units.js';

interface Chart {
  field: FlowField;
  /** By place: the goal that its way ends at, as far as that has been followed. */
  ends: Map<number, Point>;
}

/** Tells which of several goals is nearest to a unit. Those of one size, mover and set of goals share a field. */
export class Compass {
  readonly #charts = new Map<string, Chart>();
  #forgotten = false;

  constructor(readonly grid: Grid) {}

  /** Whether an answer that it gave may no longer hold. */
  get stale(): boolean {
    return this.#forgotten || [...this.#charts.values()].some(({ field }) => field.stale);
  }

  /** Frees its fields, as when goals may have moved. It can then vouch for no earlier answer. */
  forget(): void {
    this.#forgotten ||= this.#charts.size > 0;
    this.#charts.clear();
  }

  /** For a caller that is about to ask everything again. */
  reset(): void {
    this.#charts.clear();
    this.#forgotten = false;
  }

  /** From a position with no route, it gives the first goal. */
  toward(goals: Point[], unit: Unit): (from: Point) => Point {
    if (unit.flying) {
      const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
      return (from) =>
        goals.reduce((best, goal) => (distance(from, goal) < distance(from, best) ? goal : best));
    }
    const body = new Body(this.grid, unit);
    const { field, ends } = this.#chartOf(goals, body);
    return (from) => {
      const trail: number[] = [];
      let place = body.exitOf(from);
      if (place && field.distanceAt(place) === Infinity) place = undefined;
      for (; place && !ends.has(this.#indexOf(place)); place = field.next(place))
        trail.push(this.#indexOf(place));
      const goal = place ? ends.get(this.#indexOf(place))! : goals[0];
      for (const index of trail) ends.set(index, goal);
      return goal;
    };
  }

  #indexOf({ x, y }: Point): number {
    return y * this.grid.width + x;
  }

  #chartOf(goals: Point[], body: Body): Chart {
    const key = JSON.stringify([goals, body.moves]);
    if (!this.#charts.has(key)) {
      const places = goals.flatMap((goal) => body.placesOver(goal).map((place) => ({ place, goal })));
      // A goal where the body does not fit makes a field with no route.
      const field = this.grid.flowField([...places.map(({ place }) => place), goals[0]], body.moves);
      const ends = new Map(places.map(({ place, goal }) => [this.#indexOf(place), goal]));
      this.#charts.set(key, { field, ends });
    }
    return this.#charts.get(key)!;
  }
}
