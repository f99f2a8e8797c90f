import { circle, rect, sector, TargetIndex } from 'gridstrike';
import { cross, referenceZone3D } from '../reference/shapes-3d.js';
import { seededRandom } from '../support/random.js';
import { measure, median } from './measure.js';
import { formatRatio, formatTime, printTable, target } from './report.js';

const SHAPES = {
  cones: sector({ radius: 8, degrees: 90 }),
  spheres: circle({ radius: 8 }),
  boxes: rect({ length: 8, halfWidth: 4, halfHeight: 3 }),
};

/** The sides of the space that holds so many targets. Each keeps its density as it grows. */
const SPACES = {
  '400 × 40 × 400': (count) => [4 * Math.sqrt(count), 40, 4 * Math.sqrt(count)],
  'a cube of the same volume': (count) => Array(3).fill(Math.cbrt(640 * count)),
};

/** As many attackers as targets, spread evenly, and turned every way. */
function evenScene(count, sidesOf) {
  const random = seededRandom(count);
  const sides = sidesOf(count);
  const places = () => Float32Array.from({ length: 3 * count }, (_, i) => random() * sides[i % 3]);
  const unit = (parts) => parts.map((part) => part / Math.hypot(...parts));
  const direction = () => {
    const [y, angle] = [2 * random() - 1, random() * 2 * Math.PI];
    return [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
  };
  const forwards = Array.from({ length: count }, direction);
  const right = Float32Array.from(forwards.flatMap((forward) => unit(cross(forward, direction()))));
  return {
    targets: { xyz: places() },
    attackers: { xyz: places(), forward: Float32Array.from(forwards.flat()), right },
  };
}

function frameOf(index, shape, { targets, attackers }) {
  let hits;
  return () => {
    index.update(targets);
    return (hits = index.queryAll(shape, attackers, hits));
  };
}

/** The peer rounds differently, so it may differ on a target within rounding of a face, and on no other. */
function checkAgreement(shape, { targets, attackers }, ours, theirs) {
  const pointAt = (values, i) => ({ x: values[3 * i], y: values[3 * i + 1], z: values[3 * i + 2] });
  for (let a = 0; a + 1 < ours.offsets.length; a++) {
    const [mine, other] = [ours, theirs].map((hits) => [
      ...hits.targets.subarray(hits.offsets[a], hits.offsets[a + 1]),
    ]);
    const [place, forward, right] = [attackers.xyz, attackers.forward, attackers.right].map((values) =>
      pointAt(values, a),
    );
    for (const i of [...mine, ...other]) {
      if (mine.includes(i) && other.includes(i)) continue;
      if (referenceZone3D(shape, { ...place, forward, right }, pointAt(targets.xyz, i)).clearance < 1e-5)
        continue;
      throw new Error(`The answers differ for attacker ${a} and target ${i}.`);
    }
  }
}

async function compareWithPeer(index, space) {
  const [scene, large] = [10_000, 100_000].map((count) => evenScene(count, SPACES[space]));
  const rows = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    // A copy of the module for each case lets the JIT inline that shape's test, as in a game with only one.
    const { kdbushPeer } = await import(`./peers/ranges-3d.js?${name} in ${space}`);
    const frame = frameOf(index, shape, scene);
    const hits = frame().targets.length;
    const peer = kdbushPeer(shape, scene.targets.xyz, scene.attackers, hits + 100);
    checkAgreement(shape, scene, frame(), peer());
    // They take turns, so that a slow spell of the machine does not fall on one alone.
    const contenders = [peer, frame, frameOf(index, shape, large)];
    const rounds = Array.from({ length: 5 }, () => contenders.map((contender) => measure(contender)));
    const [kdbush, ours, oursLarge] = contenders.map((_, i) => median(rounds.map((round) => round[i])));
    const growth = oursLarge / 10 / ours;
    rows.push({
      shape: name,
      hits,
      gridstrike: formatTime(ours),
      kdbush: `${formatTime(kdbush)} (${formatRatio(kdbush / ours)})`,
      'per attacker at 100,000': formatRatio(growth),
    });
    target(`${name} in ${space}, beside kdbush`, kdbush / ours, { atLeast: 10 });
    target(`${name} in ${space}, time per attacker at 100,000`, growth, { atMost: 1.5 });
  }
  printTable(`update + queryAll: 10,000 attackers and 10,000 targets in ${space}`, rows);
}

export default async function ranges3D() {
  const index = new TargetIndex();
  for (const space in SPACES) await compareWithPeer(index, space);
  index.dispose();
}
