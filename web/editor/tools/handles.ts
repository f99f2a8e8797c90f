import type { Point } from 'gridstrike';
import type { Entity } from 'gridstrike/formats';
import {
  degreesOf,
  directionOf,
  reachOf,
  warnReachOf,
  withReach,
  withWarnReach,
} from '../document/entities.js';

/** A point on a selected attacker's range that can be dragged. */
export interface Handle extends Point {
  /** What dragging it does, for the history. */
  action: string;
  /** Its value, shown beside it. */
  text: string;
  turns?: boolean;
  dragTo(point: Point): Partial<Entity>;
}

const SIZE_STEP = 0.25;
const ANGLE_STEP = 5;

const snap = (value: number, step: number) => Math.max(step, Math.round(value / step) * step);
const short = (value: number) => String(Math.round(value * 100) / 100);

export function facingToward(from: Point, to: Point): Point {
  const degrees = degreesOf({ x: to.x - from.x, y: to.y - from.y });
  return directionOf(Math.round(degrees / ANGLE_STEP) * ANGLE_STEP);
}

export function handlesOf(entity: Entity): Handle[] {
  const { shape } = entity;
  if (!shape) return [];
  const facing = degreesOf(entity.forward);
  const forward = directionOf(facing);
  const [reach, warnReach] = [reachOf(shape), warnReachOf(shape)];

  const at = (ahead: number, right: number): Point => ({
    x: entity.x + ahead * forward.x - right * forward.y,
    y: entity.y + ahead * forward.y + right * forward.x,
  });
  const around = (distance: number, degrees: number) =>
    at(distance * directionOf(degrees).x, distance * directionOf(degrees).y);
  /** A point as distances ahead (x) and to the right (y). */
  const local = ({ x, y }: Point): Point => ({
    x: (x - entity.x) * forward.x + (y - entity.y) * forward.y,
    y: (y - entity.y) * forward.x - (x - entity.x) * forward.y,
  });
  const reachTo = (point: Point) =>
    snap(
      shape.kind === 'rect' ? local(point).x : Math.hypot(point.x - entity.x, point.y - entity.y),
      SIZE_STEP,
    );

  const handles: Handle[] = [
    {
      ...at(reach, 0),
      action: 'Change range',
      text: `range ${short(reach)}`,
      dragTo: (point) => ({ shape: withReach(shape, reachTo(point)) }),
    },
    {
      ...(shape.kind === 'rect'
        ? at(warnReach, -shape.halfWidth)
        : around(warnReach, shape.kind === 'sector' ? -Math.min(shape.degrees / 2, 90) : -45)),
      action: 'Change warning range',
      text: `warning ${short(warnReach)}`,
      dragTo: (point) => ({ shape: withWarnReach(shape, reachTo(point)) }),
    },
  ];
  if (shape.kind === 'circle') return handles;
  handles.push({
    ...at(reach * 0.55, 0),
    action: 'Turn',
    text: `facing ${short(facing)}°`,
    turns: true,
    dragTo: (point) => ({ forward: facingToward(entity, point) }),
  });
  if (shape.kind === 'sector') {
    const opening = (point: Point) => 2 * (180 - Math.abs(180 - degreesOf(local(point))));
    handles.push({
      ...around(reach, shape.degrees / 2),
      action: 'Change opening',
      text: `opening ${short(shape.degrees)}°`,
      dragTo: (point) => ({ shape: { ...shape, degrees: snap(opening(point), ANGLE_STEP) } }),
    });
  } else {
    handles.push({
      ...at(reach / 2, shape.halfWidth),
      action: 'Change width',
      text: `width ${short(2 * shape.halfWidth)}`,
      dragTo: (point) => ({ shape: { ...shape, halfWidth: snap(Math.abs(local(point).y), SIZE_STEP) } }),
    });
  }
  return handles;
}
