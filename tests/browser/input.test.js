import { describe, expect, onTestFinished, test } from 'vitest';
import { server, userEvent } from 'vitest/browser';
import { at, eventually, frames, levelOf, mount, nextEvent, real } from './driver.js';

const BLANK = ['......', '......', '......', '......'];
const field = (...entities) => ({ width: 24, height: 16, entities });

describe('the keyboard alone', () => {
  test('paints, cancels and undoes', async () => {
    const page = await mount(levelOf(BLANK));
    page.editor.focus();
    await userEvent.keyboard('{Alt>}{ArrowLeft}{ArrowUp}{/Alt}r{Enter}{ArrowRight}{ArrowDown}{Enter}');
    await userEvent.keyboard('l{Enter}{ArrowDown}{Escape}b2{ArrowRight}{Enter}');
    expect(page.rows).toEqual(['##....', '##....', '..4...', '......']);
    await userEvent.keyboard('{Control>}z{/Control}');
    expect(page.rows[2]).toBe('......');
  });

  test('places, selects, moves, turns and deletes', async () => {
    const page = await mount(levelOf(BLANK));
    page.editor.focus();
    await userEvent.keyboard(
      '{Alt>}{ArrowLeft}{ArrowUp}{/Alt}i{Enter}{Escape}n{Shift>}{ArrowDown}{/Shift}]]]]]]',
    );
    expect(page.editor.level.entities).toMatchObject([{ x: 0.5, y: 1.5, forward: { x: 0, y: 1 } }]);
    await userEvent.keyboard('{Delete}');
    expect(page.editor.level.entities).toEqual([]);
  });

  test('types into a field without setting off shortcuts', async () => {
    const page = await mount(field(at('goal', 1, 1)));
    await page.drag([[1, 1]]);
    await real.click(page.control('Name'));
    await userEvent.keyboard('bt {Backspace}{Enter}');
    expect(page.editor.level.entities[0].name).toBe('bt');
    expect(page.control('Select').ariaPressed).toBe('true');
  });
});

describe('keys', () => {
  const UNDO = '{Control>}z{/Control}';

  test('one undo takes back a number in its field and in the level', async () => {
    const page = await mount(field(at('spawn', 1, 1)));
    await page.drag([[1, 1]]);
    const state = () => [page.control('Interval s').value, page.editor.level.entities[0].properties.interval];
    page.control('Interval s').focus();
    page.control('Interval s').select();
    await userEvent.keyboard('7{Enter}');
    expect(state()).toEqual(['7', 7]);
    await userEvent.keyboard(UNDO);
    expect(state()).toEqual(['0.5', undefined]);
  });

  test('still work after the trash button has gone', async () => {
    const page = await mount(field(at('goal', 1, 1)));
    await page.drag([[1, 1]]);
    await real.click(page.control('Delete'));
    expect(page.editor.level.entities).toHaveLength(0);
    await userEvent.keyboard(UNDO);
    expect(page.editor.level.entities).toHaveLength(1);
  });

  test('N cancels a drag, and no object changes', async () => {
    const page = await mount(field(at('goal', 1, 1), at('spawn', 5, 5)));
    const before = page.editor.level;
    page.editor.focus();
    await userEvent.keyboard('n{Enter}{ArrowRight}');
    expect(page.editor.level.entities[0].x).toBe(2.5);
    await userEvent.keyboard('n{ArrowRight}{ArrowRight}');
    expect([page.editor.level, page.events]).toEqual([before, []]);
  });
});

test('the wheel over a number that has the focus scrolls the panel, and leaves the number', async () => {
  const page = await mount(field(at('spawn', 1, 1)), { style: 'width: 1000px; height: 480px' });
  await page.drag([[1, 1]]);
  await real.click(page.control('X'), { x: 10, y: 10 });
  await real.wheel(page.control('X'), 60);
  await eventually(() => page.root.querySelector('.panel').scrollTop).toBeGreaterThan(0);
  expect([page.control('X').value, page.events]).toEqual(['1.5', []]);
});

describe('a finger', () => {
  const PHONE = { style: 'width: 375px; height: 700px' };
  const stroke = (page, cells) =>
    real.touch(
      page.map,
      cells.map((cell) => page.place(cell)),
    );

  test('chooses tools, paints, and places and drags an object', async () => {
    const page = await mount(levelOf(BLANK), PHONE);
    await real.touch(page.control('Brush'));
    await stroke(page, [
      [0, 0],
      [0, 1],
      [0, 3],
    ]);
    await real.touch(page.control('Goal'));
    await stroke(page, [[2, 1]]);
    await real.touch(page.control('Select'));
    await stroke(page, [
      [2, 1],
      [3, 2],
      [4, 3],
    ]);
    expect(page.rows).toEqual(Array(4).fill('#.....'));
    expect(page.editor.level.entities).toMatchObject([{ type: 'goal', x: 4.5, y: 3.5 }]);
  });

  // Firefox's driver sends touches straight to the page, past what scrolls.
  test.skipIf(server.browser === 'firefox')('scrolls the page until the editor is tapped', async () => {
    const page = await mount(levelOf(BLANK), PHONE);
    const below = document.body.appendChild(
      Object.assign(document.createElement('div'), { style: 'height: 2000px' }),
    );
    onTestFinished(() => below.remove());
    const swipe = () =>
      stroke(page, [
        [2, 3],
        [2, 2],
        [2, 1],
        [2, 1],
        [2, 1],
      ]);
    const rested = nextEvent(document, 'scrollend');
    await swipe();
    await rested;
    expect(scrollY).toBeGreaterThan(30);
    scrollTo(0, 0);
    await frames();
    await stroke(page, [[2, 3]]);
    const before = page.picture('ground');
    await swipe();
    expect([scrollY, page.picture('ground') === before]).toEqual([0, false]);
  });
});

describe('the view', () => {
  const cellUnder = async (page, place) => (await page.hover(place), page.text('.cell').split(' ·')[0]);
  const turnWheel = (page, cell, deltas) => {
    const { left, top } = page.map.getBoundingClientRect();
    const { x, y } = page.place(cell);
    const event = new WheelEvent('wheel', {
      clientX: left + x,
      clientY: top + y,
      cancelable: true,
      ...deltas,
    });
    return !page.map.dispatchEvent(event);
  };

  test('takes the wheel only when focused, and zooms about the pointer', async () => {
    const page = await mount(field());
    expect(turnWheel(page, [4, 4], { deltaY: -120 })).toBe(false);
    expect(await cellUnder(page, [14, 4])).toBe('14, 4');
    page.editor.focus();
    expect(turnWheel(page, [4, 4], { deltaY: -120 })).toBe(true);
    expect([await cellUnder(page, [4, 4]), await cellUnder(page, [14, 4])]).toEqual(['4, 4', '12, 4']);
  });

  test('pans with a trackpad, and with a drag', async () => {
    const page = await mount(field());
    page.editor.focus();
    turnWheel(page, [4, 4], { deltaX: page.place([3, 0]).x - page.place([0, 0]).x });
    expect(await cellUnder(page, [4, 4])).toBe('7, 4');
    await page.drag([
      [4, 4],
      [4, 2],
    ]);
    expect(await cellUnder(page, [4, 4])).toBe('7, 6');
  });

  test('a pinch zooms, and takes back what its first finger painted', async () => {
    const page = await mount(field());
    await page.click('Brush');
    const finger = (type, pointerId, cell) => page.pointer(type, cell, { pointerId, pointerType: 'touch' });
    finger('down', 1, [8, 8]);
    finger('down', 2, [12, 8]);
    finger('move', 2, [16, 8]);
    finger('up', 1, [8, 8]);
    finger('up', 2, [16, 8]);
    await frames();
    expect([await cellUnder(page, [8, 8]), await cellUnder(page, [16, 8])]).toEqual(['8, 8', '12, 8']);
    expect(page.rows.join('')).not.toContain('#');
    expect(page.events).toEqual([]);
  });
});
