import { checkInteger, checkList, checkObject } from '../common/check.js';
import { frameOf, isVisible, TURN, type Context, type DrawOptions } from './frame.js';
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

/** Below this radius in canvas pixels a square passes for a disc, and is far quicker to draw. */
const MIN_ROUND = 2;

/** Draws units as discs in their teams' colours. */
export function drawUnits(context: Context, units: UnitsView, options: DrawOptions = {}): void {
  const frame = frameOf(context, options);
  const { xy, radius, team } = checkObject('units', units);
  const room = checkList('units.xy', xy).length >> 1;
  const count = checkInteger('units.count', units.count ?? room, 0, room);
  const teams = new Set<number>();
  for (let unit = 0; unit < count; unit++) teams.add(team?.[unit] ?? 0);

  context.save();
  // Changing colour costs more than another pass over the units.
  for (const drawn of teams) {
    context.fillStyle = teamColor(frame.theme, drawn);
    for (let unit = 0; unit < count; unit++) {
      if ((team?.[unit] ?? 0) !== drawn) continue;
      const x = xy[2 * unit];
      const y = xy[2 * unit + 1];
      const size = Math.max(radius?.[unit] ?? 0.3, frame.pixel);
      if (!isVisible(frame, x, y, size)) continue;
      if (size * frame.scale < MIN_ROUND)
        context.fillRect(x - 0.85 * size, y - 0.85 * size, 1.7 * size, 1.7 * size);
      else {
        context.beginPath();
        context.arc(x, y, size, 0, TURN);
        context.fill();
      }
    }
  }
  context.restore();
}
