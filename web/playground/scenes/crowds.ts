import type { Level } from 'gridstrike/formats';
import type { Body, CourseScene } from './course.js';
import { Sketch } from './sketch.js';

const POST_TEAM = 2;

/** A scene of the crowd course as a level. Each walker is a unit, since a spawn's minions leave on arriving. */
export function crowdLevel(name: string, { width, height, walls, posts, groups }: CourseScene): Level {
  const sketch = new Sketch(name, width, height);
  const place = (label: string, { x, y, radius, speed }: Body, rest: { team: number; goal?: string }) =>
    sketch.put({ type: 'unit', name: label, x, y, properties: { bodyRadius: radius, speed, ...rest } });
  for (const wall of walls) sketch.box(...wall);
  for (const [index, { goal }] of groups.entries())
    sketch.put({ type: 'goal', name: `Goal ${index + 1}`, ...goal });
  for (const [index, { units }] of groups.entries()) {
    const team = Math.floor((2 * index) / groups.length);
    for (const unit of units) place('Walker', unit, { team, goal: `Goal ${index + 1}` });
  }
  for (const post of posts) place('Post', post, { team: POST_TEAM });
  return sketch.finish();
}
