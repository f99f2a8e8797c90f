import { cellAt, centreOf, contains } from '../document/cells.js';
import { brush, edge, fill, line, rectangle } from './paint.js';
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
  press({ search, document, zoom }, at, { touch }) {
    const ends = (['start', 'goal'] as const).map((end) => ({ end, ...centreOf(search.settings[end]) }));
    const end = pick(ends, at, zoom, touch)?.end;
    if (!end) return undefined;
    const original = search.settings[end];
    return {
      move: (to) => contains(document.level, to) && search.change({ [end]: cellAt(to) }),
      end() {},
      cancel: () => search.change({ [end]: original }),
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
  edge,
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
