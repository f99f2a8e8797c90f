import { circle, type UnitSettings } from 'gridstrike';

// Categories, for `damageAgainst`.
const [FLESH, ARMOUR, STONE] = [0, 1, 2];
const aimed = { rangeFrom: 'body', needsVision: true, lineOfSight: true } as const;

export const KINDS = {
  raider: {
    mover: 'feet',
    radius: 0.3,
    speed: 2.8,
    health: 45,
    category: FLESH,
    visionRadius: 7,
    weapon: { ...aimed, shape: circle({ radius: 0.25, warnRadius: 5 }), damage: 6, cooldown: 0.6 },
  },
  tank: {
    mover: 'tracks',
    radius: 0.48,
    speed: 2,
    health: 150,
    category: ARMOUR,
    visionRadius: 6,
    weapon: {
      ...aimed,
      shape: circle({ radius: 3.5, warnRadius: 5.5 }),
      damage: 22,
      cooldown: 1.4,
      damageAgainst: { [FLESH]: 0.6 },
      projectile: { speed: 14 },
    },
  },
  mortar: {
    mover: 'tracks',
    radius: 0.4,
    speed: 1.5,
    health: 60,
    category: ARMOUR,
    visionRadius: 4,
    weapon: {
      ...aimed,
      lineOfSight: false,
      shape: circle({ radius: 8, minRadius: 1.5 }),
      damage: 20,
      cooldown: 3,
      damageAgainst: { [STONE]: 2 },
      projectile: { speed: 8, lobbed: true },
      splash: { radius: 1.3, falloff: 0.6 },
    },
  },
  boat: {
    mover: 'hull',
    radius: 0.48,
    speed: 3,
    health: 120,
    category: ARMOUR,
    visionRadius: 8,
    weapon: {
      ...aimed,
      shape: circle({ radius: 4.5, warnRadius: 6 }),
      damage: 7,
      cooldown: 0.6,
      projectile: { speed: 16 },
    },
  },
  tower: {
    footprint: { width: 2, height: 2 },
    health: 240,
    category: STONE,
    visionRadius: 7,
    weapon: {
      ...aimed,
      shape: circle({ radius: 4.5 }),
      damage: 10,
      cooldown: 0.8,
      priority: 'weakest',
      retarget: true,
      turnRate: 360,
      projectile: { speed: 12, homing: true },
      effect: { speed: 0.6, seconds: 1 },
    },
  },
  keep: {
    footprint: { width: 3, height: 3 },
    health: 800,
    category: STONE,
    visionRadius: 8,
    weapon: { rangeFrom: 'body', shape: circle({ radius: 2.5 }), heal: 5 },
  },
} satisfies Record<string, Omit<UnitSettings, 'x' | 'y'>>;

export type Kind = keyof typeof KINDS;

/** A unit's `tag` is its kind's place here. */
export const KIND_NAMES = Object.keys(KINDS) as Kind[];
