import axe from 'axe-core';
import { circle, memoryUsage, sector } from 'gridstrike';
import { readLevel } from 'gridstrike/formats';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { at, eventually, frames, levelOf, mount, nextEvent } from './driver.js';

const BATTLE = {
  width: 16,
  height: 10,
  entities: [
    at('spawn', 0, 1),
    at('goal', 15, 1),
    at('lighthouse', 5, 5, { shape: sector({ radius: 3, degrees: 90 }) }),
  ],
};

test('level takes what readLevel gives, and shares nothing with the host', async () => {
  const level = await readLevel('#..\n.#.\n', { name: 'a.txt' });
  const page = await mount(level);
  expect(page.editor.level).toEqual(level);
  const given = page.editor.level;
  await page.click('Brush');
  await page.drag([[2, 0]]);
  expect([level.costs[2], given.costs[2], page.editor.level.costs[2]]).toEqual([1, 1, -1]);
});

test('a host that hands every change back keeps the history', async () => {
  const page = await mount(levelOf(['...']));
  page.editor.addEventListener('change', () => (page.editor.level = structuredClone(page.editor.level)));
  await page.click('Tower');
  await page.drag([[1, 0]]);
  await page.enter('Radius', 2);
  page.editor.undo();
  page.editor.undo();
  expect(page.editor.level.entities).toEqual([]);
});

test('misuse throws, and changes nothing', async () => {
  const page = await mount(levelOf(['.#']));
  const { editor } = page;
  expect(() => (editor.level = { width: 2, height: 2, costs: [1] })).toThrow(/level\.costs/);
  expect(() => (editor.level = null)).toThrow(/level is null/);
  expect(() => editor.edit((level) => void level.costs.fill(NaN))).toThrow(/costs\[0\] is NaN/);
  expect(() => editor.show({ overlay: 'heat' })).toThrow(/view\.overlay/);
  await expect(editor.open(['a.tmx'])).rejects.toThrow(/files\[0\]/);
  editor.edit(() => {});
  expect([page.rows, page.events]).toEqual([['.#'], []]);
});

test('readonly lets the user look and play, but not edit', async () => {
  const page = await mount({
    width: 9,
    height: 9,
    entities: [at('tower', 4, 4, { shape: circle({ radius: 2 }) })],
  });
  await page.click('Brush');
  page.editor.toggleAttribute('readonly');
  await frames();
  await page.drag([
    [4, 4],
    [6, 6],
  ]);
  await userEvent.keyboard('{Delete}{Shift>}{ArrowUp}{/Shift}]b{Enter}t{Enter} ');
  expect([page.control('Brush'), page.control('Open'), page.events]).toEqual([undefined, undefined, []]);
  expect(page.editor.playing).toBe(true);
  await page.drag([[4, 4]]);
  expect(page.control('Radius').matches(':disabled')).toBe(true);
});

test('two editors on a page keep their keys and their levels apart, and store nothing', async () => {
  const stored = vi.spyOn(Storage.prototype, 'setItem');
  onTestFinished(() => stored.mockRestore());
  const style = 'width: 900px; height: 350px';
  const [first, second] = [await mount(levelOf(['.']), { style }), await mount(levelOf(['.']), { style })];
  await userEvent.keyboard('b{Enter}');
  expect([first.rows, second.rows]).toEqual([['.'], ['.']]);
  second.editor.focus();
  await userEvent.keyboard('b{Enter}');
  expect([first.rows, second.rows]).toEqual([['.'], ['#']]);
  expect([stored.mock.calls, await indexedDB.databases()]).toEqual([[], []]);
});

test('removal frees the engine, workers and frames, and the editor can come back', async () => {
  const page = await mount(BATTLE);
  const { editor } = page;
  const idle = memoryUsage().used;
  const [terminated, requested] = [
    vi.spyOn(Worker.prototype, 'terminate'),
    vi.spyOn(window, 'requestAnimationFrame'),
  ];
  onTestFinished(() => vi.restoreAllMocks());
  editor.play();
  await page.click('A*');
  expect(memoryUsage().used).toBeGreaterThan(idle);
  const opening = editor.open([new File(['..'], 'a.txt')]);
  editor.remove();
  requested.mockClear();
  await frames(3);
  expect([
    memoryUsage().used,
    terminated.mock.calls.length,
    requested.mock.calls.length,
    await opening,
  ]).toEqual([idle, 1, 3, false]);

  await nextEvent(document.body.appendChild(editor), 'ready');
  await page.click('Brush');
  await page.drag([[0, 0]]);
  expect(page.rows[0]).toBe('#...............');
  expect(page.pixel('ground', [0, 0])).not.toEqual(page.pixel('ground', [1, 0]));
});

test('the theme and CSS variables reach the canvas', async () => {
  const page = await mount(levelOf(['#.']));
  expect(page.pixel('ground', [1, 0])[0]).toBeGreaterThan(200);
  page.editor.theme = 'dark';
  await eventually(() => page.pixel('ground', [1, 0])[0]).toBeLessThan(50);
  page.editor.style.setProperty('--gridstrike-wall', 'rebeccapurple');
  await eventually(() => page.pixel('ground', [0, 0])).toEqual([102, 51, 153, 255]);
});

test('the canvas has a pixel for each of a dense screen', async () => {
  vi.stubGlobal('devicePixelRatio', 2);
  onTestFinished(() => vi.unstubAllGlobals());
  const page = await mount(levelOf(['#.']));
  expect(page.root.querySelector('canvas').width).toBe(2 * page.map.clientWidth);
  expect(page.pixel('ground', [0.4, 0])).toEqual(page.pixel('ground', [0, 0]));
  expect(page.pixel('ground', [0.6, 0])).not.toEqual(page.pixel('ground', [0, 0]));
});

describe.each([
  ['light', 1100],
  ['dark', 375],
])('in the %s theme, %i pixels wide', (theme, width) => {
  test('no panel has an axe violation or an inline style', async () => {
    const page = await mount(BATTLE, { theme, style: `width: ${width}px; height: 760px` });
    const check = async () => {
      const { violations, passes } = await axe.run(page.editor);
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual(
        [],
      );
      expect(passes.map(({ id }) => id)).toContain('button-name');
      expect(page.root.querySelector('[style], style')).toBeNull();
    };
    await page.drag([[5, 5]]);
    await page.click('Brush');
    page.editor.notify('It went wrong.', 'error');
    page.editor.show({ overlay: 'damage' });
    for (const panel of ['Objects', 'Analysis', 'A*', 'Level', 'Keyboard shortcuts']) {
      await page.click(panel);
      await check();
    }
  });
});
