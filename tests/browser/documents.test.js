// The playground's list of the user's own levels.
import { afterEach, describe, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { eventually, real } from './driver.js';
// What the first release stored and shared. Every later one must open it, so it is never changed.
import version1 from './fixtures/version-1.json';
import map from './fixtures/yard.tmx?raw';
import tileset from './fixtures/sets/stone.xml?raw';
import { openPlayground } from './playground.js';

const OLD_MILL = ['.#3.', '...#'];
const KEEP = { 'keep.txt': '..#\n...\n' };
const stored = () => ({ ...localStorage });

afterEach(() => localStorage.clear());

test('Revert says what it discards, and after a reload brings back your file as it was opened', async () => {
  const first = await openPlayground('#scene=astar');
  await first.open(KEEP);
  first.wall(0);
  const page = await first.reload();
  expect([page.rows, page.mine()]).toEqual([['#.#', '...'], ['keep']]);
  page.find('#revert').click();
  expect([page.find('#loss').textContent, page.rows[0]]).toEqual([
    expect.stringMatching(/every edit to “keep”/),
    '#.#',
  ]);
  page.find('#yes').click();
  await eventually(() => [page.rows[0], page.find('#revert').hidden]).toEqual(['..#', true]);
  page.editor.undo();
  expect((await page.reload()).rows[0]).toBe('#.#');
});

test('a new level, an opened file and another reading of it each leave the earlier work', async () => {
  const first = await openPlayground('#scene=astar');
  first.wall(0);
  await first.click('Level');
  await first.click('New level');
  first.wall(1);
  await first.open({ 'yard.tmx': map, 'stone.xml': tileset });
  first.wall(2);
  await first.click('Hedges (2)');
  await eventually(() => first.rows[0]).toBe('.#.');

  const page = await first.reload();
  const seen = {};
  for (const name of page.mine()) seen[name] = (await page.choose(name), page.rows[0].slice(0, 3));
  expect(seen).toEqual({ 'A* lesson': '#..', Untitled: '.#.', yard: '#.#', 'yard (2)': '.#.' });
  await page.choose('astar');
  expect([page.rows[0][0], page.find('#delete').hidden]).toEqual(['.', true]);
});

test('undoing an opening goes back to the earlier entry, and edits go there', async () => {
  const first = await openPlayground('#scene=astar');
  await first.open(KEEP);
  first.editor.undo();
  await eventually(() => [first.window.location.hash, first.mine()]).toEqual(['#scene=astar', ['keep']]);
  first.wall(0);
  await first.saved();
  const page = await openPlayground();
  expect([page.rows[0][0], page.mine()]).toEqual(['#', ['keep', 'A* lesson']]);
  await page.choose('keep');
  expect(page.rows).toEqual(['..#', '...']);
});

test('edits of one level in two tabs both survive, and neither tab can delete what the other did', async () => {
  const first = await openPlayground('#scene=astar');
  await first.open(KEEP);
  const [second, third] = [await first.reload(), await first.reload()];
  first.wall(0);
  await first.saved();
  second.wall(1);
  await eventually(() => second.text('.message')).toMatch(/Both are kept/);
  third.find('#delete').click();
  third.find('#yes').click();
  await eventually(() => third.text('.message')).toMatch(/so it was kept/);
  third.editor.pause();
  expect([(await first.reload()).rows[0], (await second.reload()).rows[0]]).toEqual(['#.#', '.##']);
  expect(first.mine()).toEqual(['keep', 'keep (2)']);
});

test('Delete asks first', async () => {
  const page = await openPlayground('#scene=astar');
  page.wall(0);
  await eventually(page.mine).toHaveLength(1);
  page.find('#delete').click();
  page.find('#question button').click();
  expect((await page.reload()).rows[0][0]).toBe('#');
  page.find('#delete').click();
  page.find('#yes').click();
  await eventually(() => [page.mine(), localStorage.length, page.rows[0][0]]).toEqual([[], 0, '.']);
});

test.each(['#scene', '#share'])("the editor's keys work while %s has the focus", async (control) => {
  const page = await openPlayground('#scene=maze');
  page.editor.pause();
  page.wall(40);
  await page.saved();
  const downloads = [];
  page.window.HTMLAnchorElement.prototype.click = function () {
    downloads.push(this.download);
  };
  page.find(control).focus();
  await userEvent.keyboard('t{Control>}zs{/Control}');
  await page.saved();
  expect([page.control('Tower').ariaPressed, page.editor.level.costs[40], downloads]).toEqual([
    'true',
    1,
    ['Tower-defence maze.level.json'],
  ]);
});

test('a full storage gives a message, and loses neither the edit nor the last save', async () => {
  const page = await openPlayground('#scene=astar');
  page.wall(0);
  await page.saved();
  const before = stored();
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try {
      localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
    } catch {
      // It is full to within this size.
    }
  }
  page.editor.edit(({ costs }) => costs.forEach((_, cell) => (costs[cell] = 2 + (((cell * cell) % 31) % 8))));
  const edited = page.rows;
  await eventually(() => page.text('[role=alert]')).toMatch(/could not store/);
  await page.choose('maze');
  await page.choose('A* lesson');
  expect([page.rows, page.isSaving()]).toEqual([edited, true]);
  expect(stored()).toMatchObject(before);
});

describe('autosaves of the first release', () => {
  test('open whole and stay as they are, until an edit makes one the original of an entry', async () => {
    Object.assign(localStorage, version1.storage);
    const page = await openPlayground();
    expect([page.rows, page.editor.theme, page.mine()]).toEqual([OLD_MILL, 'dark', ['Old mill']]);
    expect(page.editor.level.entities[2].properties).toMatchObject({ sweep: 30 });
    expect(stored()).toEqual(version1.storage);
    page.wall(0);
    const again = await page.reload();
    expect([again.rows[0], again.mine()]).toEqual(['##3.', ['Old mill']]);
    again.find('#revert').click();
    again.find('#yes').click();
    await eventually(() => again.rows).toEqual(OLD_MILL);
  });

  test("open at their scene's or link's address, while the list still offers the scene", async () => {
    const [packed] = Object.values(version1.storage);
    const slot = `link-${packed.slice(-12)}`;
    Object.assign(localStorage, { 'gridstrike:level:astar': packed, [`gridstrike:level:${slot}`]: packed });
    expect((await openPlayground(version1.link)).window.location.hash).toBe(`#mine=~${slot}`);
    const page = await openPlayground('#scene=astar');
    expect(page.rows).toEqual(OLD_MILL);
    await page.choose('astar');
    expect(page.editor.level.name).toBe('A* lesson');
  });

  test('one from a newer release is named as such, and not overwritten', async () => {
    localStorage.setItem('gridstrike:level:astar', '2.abc');
    const page = await openPlayground('#scene=astar');
    await eventually(() => page.text('[role=alert]')).toMatch(/version 2/);
    page.editor.pause();
    page.wall(0);
    await page.saved();
    expect([localStorage.length, localStorage.getItem('gridstrike:level:astar')]).toEqual([2, '2.abc']);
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
    const { hash } = new URL(await link);
    localStorage.clear();
    const second = await openPlayground(hash);
    expect(await second.editor.write()).toBe(await first.editor.write());
  });

  test.each([
    ['refused', { writeText: () => Promise.reject(new DOMException('', 'NotAllowedError')) }],
    ['missing', undefined],
  ])('are shown where the clipboard is %s, and nothing else changes', async (_, value) => {
    const page = await openPlayground('#scene=maze');
    page.editor.pause();
    page.wall(40);
    await page.saved();
    const { href } = page.window.location;
    Object.defineProperty(page.window.navigator, 'clipboard', { value });
    await real.click(page.find('#share'));
    await eventually(() => page.find('#sharing').open).toBe(true);
    expect(page.find('#link').value).toMatch(/#level=1\.[\w-]{100}/);
    expect([page.window.location.href, page.editor.playing]).toEqual([href, false]);
    await userEvent.keyboard('{Escape}{Control>}z{/Control}');
    expect(page.editor.level.costs[40]).toBe(1);
    await page.saved();
  });

  test('of version 1 open, as one entry however often they are followed', async () => {
    const page = await openPlayground(version1.link);
    expect([page.rows, page.find('#scene').selectedOptions[0].text]).toEqual([OLD_MILL, 'Old mill']);
    expect(page.editor.level.entities[2]).toMatchObject({
      shape: { degrees: 60 },
      properties: { sweep: 30 },
    });
    page.wall(0);
    await page.saved();
    const again = await openPlayground(version1.link);
    expect([again.rows[0], again.mine()]).toEqual(['##3.', ['Old mill']]);
    expect(again.text('.message')).toMatch(/your edits/);
  });

  test('that are cut short, too new or for another browser give a message, and keep the level', async () => {
    const page = await openPlayground('#scene=astar');
    for (const [hash, message] of [
      [version1.link.slice(0, -30), /cut short/],
      [version1.link.replace('=1.', '=7.'), /version 7/],
      ['#mine=abc', /not stored in this browser/],
    ]) {
      page.window.location.hash = hash;
      await eventually(() => page.text('[role=alert]')).toMatch(message);
    }
    expect(page.editor.level.name).toBe('A* lesson');
  });
});
