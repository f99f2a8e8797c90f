// Random units and weapons. Sizes are short binary fractions, so that ranges are exact from the centres of cells.
import { circle, rect, sector } from 'gridstrike';

export const TICK_RATE = 8;
export const FIGHT_FEATURES = [
  'buildings',
  'targeting',
  'projectiles',
  'splash',
  'effects',
  'healing',
  'fog',
];

export function randomShape(random) {
  const maybe = (value) => (random() < 0.5 ? undefined : value);
  const size = 0.5 + random.int(12) / 2;
  const wider = maybe(size + 2);
  const kind = random.int(3);
  if (kind === 0) return circle({ radius: size, warnRadius: wider, minRadius: maybe(0.5) });
  if (kind === 1) return sector({ radius: size, warnRadius: wider, degrees: random.pick([2, 90, 250, 360]) });
  return rect({ length: size, warnLength: wider, halfWidth: 1 + random.int(3) });
}

export class RandomFighters {
  /** With some of FIGHT_FEATURES. */
  constructor(random, features) {
    Object.assign(this, { random, features });
  }

  maybe(...values) {
    return this.random() < 0.5 ? undefined : this.random.pick(values);
  }

  /** The same, and always undefined without that feature. */
  #with(feature, ...values) {
    return this.features.includes(feature) ? this.maybe(...values) : undefined;
  }

  weapon() {
    const { random } = this;
    const attack = random.pick([
      {},
      { cooldown: 0.125, damage: 1 },
      { cooldown: 0.25, damage: 3 },
      { cooldown: 0.375, damage: 2, area: true },
    ]);
    const heal = this.#with('healing', undefined, 1, 2.5);
    return {
      shape: randomShape(random),
      ...attack,
      ...(heal && { heal, damage: undefined }),
      priority: this.#with('targeting', 'first', 'last') ?? this.maybe('weakest', 'strongest'),
      lineOfSight: this.maybe(true),
      targets: this.maybe('all', 'all', 'ground', 'flying'),
      teams: this.maybe(undefined, undefined, 1, 7),
      releaseMargin: this.maybe(0, 0, 0.8125),
      maxTracked: this.maybe(1, 3, Infinity),
      retarget: this.#with('targeting', true),
      rangeFrom: this.#with('targeting', 'body', 'body', 'centre'),
      damageAgainst: this.#with('targeting', { 0: 0.5, 31: 0 }, { 2: 0, 31: 2 }),
      needsVision: this.#with('fog', true),
      // Speeds and radii that are not round seldom end on a boundary, where rounding decides.
      projectile: this.#with('projectiles', {
        speed: random.pick([3.13, 9.71, 301]),
        ...random.pick([{}, {}, { homing: true }, { lobbed: true }]),
      }),
      splash: this.#with('splash', { radius: random.pick([0.3, 1.1, 2.3]), falloff: this.maybe(0.5, 1) }),
      effect: this.#with('effects', {
        seconds: random.pick([0.0625, 0.3125, 1]),
        speed: this.maybe(0, 0.5, 2),
        damagePerSecond: this.maybe(1, 2, 6),
      }),
    };
  }

  /** The settings that any unit may take, at any time. */
  traits() {
    return {
      team: this.maybe(0, 1, 2) ?? this.maybe(0, 1),
      tag: this.maybe(0, 41, 2 ** 32 - 1),
      category: this.#with('targeting', 0, 2, 31),
      maxHealth: this.#with('healing', 4, 30),
      visionRadius: this.#with('fog', 0, 1.5, 3, 5),
    };
  }

  footprint() {
    return this.#with('buildings', undefined, {
      width: 1 + this.random.int(3),
      height: 1 + this.random.int(4),
    });
  }

  /** All but its position. */
  unit() {
    const { random } = this;
    const footprint = this.footprint();
    return {
      ...this.traits(),
      footprint,
      forward: { x: random.int(5) - 2, y: random.pick([-1, 1]) },
      radius: this.maybe(0.25, 0.375, 0.75),
      flying: footprint ? undefined : this.maybe(false, true),
      health: random() < 0.05 ? Infinity : 1 + random.int(20),
      weapon: random() < 0.7 ? this.weapon() : undefined,
    };
  }
}
