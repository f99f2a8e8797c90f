import { countOf, DEFAULT_RADIUS, filterOf, footprintAt, type FilterOptions } from './bodies.js';
import { frameOf, isVisible, TURN, type Context } from './frame.js';
import { CROWD, MAX_STAMPED_RADIUS, stampDiscs, teamPacker } from './stamp.js';
import { teamColor } from './theme.js';

/** What `world.units()` gives, or any arrays like them. Only `xy` is needed. */
export interface UnitsView {
  xy: ArrayLike<number>;
  count?: number;
  /** Defaults to 0.3 each. */
  radius?: ArrayLike<number>;
  /** -1 for none. */
  team?: ArrayLike<number>;
  /** Pairs of width and height, with 0 for a unit that is no building. */
  footprint?: ArrayLike<number>;
}

/** Draws units as discs in their teams' colours, over buildings as their rectangles. */
export function drawUnits(context: Context, units: UnitsView, options: FilterOptions = {}): void {
  const frame = frameOf(context, options);
  const count = countOf('units', units, { footprint: 2 });
  const { xy, radius, team, footprint } = units;
  const shows = filterOf(options);
  const largestSmall = MAX_STAMPED_RADIUS / frame.scale;
  let inked: number | undefined;
  const ink = (team: number) => {
    if (team !== inked) context.fillStyle = teamColor(frame.theme, (inked = team));
  };

  // X, y, radius and team of each.
  const discs: number[] = [];
  const buildings: number[] = [];
  let small = 0;
  for (let unit = 0; unit < count; unit++) {
    let x = xy[2 * unit];
    let y = xy[2 * unit + 1];
    if (frame.isHex) ({ x, y } = frame.layout.toPlane({ x, y }));
    if (footprint?.[2 * unit]) {
      const reach = Math.max(footprint[2 * unit], footprint[2 * unit + 1]);
      if (isVisible(frame, x, y, reach) && shows(unit)) buildings.push(unit);
      continue;
    }
    const size = Math.max(radius?.[unit] ?? DEFAULT_RADIUS, frame.pixel);
    if (!isVisible(frame, x, y, size) || !shows(unit)) continue;
    discs.push(x, y, size, team?.[unit] ?? 0);
    if (size <= largestSmall) small++;
  }

  context.save();
  // A gap tells apart buildings that touch.
  const gap = Math.min(frame.pixel, 0.1);
  for (const unit of buildings) {
    const [width, height] = [footprint![2 * unit], footprint![2 * unit + 1]];
    const { left, top } = footprintAt(xy[2 * unit], xy[2 * unit + 1], width, height);
    ink(team?.[unit] ?? 0);
    context.fillRect(left + gap, top + gap, width - 2 * gap, height - 2 * gap);
  }
  if (small >= CROWD) {
    const colorOf = teamPacker(frame.theme);
    stampDiscs(context, frame.scale, (stamp) => {
      for (let at = 0; at < discs.length; at += 4)
        if (discs[at + 2] <= largestSmall)
          stamp(discs[at], discs[at + 1], discs[at + 2], colorOf(discs[at + 3]));
    });
  }
  for (let at = 0; at < discs.length; at += 4) {
    if (small >= CROWD && discs[at + 2] <= largestSmall) continue;
    ink(discs[at + 3]);
    context.beginPath();
    context.arc(discs[at], discs[at + 1], discs[at + 2], 0, TURN);
    context.fill();
  }
  context.restore();
}
