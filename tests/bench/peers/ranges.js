// What a careful JavaScript programmer would write in place of TargetIndex, for point targets and shapes
// without a warning zone. Each peer allocates its results once, and searches only around the shape.
import KDBush from 'kdbush';

/** A shape's exact test, for a unit forward vector, and the smallest circle around it, `ahead` of the attacker. */
function planFor(shape) {
  if (shape.kind === 'rect') {
    const { length, halfWidth } = shape;
    const inside = (dx, dy, fx, fy) => {
      const ahead = dx * fx + dy * fy;
      return ahead > 0 && ahead <= length && Math.abs(dy * fx - dx * fy) < halfWidth;
    };
    return { inside, ahead: length / 2, radius: Math.hypot(length / 2, halfWidth) };
  }
  const squared = shape.radius ** 2;
  if (shape.kind === 'circle') {
    return { inside: (dx, dy) => dx * dx + dy * dy <= squared, ahead: 0, radius: shape.radius };
  }
  if (shape.degrees > 90) throw new Error('The peers handle sectors of up to 90°.');
  const cos = Math.cos((shape.degrees * Math.PI) / 360);
  const inside = (dx, dy, fx, fy) => {
    const ahead = dx * fx + dy * fy;
    const distance = dx * dx + dy * dy;
    return distance <= squared && ahead >= 0 && ahead * ahead >= cos * cos * distance;
  };
  return { inside, ahead: shape.radius / 2 / cos, radius: shape.radius / 2 / cos };
}

export function kdbushPeer(shape, xy, attackers, hitRoom) {
  const { inside, ahead, radius } = planFor(shape);
  const [count, queries] = [xy.length / 2, attackers.xy.length / 2];
  const near = new Uint32Array(count);
  const hits = { offsets: new Uint32Array(queries + 1), targets: new Uint32Array(hitRoom) };
  return () => {
    const { offsets, targets } = hits;
    const tree = new KDBush(count, 16, Float32Array);
    for (let i = 0; i < count; i++) tree.add(xy[2 * i], xy[2 * i + 1]);
    tree.finish();
    for (let a = 0, total = 0; a < queries; a++) {
      const x = attackers.xy[2 * a],
        y = attackers.xy[2 * a + 1];
      const fx = attackers.forward[2 * a],
        fy = attackers.forward[2 * a + 1];
      const found = tree.withinInto(x + fx * ahead, y + fy * ahead, radius, near);
      for (let k = 0; k < found; k++) {
        const i = near[k];
        if (inside(xy[2 * i] - x, xy[2 * i + 1] - y, fx, fy)) targets[total++] = i;
      }
      offsets[a + 1] = total;
    }
    return hits;
  };
}

/** A counting sort into square cells, over a field from 0 to `side` that is known in advance. */
export function gridPeer(shape, xy, attackers, hitRoom, side) {
  const { inside, ahead, radius } = planFor(shape);
  const [count, queries] = [xy.length / 2, attackers.xy.length / 2];
  const scale = 1 / radius;
  const width = Math.floor(side * scale) + 1;
  const starts = new Uint32Array(width * width + 1);
  const [cells, ids, sorted] = [new Uint32Array(count), new Uint32Array(count), new Float32Array(2 * count)];
  const hits = { offsets: new Uint32Array(queries + 1), targets: new Uint32Array(hitRoom) };
  const cellOf = (value) => Math.min(Math.max((value * scale) | 0, 0), width - 1);
  return () => {
    const { offsets, targets } = hits;
    starts.fill(0);
    for (let i = 0; i < count; i++) starts[(cells[i] = cellOf(xy[2 * i + 1]) * width + cellOf(xy[2 * i]))]++;
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let i = 0; i < count; i++) {
      const place = --starts[cells[i]];
      ids[place] = i;
      sorted[2 * place] = xy[2 * i];
      sorted[2 * place + 1] = xy[2 * i + 1];
    }
    for (let a = 0, total = 0; a < queries; a++) {
      const x = attackers.xy[2 * a],
        y = attackers.xy[2 * a + 1];
      const fx = attackers.forward[2 * a],
        fy = attackers.forward[2 * a + 1];
      const left = cellOf(x + fx * ahead - radius),
        right = cellOf(x + fx * ahead + radius);
      const bottom = cellOf(y + fy * ahead + radius);
      for (let row = cellOf(y + fy * ahead - radius); row <= bottom; row++) {
        for (let k = starts[row * width + left], end = starts[row * width + right + 1]; k < end; k++) {
          if (inside(sorted[2 * k] - x, sorted[2 * k + 1] - y, fx, fy)) targets[total++] = ids[k];
        }
      }
      offsets[a + 1] = total;
    }
    return hits;
  };
}
