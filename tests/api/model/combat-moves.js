import assert from 'node:assert/strict';
import { zoneOfBody } from '../../reference/ranges.js';
import { referenceZone } from '../../reference/shapes.js';
import { randomShape } from '../../support/random-fighters.js';

export const someShape = (s) => randomShape(s.random);
export const someForward = (s) => ({ x: s.random.int(5) - 2, y: s.random.pick([-1, 1]) });
/** These ignore their forward, bad or not. */
const isRound = (shape) => shape.kind === 'circle' || shape.degrees === 360;
export const forwardFor = (s, shape) => (isRound(shape) ? undefined : someForward(s));

export const somePoint = (s) => ({ x: s.random.int(80) / 4 - 10, y: s.random.int(80) / 4 - 10 });
const pairs = (points) => points.flatMap(({ x, y }) => [x, y]);

function isSpared({ team, teams, exclude }, number, target) {
  if (number === exclude) return true;
  if (teams === undefined) return team !== undefined && team === target.team;
  return target.team === undefined || ((teams >>> target.team) & 1) === 0;
}

/** One attacker's part of a batch. */
export function hitsOf({ offsets, targets, warning }, at) {
  const own = [...targets.subarray(offsets[at], offsets[at + 1])];
  const [attack, warn] = [0, 1].map((flag) => own.filter((_, k) => warning[offsets[at] + k] === flag));
  return { attack, warn };
}

/** `targets` are pairs of a number and a target. Those within rounding of an edge may fall on either side. */
export function assertRightHits({ attack, warn }, shape, attacker, targets, zoneOf = referenceZone) {
  let hits = 0;
  for (const [number, target] of targets) {
    const actual = attack.includes(number) ? 'attack' : warn.includes(number) ? 'warn' : 'outside';
    const { zone, clearance } = target.footprint
      ? { zone: zoneOfBody(shape, attacker, target), clearance: Infinity }
      : zoneOf(shape, attacker, target);
    if (isSpared(attacker, number, target)) assert.equal(actual, 'outside');
    else if (clearance > 1e-3) assert.equal(actual, zone);
    if (actual !== 'outside') hits++;
  }
  assert.equal(attack.length + warn.length, hits);
}

export const indexMoves = {
  update(s, twins) {
    const [hasRadii, hasTeams] = [s.maybe(true), s.maybe(true)];
    const targets = s.several(s.random.pick([3, 12, 40]), () => ({
      ...somePoint(s),
      ...(s.random() < 0.03 && { x: 1e6 }),
      radius: hasRadii && s.random.pick([0, 0.5, 0.5, 9]),
      team: hasTeams && s.random.pick([0, 1, 31]),
    }));
    twins.index.update({
      xy: s.maybe(Float32Array.from(pairs(targets))) ?? pairs(targets),
      radius: hasRadii && targets.map(({ radius }) => radius),
      team: hasTeams && targets.map(({ team }) => team),
      count: s.maybe(targets.length),
    });
    twins.targets = targets;
  },
  query(s, { index, targets }) {
    const shape = someShape(s);
    const filter = {
      team: s.maybe(0, 31),
      teams: s.maybe(undefined, 3, 2 ** 31),
      exclude: s.maybe(-1, 0, 2),
    };
    const attacker = { ...somePoint(s), forward: forwardFor(s, shape), ...filter };
    const hits = s.result('hits', (out) => index.query(shape, attacker, out));
    assertRightHits(hits, shape, attacker, targets.entries());
    assert.equal(index.count, targets.length);
  },
  queryAll(s, { index, targets }) {
    const [shapes, team, exclude] = [[someShape(s), someShape(s)], s.maybe(0, 1), s.maybe(true)];
    const mixes = s.maybe(true) && !shapes.some(isRound);
    const attackers = s.several(5, (_, at) => ({
      ...somePoint(s),
      forward: someForward(s),
      team,
      exclude: exclude && at,
      kind: mixes ? s.random.int(2) : 0,
    }));
    const columns = {
      xy: pairs(attackers),
      forward: isRound(shapes[0]) ? undefined : pairs(attackers.map((each) => each.forward)),
      shapeIndex: mixes ? attackers.map(({ kind }) => kind) : undefined,
      team,
      exclude,
    };
    const hits = s.result('batch', (out) => index.queryAll(mixes ? shapes : shapes[0], columns, out));
    attackers.forEach((attacker, at) =>
      assertRightHits(hitsOf(hits, at), shapes[attacker.kind], attacker, targets.entries()),
    );
  },
};
