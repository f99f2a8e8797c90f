import { checkChoice } from '../common/check.js';
import type { ScaleOptions } from './heat.js';
import { lightTheme, type Theme } from './theme.js';

/** What a drawing's colours mean, for a host to show in its own way. */
export interface Legend {
  title: string;
  entries: { label: string; color: string; mark: 'area' | 'line' | 'dashes' }[];
  /** Evenly spaced colours, and what their two ends stand for. */
  scale?: { colors: readonly string[]; low: string; high: string };
}

export type LegendName =
  'shapes' | 'routes' | 'search' | 'flow' | 'attackers' | 'damage' | 'blocking' | 'unreachable' | 'fitting';

type Entry = [label: string, color: string, mark?: 'line' | 'dashes'];

function legendsOf(theme: Theme, max: number | undefined): Record<LegendName, Legend> {
  const high = max === undefined ? 'most' : String(Number(max.toPrecision(3)));
  const scale = (title: string) => ({ title, entries: [], scale: { colors: theme.scale, low: '0', high } });
  const list = (title: string, ...entries: Entry[]): Legend => ({
    title,
    entries: entries.map(([label, color, mark]) => ({ label, color, mark: mark ?? 'area' })),
  });
  return {
    shapes: list(
      'Ranges',
      ['idle', theme.idle, 'line'],
      ['warning', theme.warn, 'dashes'],
      ['attack', theme.attack],
    ),
    routes: list('Routes', ['cheapest', theme.path, 'line'], ['safest', theme.safe, 'dashes']),
    search: list('A*', ['open', theme.safe], ['closed', theme.path], ['path', theme.ink, 'line']),
    flow: scale('Cost to the goal'),
    attackers: scale('Attackers in range'),
    damage: scale('Damage a second'),
    blocking: list('A tower here', ['blocks a route', theme.blocking]),
    unreachable: list('Ground', ['that no spawn reaches', theme.warn]),
    fitting: list('A body', ['fits with its top-left corner here', theme.safe]),
  };
}

/** The legend of a drawing. Pass the options that it was drawn with. */
export function legendOf(name: LegendName, options: ScaleOptions = {}): Legend {
  const legends = legendsOf(options.theme ?? lightTheme, options.max);
  checkChoice('name', name, Object.keys(legends));
  return legends[name];
}
