import * as library from 'gridstrike';
import { expect, test } from 'vitest';
import { Battle } from '../../../web/editor/play/battle.js';
import { COURSE, courseScene, startScene } from '../../../web/playground/scenes/course.js';
import { SCENES } from '../../../web/playground/scenes/index.js';
import { own, run } from '../world/support.js';

test.each(COURSE)('the playground plays %s step for step as the course does', (name) => {
  const battle = own(new Battle(SCENES.find(({ id }) => id === `course-${name}`).build()));
  const { grid, world } = startScene(library, courseScene(name));
  [grid, world].forEach(own);
  // A frame shows the start of the last tick when no time is left over.
  for (let tick = 0; tick <= 240; tick++) battle.step();
  run(world, 240);
  const { count, xy, radius } = world.units();
  expect(battle.units.radius.slice(0, battle.units.count)).toEqual(radius);
  expect(battle.units.xy.slice(0, 2 * count)).toEqual(xy);
});
