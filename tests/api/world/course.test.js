// `npm run course` draws these scenes, and takes the same variations.
import * as library from 'gridstrike';
import { expect, test } from 'vitest';
import { COURSE, courseScene } from '../../../web/playground/scenes/course.js';
import { COURSE_BOUNDS, playScene } from '../../support/course.js';
import { CrowdMeter, roundness } from '../../support/crowd-meter.js';
import { seededRandom } from '../../support/random.js';
import './support.js';

/** Wider than the course's own, since walls round to whole cells and a slow tick is a long step. */
const IN_KIND = {
  overlapping: 0.03,
  deepestOverlap: 0.5,
  reversals: 0.03,
  stepAtRest: 0.02,
  spread: 1.8,
  offCentre: 0.5,
};
const TIME_IN_KIND = 1.4;

function expectWithin(scene, bounds, allowance) {
  const figures = playScene(library, scene, { patience: 1.2 * allowance });
  for (const [name, most] of Object.entries({ seconds: allowance * scene.seconds, ...bounds }))
    expect.soft(figures[name], name).toBeLessThanOrEqual(most);
  expect(figures.faults).toEqual({ repeatedArrivals: 0, blocked: 0, inWalls: 0 });
}

/** A step stays within a radius, beyond which bodies can meet unseen between two ticks. */
function randomVariation(random) {
  const radius = random.pick([0.2, 0.3, 0.45, 0.5, 0.7, 1]);
  const tickRate = random.pick([15, 20, 30, 60]);
  const speed = radius * random.pick([6, 10, 15]);
  return { radius, speed: Number(speed.toFixed(2)), tickRate, mixed: random() < 0.4 };
}

/** Two crowds, or one, cross a field of boxes. The boxes leave lanes of at least two bodies, and the ends clear. */
function randomScene(random, { radius, speed, tickRate, mixed }) {
  const unit = radius / 0.4;
  const [width, height, lane] = [90, 50, 2].map((cells) => Math.ceil(cells * unit));
  const walls = [];
  for (let tries = 0; tries < 30; tries++) {
    const [x, y, w, h] = [26 + random() * 30, random() * 38, 1 + random() * 7, 1 + random() * 11].map(
      (cells) => Math.ceil(cells * unit),
    );
    const isApart = ([X, Y, W, H]) =>
      x >= X + W + lane || X >= x + w + lane || y >= Y + H + lane || Y >= y + h + lane;
    if (y >= lane && y + h + lane <= height && walls.every(isApart)) walls.push([x, y, w, h]);
  }
  const groups = [
    [4, 78],
    [76, 12],
  ]
    .slice(0, 1 + random.int(2))
    .map(([from, to]) => {
      const top = 5 + random() * 25;
      return {
        goal: { x: to * unit, y: (12 + random() * 26) * unit },
        units: Array.from({ length: 30 + random.int(90) }, (_, i) => ({
          x: (from + (i % 10) * 1.1) * unit,
          y: (top + Math.floor(i / 10) * 1.1) * unit,
          radius: radius * (mixed ? 0.5 + random() / 2 : 1),
          speed,
        })),
      };
    });
  // The walk is about 80 standard cells, and a queue at a lane may take half as long again.
  return { width, height, tickRate, walls, posts: [], groups, seconds: (120 * unit) / speed };
}

test.each(COURSE)('%s is within its bounds', (name) => expectWithin(courseScene(name), COURSE_BOUNDS, 1));

const variations = (seed, count) => {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => randomVariation(random));
};

test.each(
  COURSE.flatMap((name, seed) => variations(seed, 3).map((each) => [name, JSON.stringify(each), each])),
)('%s holds in kind with %s', (name, _, variation) =>
  expectWithin(courseScene(name, variation), IN_KIND, TIME_IN_KIND),
);

test.each(variations(100, 16).map((each, seed) => [seed, JSON.stringify(each), each]))(
  'random map %d holds in kind with %s',
  (seed, _, variation) => expectWithin(randomScene(seededRandom(seed), variation), IN_KIND, TIME_IN_KIND),
);

test('the meter finds the overlaps that comparing every pair does', () => {
  const random = seededRandom(1);
  const radii = Array.from({ length: 300 }, () => 0.1 + random() * 0.6);
  const xy = Array.from({ length: 600 }, () => random() * 25);
  const apart = (a, b) => Math.hypot(xy[2 * a] - xy[2 * b], xy[2 * a + 1] - xy[2 * b + 1]);
  const overlaps = radii.map((r, a) =>
    Math.max(...radii.map((s, b) => (a === b ? 0 : 1 - apart(a, b) / (r + s)))),
  );
  const meter = new CrowdMeter(xy, radii);
  meter.record(xy);
  expect(meter.deepestOverlap).toBeCloseTo(Math.max(...overlaps), 9);
  expect(meter.overlapping).toBe(overlaps.filter((overlap) => overlap > 0.2).length / 300);
});

test('the meter counts steps that turn back, and tells a file from a round crowd', () => {
  const meter = new CrowdMeter([0, 0], [0.4]);
  for (const x of [1, 2, 1.5, 1, 1.01]) meter.record([x, 0]);
  expect(meter.reversals).toBe(1 / 4);
  const spreadOf = (place) =>
    roundness(
      Array.from({ length: 25 }, (_, i) => ({ ...place(i), radius: 0.4 })),
      { x: 0, y: 0 },
    ).spread;
  expect(spreadOf((i) => ({ x: (i % 5) - 2, y: Math.floor(i / 5) - 2 }))).toBeLessThan(COURSE_BOUNDS.spread);
  expect(spreadOf((i) => ({ x: 0.8 * (i - 12), y: 0 }))).toBeGreaterThan(IN_KIND.spread);
});
