import { checkNumber } from '../common/check.js';
import { countOf, filterOf, type FilterOptions } from './bodies.js';
import { frameOf, isVisible, TURN, type Context } from './frame.js';
import { CROWD, MAX_STAMPED_RADIUS, stampDiscs, teamPacker } from './stamp.js';
import { teamColor } from './theme.js';

/** What `world.projectiles()` gives, or any arrays like them. Only `xy` is needed. */
export interface ProjectilesView {
  xy: ArrayLike<number>;
  count?: number;
  /** In cells a second, as pairs. Without it there are no tails. */
  velocity?: ArrayLike<number>;
  /** -1 for none. */
  team?: ArrayLike<number>;
}

export interface ProjectilesOptions extends FilterOptions {
  /** In cells. Defaults to 0.12. */
  radius?: number;
}

/** A tail shows this much of the flight, up to a length in radii. */
const TAIL_SECONDS = 0.06;
const MAX_TAIL = 8;

/** Draws projectiles as dots in their teams' colours, with tails unless thousands are in view. */
export function drawProjectiles(
  context: Context,
  projectiles: ProjectilesView,
  options: ProjectilesOptions = {},
): void {
  const frame = frameOf(context, options);
  const count = countOf('projectiles', projectiles, { velocity: 2, team: 1 });
  const { xy, velocity, team } = projectiles;
  const radius = Math.max(checkNumber('radius', options.radius ?? 0.12, 0, Number.MAX_VALUE), frame.pixel);
  const shows = filterOf(options);

  // Place in the arrays, x and y of each.
  const shots: number[] = [];
  for (let shot = 0; shot < count; shot++) {
    let x = xy[2 * shot];
    let y = xy[2 * shot + 1];
    if (frame.isHex) ({ x, y } = frame.layout.toPlane({ x, y }));
    if (isVisible(frame, x, y, MAX_TAIL * radius) && shows(shot)) shots.push(shot, x, y);
  }

  if (shots.length >= 3 * CROWD && radius * frame.scale <= MAX_STAMPED_RADIUS) {
    const colorOf = teamPacker(frame.theme);
    return stampDiscs(context, frame.scale, (stamp) => {
      for (let at = 0; at < shots.length; at += 3)
        stamp(shots[at + 1], shots[at + 2], radius, colorOf(team?.[shots[at]] ?? 0));
    });
  }
  context.save();
  for (let at = 0; at < shots.length; at += 3) {
    const [shot, x, y] = shots.slice(at, at + 3);
    const [dx, dy] = [velocity?.[2 * shot] ?? 0, velocity?.[2 * shot + 1] ?? 0];
    const tail = Math.min(Math.hypot(dx, dy) * TAIL_SECONDS, MAX_TAIL * radius);
    const heading = Math.atan2(dy, dx);
    // The head's outline ends where the lines from the tail's tip touch it.
    const half = TURN / 2 - (tail > radius ? Math.acos(radius / tail) : 0);
    context.fillStyle = teamColor(frame.theme, team?.[shot] ?? 0);
    context.beginPath();
    context.arc(x, y, radius, heading - half, heading + half);
    if (tail > radius) context.lineTo(x - tail * Math.cos(heading), y - tail * Math.sin(heading));
    context.fill();
  }
  context.restore();
}
