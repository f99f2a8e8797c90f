import axeSource from 'axe-core/axe.min.js?raw';
import { expect, test } from 'vitest';
import { COURSE, courseScene } from '../../web/playground/scenes/course.js';
import { eventually } from './driver.js';
import { openPlayground } from './playground.js';

test('it opens on a hero and 1,000 minions at play among the three shapes, and every scene runs', async () => {
  const page = await openPlayground();
  const { entities } = page.editor.level;
  expect(new Set(entities.map(({ shape }) => shape?.kind))).toEqual(
    new Set([undefined, 'circle', 'sector', 'rect']),
  );
  await eventually(() => page.text('.status')).toMatch(/1,007 units \d+\.\d\d ms/);
  expect(page.editor.playing).toBe(true);

  for (const [id, name, status] of [
    ['maze', 'Tower-defence maze', /\d units/],
    ['lanes', 'Three-lane battle', /\d\d units/],
    ['armies', '10,000 units', /10,000 units/],
  ]) {
    await page.choose(id);
    expect(page.editor.level.name).toBe(name);
    await eventually(() => page.text('.status')).toMatch(status);
  }
  await page.choose('astar');
  await eventually(() => page.text('.facts')).toMatch(/Closed cells [1-9]/);
  expect([page.text('[role=alert]'), localStorage.length]).toEqual(['', 0]);

  page.window.eval(axeSource);
  expect((await page.window.axe.run()).violations.map(({ id }) => id)).toHaveLength(0);
});

test('each scene of the crowd course plays with every unit', async () => {
  const page = await openPlayground('#scene=astar');
  for (const name of COURSE) {
    const { groups, posts } = courseScene(name);
    const count = groups.flatMap(({ units }) => units).length + posts.length;
    await page.choose(`course-${name}`);
    await eventually(() => page.text('.status')).toContain(`${count.toLocaleString('en')} units`);
    expect([page.editor.playing, page.text('[role=alert]')], name).toEqual([true, '']);
  }
});
