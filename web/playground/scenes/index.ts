import type { OverlayName, PanelName } from 'gridstrike/editor';
import type { Level } from 'gridstrike/formats';
import { armies, lanes } from './battles.js';
import { COURSE, courseScene } from './course.js';
import { crowdLevel } from './crowds.js';
import { lesson, maze, shapes } from './defences.js';

export interface Scene {
  /** Part of links and autosaves, so it never changes. */
  id: string;
  title: string;
  build(): Level;
  plays: boolean;
  view?: { panel?: PanelName; overlay?: OverlayName };
}

export const SCENES: Scene[] = [
  { id: 'shapes', title: 'Three shapes', build: shapes, plays: true },
  {
    id: 'maze',
    title: 'Tower-defence maze',
    build: maze,
    plays: true,
    view: { panel: 'analysis', overlay: 'blocking' },
  },
  { id: 'lanes', title: 'Three-lane battle', build: lanes, plays: true },
  { id: 'astar', title: 'A* lesson', build: lesson, plays: false, view: { panel: 'search' } },
  { id: 'armies', title: '10,000 units', build: armies, plays: true },
  ...COURSE.map((name) => {
    const scene = courseScene(name);
    const title = `Crowds: ${scene.title.toLowerCase()}`;
    return { id: `course-${name}`, title, build: () => crowdLevel(title, scene), plays: true };
  }),
];
