import { STANDARD, startScene } from '../../web/playground/scenes/course.js';
import { CrowdMeter, roundness } from './crowd-meter.js';

/** The most that any scene may show. A crowd that stands one cell apart has a spread of 1.3. */
export const COURSE_BOUNDS = {
  overlapping: 0.01,
  deepestOverlap: 0.35,
  reversals: 0.01,
  stepAtRest: 0.01,
  spread: 1.5,
  offCentre: 0.35,
};

const SECONDS_TO_SETTLE = 2;

/**
 * Plays a scene until the last arrival, or for `patience` times its allowance, and then watches it come to rest.
 * `onTick(units, meter, tick)` sees the start and every tick. Steps are judged in proportion to a full one.
 */
export function playScene(library, scene, { patience = 1.5, onTick } = {}) {
  const { grid, world } = startScene(library, scene);
  const { tickRate, groups } = scene;
  const walkers = groups.flatMap(({ units }) => units);
  const stride = walkers[0].speed / tickRate / (STANDARD.speed / STANDARD.tickRate);
  let units = world.units();
  const meter = new CrowdMeter(units.xy, units.radius.slice(), {
    walkers: walkers.length,
    leastStep: 0.02 * stride,
  });
  const [ARRIVE, BLOCKED] = ['arrive', 'blocked'].map((type) => library.EVENT_TYPES.indexOf(type));
  const arrived = new Set();
  const faults = { repeatedArrivals: 0, blocked: 0, inWalls: 0 };
  const costs = grid.toCosts();
  let events;
  const tick = () => {
    events = world.stepBulk(events);
    for (let i = 0; i < events.count; i++) {
      if (events.type[i] === BLOCKED) faults.blocked++;
      if (events.type[i] !== ARRIVE) continue;
      if (arrived.has(events.unit[i])) faults.repeatedArrivals++;
      arrived.add(events.unit[i]);
    }
    const { xy } = (units = world.units(units));
    for (let i = 0; i < walkers.length; i++)
      if (!(costs[Math.floor(xy[2 * i + 1]) * scene.width + Math.floor(xy[2 * i])] > 0)) faults.inWalls++;
    meter.record(xy);
    onTick?.(units, meter, world.tick);
  };

  try {
    onTick?.(units, meter, 0);
    while (arrived.size < walkers.length && world.tick < patience * scene.seconds * tickRate) tick();
    const missing = walkers.length - arrived.size;
    const seconds = missing > 0 ? Infinity : world.tick / tickRate;
    const { overlapping, reversals } = meter;
    let id = 0;
    const shapes = groups.map((group) =>
      roundness(
        group.units.map(() => world.get(++id)),
        group.goal,
      ),
    );

    for (let left = SECONDS_TO_SETTLE * tickRate; left > 1; left--) tick();
    let stepAtRest = 0;
    for (let left = tickRate; left > 0; left--) {
      tick();
      stepAtRest = Math.max(stepAtRest, meter.largestStep / stride);
    }
    return {
      seconds,
      missing,
      overlapping,
      deepestOverlap: meter.deepestOverlap,
      reversals,
      stepAtRest,
      spread: Math.max(...shapes.map(({ spread }) => spread)),
      offCentre: Math.max(...shapes.map(({ offCentre }) => offCentre)),
      faults,
    };
  } finally {
    world.dispose();
    grid.dispose();
  }
}

export const percent = (share) => `${(100 * share).toFixed(share < 0.1 ? 2 : 0)}%`;

/** A scene's figures as a row of a table. */
export const courseRow = (scene, figures) => ({
  scene: scene.title,
  'last arrival': figures.missing > 0 ? `${figures.missing} missing` : `${figures.seconds.toFixed(1)} s`,
  allowed: `${scene.seconds.toFixed(0)} s`,
  overlapping: percent(figures.overlapping),
  deepest: percent(figures.deepestOverlap),
  'turning back': percent(figures.reversals),
  'step at rest': figures.stepAtRest.toFixed(4),
  spread: figures.spread.toFixed(2),
  'off centre': figures.offCentre.toFixed(2),
});
