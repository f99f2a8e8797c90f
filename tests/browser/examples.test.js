import { space } from 'gridstrike';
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

test('the hex tactics page moves each unit by its own rules, and can be won', async () => {
  const { window, find, status } = await openExample('hex-tactics');
  const { cellCenter } = space({ topology: 'hex-odd-r', cellSize: 56 });
  const point = (type, x, y) => {
    const { left, top } = find('canvas').getBoundingClientRect();
    const centre = cellCenter({ x, y });
    find('canvas').dispatchEvent(
      new window.PointerEvent(type, { clientX: left + centre.x, clientY: top + centre.y }),
    );
    return status();
  };
  const click = (x, y) => point('pointerdown', x, y);
  await eventually(status).toBe('Turn 1. The scout is at 1, 3. Guards: 3, in sight: 1.');
  expect(point('pointermove', 2, 2)).toMatch(/That move costs 1\.5 of 4/);

  expect(click(0, 4)).toMatch(/knight is at 0, 4/);
  expect(click(1, 6), 'a forest').toMatch(/at 0, 4/);
  expect(click(7, 4), 'past a guard').toMatch(/at 0, 4/);
  expect(click(5, 4)).toMatch(/at 5, 4. Guards: 3/);
  expect(click(5, 3)).toMatch(/Guards: 2/);
  expect(click(6, 4), 'a second move').toMatch(/at 5, 4/);

  find('button').click();
  expect(click(12, 4)).toMatch(/at 12, 4/);
  expect(click(11, 3), 'through a wall').toMatch(/Guards: 2/);
  find('button').click();
  click(12, 3);
  expect(click(11, 3)).toMatch(/Guards: 1/);
  find('button').click();
  click(12, 6);
  expect(click(12, 7)).toBe('You won in turn 4.');
});

test('the skirmish selects by a box, queues moves in formation, and lifts the fog', async () => {
  const { window, find, status } = await openExample('skirmish');
  const point = (type, x, y, rest) => {
    const { left, top, width } = find('canvas').getBoundingClientRect();
    const at = { clientX: left + (x * width) / 32, clientY: top + (y * width) / 32 };
    find('canvas').dispatchEvent(
      new window.PointerEvent(`pointer${type}`, { ...at, isPrimary: true, bubbles: true, ...rest }),
    );
  };
  const click = (...args) => ['down', 'up'].forEach((type) => point(type, ...args));
  const isDark = (x, y) => {
    const scale = find('canvas').width / 32;
    return (
      find('canvas')
        .getContext('2d')
        .getImageData(x * scale, y * scale, 1, 1).data[1] < 60
    );
  };
  await eventually(status).toBe('Your keep: 800. Selected: 0, on the move: 0.');

  point('down', 8.5, 22.5);
  point('move', 13, 24.5);
  point('up', 13, 24.5);
  await eventually(status).toMatch(/Selected: 3, on the move: 0/);
  expect(isDark(28.5, 28.5)).toBe(true);
  find('#formation').click();
  click(18, 22, { pointerType: 'touch' });
  click(26, 27, { shiftKey: true });
  await eventually(status).toMatch(/Selected: 3, on the move: 3/);
  find('#fast').click();
  await eventually(() => isDark(28.5, 28.5)).toBe(false);

  find('[value=boat]').click();
  await eventually(status).toMatch(/Selected: 2/);
  find('#restart').click();
  await eventually(() => [status(), isDark(28.5, 28.5)]).toEqual([
    expect.stringMatching(/Selected: 0/),
    true,
  ]);
});
