// What a careful JavaScript programmer would write in place of a TargetIndex in three dimensions, for point
// targets and shapes without a warning zone: kdbush over the ground, where y is up, and the exact test after it.
import KDBush from 'kdbush';

/** A shape's exact test, for unit directions, and the smallest sphere around it, `ahead` of the attacker. */
function planFor(shape) {
  if (shape.kind === 'rect') {
    const { length, halfWidth, halfHeight } = shape;
    const inside = (dx, dy, dz, fx, fy, fz, rx, ry, rz) => {
      const ahead = dx * fx + dy * fy + dz * fz;
      if (ahead <= 0 || ahead > length || Math.abs(dx * rx + dy * ry + dz * rz) >= halfWidth) return false;
      return (
        Math.abs(dx * (fy * rz - fz * ry) + dy * (fz * rx - fx * rz) + dz * (fx * ry - fy * rx)) < halfHeight
      );
    };
    return { inside, ahead: length / 2, radius: Math.hypot(length / 2, halfWidth, halfHeight) };
  }
  const squared = shape.radius ** 2;
  if (shape.kind === 'circle') {
    return { inside: (dx, dy, dz) => dx * dx + dy * dy + dz * dz <= squared, ahead: 0, radius: shape.radius };
  }
  if (shape.degrees > 90) throw new Error('The peer handles cones of up to 90°.');
  const cos = Math.cos((shape.degrees * Math.PI) / 360);
  const inside = (dx, dy, dz, fx, fy, fz) => {
    const ahead = dx * fx + dy * fy + dz * fz;
    const distance = dx * dx + dy * dy + dz * dz;
    return distance <= squared && ahead >= 0 && ahead * ahead >= cos * cos * distance;
  };
  return { inside, ahead: shape.radius / 2 / cos, radius: shape.radius / 2 / cos };
}

export function kdbushPeer(shape, xyz, { xyz: places, forward, right }, hitRoom) {
  const { inside, ahead, radius } = planFor(shape);
  const [count, queries] = [xyz.length / 3, places.length / 3];
  const near = new Uint32Array(count);
  const hits = { offsets: new Uint32Array(queries + 1), targets: new Uint32Array(hitRoom) };
  return () => {
    const { offsets, targets } = hits;
    const tree = new KDBush(count, 16, Float32Array);
    for (let i = 0; i < count; i++) tree.add(xyz[3 * i], xyz[3 * i + 2]);
    tree.finish();
    for (let a = 0, total = 0; a < queries; a++) {
      const x = places[3 * a],
        y = places[3 * a + 1],
        z = places[3 * a + 2];
      const fx = forward[3 * a],
        fy = forward[3 * a + 1],
        fz = forward[3 * a + 2];
      const rx = right[3 * a],
        ry = right[3 * a + 1],
        rz = right[3 * a + 2];
      const found = tree.withinInto(x + fx * ahead, z + fz * ahead, radius, near);
      for (let k = 0; k < found; k++) {
        const i = near[k];
        if (inside(xyz[3 * i] - x, xyz[3 * i + 1] - y, xyz[3 * i + 2] - z, fx, fy, fz, rx, ry, rz))
          targets[total++] = i;
      }
      offsets[a + 1] = total;
    }
    return hits;
  };
}
