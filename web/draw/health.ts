import { checkBoolean, checkList } from '../common/check.js';
import { countOf, DEFAULT_RADIUS, filterOf, footprintAt, type FilterOptions } from './bodies.js';
import { frameOf, isVisible, type Context } from './frame.js';
import { packColor } from './raster.js';
import { CROWD, stampBoxes } from './stamp.js';
import type { UnitsView } from './units.js';

/** What `world.units()` gives, or any arrays like them. */
export interface HealthView extends UnitsView {
  health: ArrayLike<number>;
  maxHealth: ArrayLike<number>;
}

export interface HealthOptions extends FilterOptions {
  /** Whether the unhurt get a bar too. Defaults to false. */
  full?: boolean;
}

/** In CSS pixels. */
const MIN_WIDTH = 6;
const MAX_HEIGHT = 4;

/** Draws a bar over each wounded unit. Its length is the share of health left, and its colour goes by thirds. */
export function drawHealth(context: Context, units: HealthView, options: HealthOptions = {}): void {
  const frame = frameOf(context, options);
  const { theme, pixel } = frame;
  const count = countOf('units', units, { health: 1, maxHealth: 1, radius: 1, footprint: 2 });
  const { xy, radius, footprint, health, maxHealth } = units;
  checkList('units.health', health);
  checkList('units.maxHealth', maxHealth);
  const full = checkBoolean('full', options.full ?? false);
  const shows = filterOf(options);
  const height = Math.max(pixel, Math.min(0.15, MAX_HEIGHT * pixel));

  // Left, top, width and share of each.
  const bars: number[] = [];
  for (let unit = 0; unit < count; unit++) {
    const share = health[unit] / maxHealth[unit];
    if (!(maxHealth[unit] < Infinity && (share < 1 || (full && share >= 1)))) continue;
    let x = xy[2 * unit];
    let y = xy[2 * unit + 1];
    let half = radius?.[unit] ?? DEFAULT_RADIUS;
    if (frame.isHex) ({ x, y } = frame.layout.toPlane({ x, y }));
    if (footprint?.[2 * unit]) {
      const { left, right, top } = footprintAt(x, y, footprint[2 * unit], footprint[2 * unit + 1]);
      [x, y, half] = [(left + right) / 2, top, (right - left) / 2];
    } else y -= half;
    half = Math.max(half, (MIN_WIDTH / 2) * pixel);
    if (isVisible(frame, x, y, half + 2 * height) && shows(unit))
      bars.push(x - half, y - 1.5 * height, 2 * half, Math.max(0, Math.min(1, share)));
  }

  const paint = (box: (left: number, top: number, width: number, height: number, color: string) => void) => {
    for (let at = 0; at < bars.length; at += 4) {
      const share = bars[at + 3];
      const color = share > 2 / 3 ? theme.safe : share > 1 / 3 ? theme.warn : theme.attack;
      box(bars[at], bars[at + 1], bars[at + 2], height, theme.wall);
      if (share > 0) box(bars[at], bars[at + 1], share * bars[at + 2], height, color);
    }
  };
  const { b, c } = context.getTransform();
  if (bars.length >= 4 * CROWD && b === 0 && c === 0)
    return stampBoxes(context, (stamp) => paint((x, y, w, h, color) => stamp(x, y, w, h, packColor(color))));
  context.save();
  paint((x, y, w, h, color) => {
    context.fillStyle = color;
    context.fillRect(x, y, w, h);
  });
  context.restore();
}
