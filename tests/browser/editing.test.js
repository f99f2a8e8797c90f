import { circle, rect, sector } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { at, frames, levelOf, mount } from './driver.js';

const BLANK = ['......', '......', '......', '......'];
const field = (...entities) => ({ width: 24, height: 16, entities });

describe('painting', () => {
  test('the brush leaves no gap however fast it moves, and the right button erases', async () => {
    const page = await mount(levelOf(BLANK));
    await page.click('Brush');
    await page.drag([
      [0, 0],
      [9, 0],
      [9, 3],
      [3, 3],
    ]);
    expect(page.rows).toEqual(['######', '......', '......', '...###']);
    await page.drag(
      [
        [1, 0],
        [2, 0],
      ],
      { button: 2 },
    );
    expect(page.rows[0]).toBe('#..###');
    expect(page.events.map(({ detail }) => detail.label)).toEqual(['Paint', 'Paint']);
  });

  test('a line joins edge to edge, and a fill stops at it', async () => {
    const page = await mount(levelOf(BLANK));
    await page.click('Line');
    await page.drag([
      [0, 0],
      [5, 1],
      [3, 3],
    ]);
    expect(page.rows).toEqual(['#.....', '##....', '.##...', '..##..']);
    await page.click('Fill');
    await page.click('Mud');
    await page.enter('Cost', 7);
    await page.drag([[5, 0]]);
    expect(page.rows).toEqual(['#77777', '##7777', '.##777', '..##77']);
  });

  test('a rectangle is cut to the map', async () => {
    const page = await mount(levelOf(BLANK));
    await page.click('Rectangle');
    await page.drag([
      [4, 1],
      [-2, 2],
    ]);
    expect(page.rows).toEqual(['......', '#####.', '#####.', '......']);
  });

  test('a real mouse paints', async () => {
    const page = await mount(levelOf(BLANK));
    await userEvent.click(page.control('Brush'));
    await userEvent.click(page.map, { position: page.place([2, 1]) });
    expect(page.rows[1]).toBe('..#...');
  });

  test('redrawing only what was painted gives the picture that a whole redraw does', async () => {
    const page = await mount(field());
    await page.click('Brush');
    const blank = page.picture('ground');
    await page.drag([
      [3, 3],
      [9, 7],
    ]);
    await page.drag(
      [
        [5, 4],
        [5, 6],
      ],
      { button: 2 },
    );
    const patched = page.picture('ground');
    await page.click('Fit the map');
    expect(patched).not.toBe(blank);
    expect(page.picture('ground') === patched).toBe(true);
  });
});

describe('objects', () => {
  test('each kind is placed, and there is only one hero', async () => {
    const page = await mount(field());
    for (const [x, tool] of [
      'Tower',
      'Lighthouse',
      'Electric wall',
      'Spawn',
      'Goal',
      'Hero',
      'Hero',
    ].entries()) {
      await page.click(tool);
      await page.drag([[2 * x, 5]]);
    }
    expect(page.editor.level.entities.map(({ type, x, shape }) => [type, x, shape?.kind])).toEqual([
      ['tower', 0.5, 'circle'],
      ['lighthouse', 2.5, 'sector'],
      ['electric-wall', 4.5, 'rect'],
      ['spawn', 6.5, undefined],
      ['goal', 8.5, undefined],
      ['hero', 12.5, undefined],
    ]);
  });

  test('handles size, open and turn a sector', async () => {
    const page = await mount(
      field(at('lighthouse', 8, 8, { shape: sector({ radius: 4, warnRadius: 5, degrees: 180 }) })),
    );
    await page.drag([
      [8, 8],
      [10, 7],
    ]);
    await page.drag([
      [14, 7],
      [16, 7],
    ]);
    await page.drag([
      [10, 13],
      [13, 10],
    ]);
    await page.drag([
      [13.3, 7],
      [10, 2],
    ]);
    expect(page.editor.level.entities[0]).toMatchObject({
      x: 10.5,
      y: 7.5,
      forward: { x: 0, y: -1 },
      shape: { radius: 6, warnRadius: 7, degrees: 90 },
    });
  });

  test('a handle widens a rect', async () => {
    const page = await mount(field(at('electric-wall', 8, 8, { shape: rect({ length: 4, halfWidth: 2 }) })));
    await page.drag([[8, 8]]);
    await page.drag([
      [10, 10],
      [10, 13],
    ]);
    expect(page.editor.level.entities[0].shape.halfWidth).toBe(5);
  });

  test('the inspector takes exact values, and brings wrong ones into range', async () => {
    const page = await mount(field(at('tower', 8, 8, { shape: circle({ radius: 3 }) })));
    await page.drag([[8, 8]]);
    await page.enter('Radius', 4.125);
    await page.enter('Warning', 1);
    await page.enter('X', 999);
    await page.enter('Y', '');
    await page.enter('Damage', 12);
    const [{ x, y, shape, properties }] = page.editor.level.entities;
    expect([Math.floor(x), y, shape.radius, shape.warnRadius, properties.damage]).toEqual([
      23, 8.5, 4.125, 4.125, 12,
    ]);
    expect(page.control('Y').value).toBe('8.5');
  });
});

test('every kind of edit is undone and redone', async () => {
  const page = await mount(levelOf(BLANK, [at('tower', 1, 1, { shape: circle({ radius: 2 }) })]));
  const resize = async (button, width) => {
    await page.click('Level');
    await page.enter('Width', width);
    await page.click(button);
  };
  const edits = [
    () =>
      page.drag([
        [1, 1],
        [2, 2],
      ]),
    () => page.enter('Cooldown s', 3),
    () => page.click('Delete'),
    () =>
      page.click('Brush').then(() =>
        page.drag([
          [0, 0],
          [5, 0],
        ]),
      ),
    () => resize('Resize', 3),
    () => page.drag([[1, 2]]),
    () => page.enter('Name', 'Keep'),
    () => page.editor.edit((level) => void level.costs.fill(2, 1, 5)),
    () => resize('New level', 9),
    () => page.editor.open([new File(['#.#\n...\n'], 'a.txt')]),
  ];
  const states = [page.editor.level];
  for (const edit of edits) {
    await edit();
    expect(page.editor.level).not.toEqual(states.at(-1));
    states.push(page.editor.level);
  }
  expect([...states[5].costs.slice(0, 4)]).toEqual([-1, -1, -1, 1]);
  for (const state of states.toReversed().slice(1)) {
    page.editor.undo();
    expect(page.editor.level).toEqual(state);
  }
  for (const state of states.slice(1)) {
    page.editor.redo();
    expect(page.editor.level).toEqual(state);
  }
});

test('a size past the limit is refused, and the level stays', async () => {
  const page = await mount(levelOf(BLANK));
  await page.click('Level');
  await page.enter('Width', 8000);
  await page.enter('Height', 8000);
  await page.click('Resize');
  expect(page.text('[role=alert]')).toMatch(/at most 16777216/);
  expect(page.rows).toEqual(BLANK);
});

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
    await userEvent.type(page.control('Name'), 'bt {Backspace}{Enter}');
    expect(page.editor.level.entities[0].name).toBe('bt');
    expect(page.control('Select').ariaPressed).toBe('true');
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
