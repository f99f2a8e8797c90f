import axeSource from 'axe-core/axe.min.js?raw';
import { afterEach, describe, expect, test } from 'vitest';
import { COURSE, courseScene } from '../../web/playground/scenes/course.js';
import { driverIn, eventually, visit } from './driver.js';
// What the first release stored and shared. Every later one must open it, so it is never changed.
import version1 from './fixtures/version-1.json';

const OLD_MILL = ['.#3.', '...#'];
const SLOT = 'gridstrike:level:astar';

afterEach(() => localStorage.clear());

async function openPlayground(hash = '') {
  const window = await visit(`/web/playground/index.html${hash}`);
  const page = await driverIn(window);
  const find = (selector) => window.document.querySelector(selector);
  await eventually(() => find('#scene').length).toBeGreaterThan(0);
  const choose = async (id, name) => {
    Object.assign(find('#scene'), { value: id }).dispatchEvent(new Event('change', { bubbles: true }));
    await eventually(() => page.editor.level.name).toBe(name);
  };
  return Object.assign(page, {
    window,
    find,
    choose,
    wall: (cell) => page.editor.edit(({ costs }) => (costs[cell] = -1)),
  });
}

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
    await page.choose(id, name);
    await eventually(() => page.text('.status')).toMatch(status);
  }
  await page.choose('astar', 'A* lesson');
  await eventually(() => page.text('.facts')).toMatch(/Closed cells [1-9]/);
  expect([page.text('[role=alert]'), localStorage.length]).toEqual(['', 0]);

  page.window.eval(axeSource);
  expect((await page.window.axe.run()).violations.map(({ id }) => id)).toHaveLength(0);
});

test.each(COURSE)('the course scene %s plays with every unit', async (name) => {
  const { groups, posts } = courseScene(name);
  const count = groups.flatMap(({ units }) => units).length + posts.length;
  const page = await openPlayground(`#scene=course-${name}`);
  await eventually(() => page.text('.status')).toContain(`${count.toLocaleString('en')} units`);
  expect([page.editor.playing, page.text('[role=alert]')]).toEqual([true, '']);
  page.editor.pause();
});

describe('autosave', () => {
  test('brings edits back, keeps scenes apart, and reverts', async () => {
    const first = await openPlayground('#scene=astar');
    first.wall(0);
    await first.choose('maze', 'Tower-defence maze');
    first.editor.pause();
    expect(Object.keys(localStorage)).toEqual([SLOT]);

    const second = await openPlayground('#scene=astar');
    expect(second.rows[0][0]).toBe('#');
    second.find('#revert').click();
    await eventually(() => [second.rows[0][0], localStorage.length]).toEqual(['.', 0]);
    second.editor.undo();
    await eventually(() => [second.rows[0][0], localStorage.length]).toEqual(['#', 1]);
  });

  test('a full storage gives a message, and loses neither the edit nor the last save', async () => {
    const page = await openPlayground('#scene=astar');
    page.wall(0);
    await eventually(() => localStorage.getItem(SLOT)).toMatch(/^1\./);
    const saved = localStorage.getItem(SLOT);
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch {
        // It is full to within this size.
      }
    }
    page.editor.edit(({ costs }) =>
      costs.forEach((_, cell) => (costs[cell] = 2 + (((cell * cell) % 31) % 8))),
    );
    const edited = page.rows;
    await eventually(() => page.text('[role=alert]')).toMatch(/could not store/);
    await page.choose('maze', 'Tower-defence maze');
    await page.choose('astar', 'A* lesson');
    expect([page.rows, localStorage.getItem(SLOT)]).toEqual([edited, saved]);
  });

  test('one from a newer release is named as such, and not overwritten', async () => {
    localStorage.setItem(SLOT, '2.abc');
    const page = await openPlayground('#scene=astar');
    await eventually(() => page.text('[role=alert]')).toMatch(/version 2/);
    page.wall(0);
    await eventually(() => page.text('[role=alert]')).toMatch(/could not store/);
    expect(localStorage.getItem(SLOT)).toBe('2.abc');
  });

  test('opens what version 1 stored', async () => {
    Object.assign(localStorage, version1.storage);
    const page = await openPlayground();
    expect([page.rows, page.editor.theme]).toEqual([OLD_MILL, 'dark']);
  });
});

describe('links', () => {
  test('carry the whole level', async () => {
    const first = await openPlayground('#scene=maze');
    first.editor.pause();
    first.wall(40);
    const link = new Promise(
      (copied) => (first.window.navigator.clipboard.writeText = async (text) => copied(text)),
    );
    first.find('#share').click();
    const second = await openPlayground(new URL(await link).hash);
    expect(await second.editor.write()).toBe(await first.editor.write());
  });

  test('of version 1 open', async () => {
    const page = await openPlayground(version1.link);
    expect([page.rows, page.find('#scene').selectedOptions[0].text]).toEqual([OLD_MILL, 'Old mill']);
    expect(page.editor.level.entities[2]).toMatchObject({
      shape: { degrees: 60 },
      properties: { sweep: 30 },
    });
  });

  test('that are cut short or too new give a message, and keep the level', async () => {
    const page = await openPlayground('#scene=astar');
    page.window.location.hash = version1.link.slice(0, -30);
    await eventually(() => page.text('[role=alert]')).toMatch(/cut short/);
    page.window.location.hash = version1.link.replace('=1.', '=7.');
    await eventually(() => page.text('[role=alert]')).toMatch(/version 7/);
    expect(page.editor.level.name).toBe('A* lesson');
  });
});
