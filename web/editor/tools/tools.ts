import { cellAt, centreOf, contains } from '../document/cells.js';
import { brush, fill, line, rectangle } from './paint.js';
import { placing } from './place.js';
import { select } from './select.js';
import { pick, type Tool } from './tool.js';

const pan: Tool = {
  label: 'Pan',
  key: 'h',
  hint: 'Drag to move the map. Scroll or pinch to zoom.',
  kind: 'look',
};

const search: Tool = {
  label: 'Watch A*',
  key: 'a',
  hint: 'Drag the start or the goal of the search. Point at a cell for its g, h and f.',
  kind: 'search',
  holds: true,
  press(bench, at, { touch }) {
    const { lesson } = bench;
    const ends = (['start', 'goal'] as const).map((end) => ({ end, ...centreOf(lesson.settings[end]) }));
    const end = pick(bench, ends, at, touch)?.end;
    if (!end) return undefined;
    const original = lesson.settings[end];
    return {
      move: (to) => contains(bench.document.level, to) && lesson.change({ [end]: cellAt(to) }),
      end() {},
      cancel: () => lesson.change({ [end]: original }),
    };
  },
};

export const TOOLS = {
  select,
  pan,
  brush,
  line,
  rectangle,
  fill,
  tower: placing(
    'tower',
    't',
    'Click to place a tower. The dashed lines show the routes that it would leave.',
  ),
  lighthouse: placing('lighthouse', 'i', 'Click to place a lighthouse, and drag to aim it.'),
  wall: placing('wall', 'w', 'Click to place an electric wall, and drag to aim it.'),
  spawn: placing('spawn', 's', 'Click to place a spawn, which sends minions to a goal.'),
  goal: placing('goal', 'g', 'Click to place a goal.'),
  hero: placing('hero', 'o', 'Click where the hero starts.'),
  search,
};

export type ToolName = keyof typeof TOOLS;

export function toolsFor({ readonly, onHexes }: { readonly: boolean; onHexes: boolean }): ToolName[] {
  if (onHexes) return ['pan'];
  return (Object.keys(TOOLS) as ToolName[]).filter(
    (name) => !readonly || !['paint', 'place'].includes(TOOLS[name].kind),
  );
}
