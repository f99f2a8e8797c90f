import { checkInteger, checkList, checkObject } from '../common/check.js';
import { frameOf, isVisible, TURN, type Context, type DrawOptions } from './frame.js';
import { packColor } from './raster.js';
import { stampDiscs } from './stamp.js';
import { teamColor } from './theme.js';

/** What `world.units()` gives, or any arrays like them. Only `xy` is needed. */
export interface UnitsView {
  xy: ArrayLike<number>;
  count?: number;
  /** Defaults to 0.3 each. */
  radius?: ArrayLike<number>;
  /** -1 for none. */
  team?: ArrayLike<number>;
}

/** With this many small units in view, writing their pixels is quicker than asking the canvas for each. */
const CROWD = 2000;
/** In canvas pixels. */
const MAX_STAMPED_RADIUS = 8;

/** Draws units as discs in their teams' colours. */
export function drawUnits(context: Context, units: UnitsView, options: DrawOptions = {}): void {
  const frame = frameOf(context, options);
  const { xy, radius, team } = checkObject('units', units);
  const room = checkList('units.xy', xy).length >> 1;
  const count = checkInteger('units.count', units.count ?? room, 0, room);
  const eachVisible = (visit: (x: number, y: number, radius: number, team: number) => void) => {
    for (let unit = 0; unit < count; unit++) {
      let x = xy[2 * unit];
      let y = xy[2 * unit + 1];
      if (frame.isHex) ({ x, y } = frame.layout.toPlane({ x, y }));
      const size = Math.max(radius?.[unit] ?? 0.3, frame.pixel);
      if (isVisible(frame, x, y, size)) visit(x, y, size, team?.[unit] ?? 0);
    }
  };

  const largestSmall = MAX_STAMPED_RADIUS / frame.scale;
  let small = 0;
  eachVisible((_x, _y, size) => (small += size <= largestSmall ? 1 : 0));
  if (small >= CROWD) {
    const colors: number[] = [];
    stampDiscs(context, frame.scale, (stamp) =>
      eachVisible((x, y, size, team) => {
        if (size <= largestSmall)
          stamp(x, y, size, (colors[team + 1] ??= packColor(teamColor(frame.theme, team))));
      }),
    );
  }

  let inked: number | undefined;
  context.save();
  eachVisible((x, y, size, team) => {
    if (small >= CROWD && size <= largestSmall) return;
    if (team !== inked) context.fillStyle = teamColor(frame.theme, (inked = team));
    context.beginPath();
    context.arc(x, y, size, 0, TURN);
    context.fill();
  });
  context.restore();
}
