import { circle, rect, sector, TargetIndex } from 'gridstrike';
import { referenceZone } from '../reference/shapes.js';
import { seededRandom } from '../support/random.js';
import { measure, median } from './measure.js';
import { formatRatio, formatTime, printTable, target } from './report.js';

const SHAPES = {
  sectors: sector({ radius: 8, degrees: 90 }),
  circles: circle({ radius: 8 }),
  rects: rect({ length: 8, halfWidth: 4 }),
};

/** As many attackers as targets, spread evenly at 10,000 to 400 × 400. */
function evenScene(count) {
  const random = seededRandom(count);
  const side = 4 * Math.sqrt(count);
  const places = () => Float32Array.from({ length: 2 * count }, () => random() * side);
  const angles = Array.from({ length: count }, () => random() * 2 * Math.PI);
  const forward = Float32Array.from(angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle)]));
  return { side, targets: { xy: places() }, attackers: { xy: places(), forward } };
}

function frameOf(index, shape, { targets, attackers }) {
  let hits;
  return () => {
    index.update(targets);
    return (hits = index.queryAll(shape, attackers, hits));
  };
}

/** The peers round differently, so they may differ on a target within rounding of an edge, and on no other. */
function checkAgreement(shape, { targets, attackers }, ours, theirs) {
  const pointAt = (values, i) => ({ x: values[2 * i], y: values[2 * i + 1] });
  for (let a = 0; a + 1 < ours.offsets.length; a++) {
    const [mine, other] = [ours, theirs].map((hits) => [
      ...hits.targets.subarray(hits.offsets[a], hits.offsets[a + 1]),
    ]);
    const attacker = { ...pointAt(attackers.xy, a), forward: pointAt(attackers.forward, a) };
    for (const i of [...mine, ...other]) {
      if (mine.includes(i) && other.includes(i)) continue;
      if (referenceZone(shape, attacker, pointAt(targets.xy, i)).clearance < 1e-5) continue;
      throw new Error(`The answers differ for attacker ${a} and target ${i}.`);
    }
  }
}

async function compareWithPeers(index) {
  const [scene, large] = [evenScene(10_000), evenScene(100_000)];
  const rows = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    // A copy of the module for each shape lets the JIT inline that shape's test, as in a game with only one.
    const { gridPeer, kdbushPeer } = await import(`./peers/ranges.js?${name}`);
    const frame = frameOf(index, shape, scene);
    const hits = frame().targets.length;
    const peers = [kdbushPeer, gridPeer].map((create) => {
      const peer = create(shape, scene.targets.xy, scene.attackers, hits + 100, scene.side);
      checkAgreement(shape, scene, frame(), peer());
      return peer;
    });
    // They take turns, so that a slow spell of the machine does not fall on one alone.
    const contenders = [...peers, frame, frameOf(index, shape, large)];
    const rounds = Array.from({ length: 5 }, () => contenders.map((contender) => measure(contender)));
    const [kdbush, grid, ours, oursLarge] = contenders.map((_, i) => median(rounds.map((round) => round[i])));
    const growth = oursLarge / 10 / ours;
    rows.push({
      shape: name,
      hits,
      gridstrike: formatTime(ours),
      kdbush: `${formatTime(kdbush)} (${formatRatio(kdbush / ours)})`,
      'JavaScript grid': `${formatTime(grid)} (${formatRatio(grid / ours)})`,
      'per attacker at 100,000': formatRatio(growth),
    });
    target(`${name} beside kdbush`, kdbush / ours, { atLeast: 10 });
    target(`${name} beside a JavaScript grid`, grid / ours, { atLeast: 5 });
    target(`${name}, time per attacker at 100,000`, growth, { atMost: 1.5 });
  }
  printTable('update + queryAll: 10,000 attackers and 10,000 targets in 400 × 400', rows);
}

function compareDistributions(index) {
  const { targets, attackers } = evenScene(10_000);
  const moved = (move) => ({
    targets: { xy: targets.xy.map(move) },
    attackers: { ...attackers, xy: attackers.xy.map(move) },
  });
  const discs = new Float32Array(10_000).fill(0.4);
  const scenes = {
    even: { targets, attackers },
    '25 clusters, 100,000 apart': moved((value) => Math.floor(value / 80) * 1e5 + (value % 80)),
    '25 clusters, 16 times as dense': moved((value) => Math.floor(value / 80) * 1e5 + (value % 80) / 4),
    '10 outliers near 1e7': moved((value, i) => (i < 20 ? (value - 200) * 5e4 : value)),
    'one lane, 40,000 × 4': moved((value, i) => (i % 2 ? value / 100 : value * 100)),
    discs: { targets: { ...targets, radius: discs }, attackers },
    'discs, one of radius 150': { targets: { ...targets, radius: discs.with(0, 150) }, attackers },
  };
  const rows = Object.entries(scenes).map(([name, scene]) => {
    const frame = frameOf(index, SHAPES.sectors, scene);
    return { targets: name, hits: frame().targets.length, time: formatTime(measure(frame, 150)) };
  });
  printTable('The same 10,000 sectors among unevenly spread targets', rows);
}

export default async function ranges() {
  const index = new TargetIndex();
  await compareWithPeers(index);
  compareDistributions(index);
  index.dispose();
}
