// The calls that need no grid or world: single zones, an index in three dimensions, and `space`.
import assert from 'node:assert/strict';
import { HEXES, offsetBetween } from '../../reference/board.js';
import { referenceZone3D } from '../../reference/shapes-3d.js';
import { referenceZone } from '../../reference/shapes.js';
import { assertRightHits, forwardFor, hitsOf, someForward, somePoint, someShape } from './combat-moves.js';

const somePoint3D = (s) => ({ ...somePoint(s), z: s.random.int(24) / 4 - 3 });
const triples = (points) => points.flatMap(({ x, y, z }) => [x, y, z]);

function someShape3D(s) {
  const { kind, ...sizes } = someShape(s);
  return s.api[kind](kind === 'rect' ? { ...sizes, halfHeight: s.maybe(0.5, 2) } : sizes);
}

/** Only the directions that the shape uses, since it ignores the others, bad or not. */
function somePose3D(s, shape) {
  const forward = forwardFor(s, shape);
  return {
    ...somePoint3D(s),
    forward: forward && { ...forward, z: s.random.int(3) - 1 },
    // It has no y, so it is never parallel to forward.
    right: shape.kind === 'rect' ? { x: s.random.pick([-2, 1]), y: 0, z: s.random.int(2) } : undefined,
  };
}

function assertRightZone(actual, { zone, clearance }) {
  if (clearance > 1e-3) assert.equal(actual, zone);
}

function assertNear(actual, expected) {
  for (const axis in expected) assert.ok(Math.abs(actual[axis] - expected[axis]) < 1e-6, `${axis} is off`);
}

export const geometry = {
  zone(s) {
    const [shape, target] = [someShape(s), { ...somePoint(s), radius: s.maybe(0.5, 4) }];
    const pose = { ...somePoint(s), forward: forwardFor(s, shape) };
    assertRightZone(s.api.zoneOf(shape, pose, target), referenceZone(shape, pose, target));
  },
  zone3D(s) {
    const [shape, target] = [someShape3D(s), { ...somePoint3D(s), radius: s.maybe(0.5, 4) }];
    const pose = somePose3D(s, shape);
    assertRightZone(s.api.zoneOf3D(shape, pose, target), referenceZone3D(shape, pose, target));
  },
  space(s) {
    const [topology, cellSize] = [s.random.pick(['square', ...HEXES]), s.random.pick([0.5, 32])];
    const [plane, origin] = [s.maybe('xz'), s.maybe(somePoint3D(s))];
    const space = s.api.space({ topology, cellSize, plane, origin });
    // A space reads only the two axes of its plane.
    const onPlane = ({ x, y, z }) => (plane ? { x, z } : { x, y });
    const inHost = ({ x, y }) => (plane ? { x, z: y } : { x, y });
    const [a, b] = [0, 0].map(() => ({ x: s.random.int(9), y: s.random.int(9) }));

    const [from, to] = space.pathToWorld({ xy: [a.x, a.y, b.x, b.y] }).map(onPlane);
    const { x, y } = offsetBetween(topology, a, b);
    const offset = inHost({ x: space.lengthToWorld(x), y: space.lengthToWorld(y) });
    assertNear(to, onPlane({ x: from.x + offset.x, y: from.y + offset.y, z: from.z + offset.z }));
    assertNear(space.cellCenter(a), from);
    assert.deepEqual(space.cellAt(to), b);
    assert.equal(space.lengthToGrid(3 * cellSize), 3);

    const [inside, direction] = [{ x: a.x + 0.25, y: a.y + 0.875 }, someForward(s)];
    assertNear(space.toGrid(onPlane(space.toWorld(inside))), inside);
    assertNear(space.directionToWorld(direction), inHost(direction));
    assertNear(space.directionToGrid(inHost(direction)), direction);
  },
};

/** The index goes to three dimensions and back, so that each finds the other's memory. */
export function useIndexIn3D(s, twins) {
  const [{ index }, radius] = [twins, s.maybe(0.5)];
  const targets = s.several(30, () => ({ ...somePoint3D(s), radius, team: s.random.int(2) }));
  index.update({ xyz: triples(targets), radius, team: targets.map(({ team }) => team) });

  const [shape, team] = [someShape3D(s), s.maybe(0, 1)];
  const [first, second] = [0, 0].map(() => ({ ...somePose3D(s, shape), team }));
  const both = (name) => first[name] && triples([first[name], second[name]]);
  const attackers = { xyz: triples([first, second]), forward: both('forward'), right: both('right'), team };
  const batch = s.result('batch', (out) => index.queryAll(shape, attackers, out));
  const single = s.result('hits', (out) => index.query(shape, first, out));
  assertRightHits(single, shape, first, targets.entries(), referenceZone3D);
  assertRightHits(hitsOf(batch, 1), shape, second, targets.entries(), referenceZone3D);

  index.update({ xy: [] });
  twins.targets = [];
}
