import { afterEach, expect, test } from 'vitest';
import { driverIn, eventually, visit } from './driver.js';

// Never called. It shows Vite the dependency before the run, since finding one later reloads the page.
export const announcePhaser = () => import('phaser');

afterEach(() => localStorage.clear());

async function openExample(name) {
  const window = await visit(`/web/examples/${name}/index.html`);
  const find = (selector) => window.document.querySelector(selector);
  /** Presses on a tile of 32 pixels. */
  const press = (type, x, y) => {
    const { left, top } = find('canvas').getBoundingClientRect();
    const at = {
      clientX: left + 32 * x + 16,
      clientY: top + 32 * y + 16,
      buttons: 1,
      bubbles: true,
      view: window,
    };
    find('canvas').dispatchEvent(new window.PointerEvent(type, at));
  };
  return { window, find, press, status: () => find('output').value };
}

test('the tile editor re-routes round what is painted on its own canvas', async () => {
  const { find, press, status } = await openExample('tile-editor');
  await eventually(status).toBe('The path costs 22.0. Tower: idle.');
  const blank = find('canvas').toDataURL();
  for (let y = 4; y < 15; y++) press('pointerdown', 12, y);
  expect(status()).toMatch(/costs 2[5-9]\.\d\. Tower: attack/);
  expect(find('canvas').toDataURL() === blank).toBe(false);
  for (let y = 0; y < 4; y++) press('pointerdown', 12, y);
  expect(status()).toBe('There is no path.');
});

test('the level editor feeds the element edits, and owns the storage', async () => {
  const first = await openExample('level-editor');
  const page = await driverIn(first.window);
  await eventually(() => first.find('fieldset').disabled).toBe(false);
  first.find('#border').click();
  first.find('#tower').click();
  expect(first.status()).toBe('Saved: Add a tower');
  await page.click('Brush');
  await page.drag([[5, 5]]);
  expect([first.status(), Object.keys(localStorage)]).toEqual(['Saved: Paint', ['example-studio:outpost']]);

  const second = await driverIn((await openExample('level-editor')).window);
  await eventually(() => second.rows[5]).toBe('#....#.................#');
  expect(second.editor.level.entities.map(({ type }) => type)).toEqual(['spawn', 'goal', 'tower']);
});

test('the Phaser game walks its hero round a wall of the Tiled map, and its towers stop creeps', async () => {
  const { press, status } = await openExample('phaser');
  await eventually(status).toMatch(/^Hero at 3, 12/);
  press('mousedown', 10, 2);
  await eventually(status).toMatch(/^Hero at 10, 2\. Stopped [1-9]/);
});
