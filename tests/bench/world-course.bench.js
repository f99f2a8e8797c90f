// The figures of the crowd course. `npm run course` draws it.
import * as library from 'gridstrike';
import { COURSE, courseScene } from '../../web/playground/scenes/course.js';
import { COURSE_BOUNDS, courseRow, playScene } from '../support/course.js';
import { printTable, target } from './report.js';

const SHARES = {
  overlapping: 'unit-ticks that overlap',
  deepestOverlap: 'deepest overlap',
  reversals: 'steps that turn back',
};

export default function worldCourse() {
  const scenes = COURSE.map((name) => courseScene(name));
  const results = scenes.map((scene) => playScene(library, scene));
  printTable(
    'The crowd course',
    scenes.map((scene, i) => courseRow(scene, results[i])),
  );
  const latest = Math.max(...scenes.map(({ seconds }, i) => results[i].seconds / seconds));
  target('crowd course, worst scene: time beside its allowance', latest, { atMost: 1 });
  for (const [figure, words] of Object.entries(SHARES)) {
    const worst = Math.max(...results.map((result) => result[figure]));
    target(`crowd course, worst scene: ${words}`, 100 * worst, {
      atMost: Math.round(100 * COURSE_BOUNDS[figure]),
      unit: '%',
    });
  }
}
