import { circle, rect, sector } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { at, levelOf, mount, real } from './driver.js';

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
    await real.click(page.control('Brush'));
    await real.click(page.map, page.place([2, 1]));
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

  test('a weapon tracks a number of targets, or with an empty field all of them', async () => {
    const page = await mount(field(at('tower', 8, 8, { shape: circle({ radius: 3 }) })));
    await page.drag([[8, 8]]);
    const state = () => [
      page.control('Tracks up to').value,
      page.editor.level.entities[0].properties.maxTracked,
    ];
    expect(state()).toEqual(['64', undefined]);
    await page.enter('Tracks up to', '');
    expect(state()).toEqual(['', 'all']);
    await page.enter('Tracks up to', 0);
    expect(state()).toEqual(['1', 1]);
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
    () => resize('Resize', 3).then(() => page.click('Resize anyway')),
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

test('making a level smaller first says what will go', async () => {
  const page = await mount(levelOf(['...#', '..3#'], [at('goal', 3, 0, { name: 'Exit' })]), {
    style: 'width: 375px; height: 600px',
  });
  await page.click('Level');
  await page.enter('Width', 2);
  await page.click('Resize');
  expect(page.text('.question')).toBe('This cuts off 4 cells (3 painted), and leaves Exit off the map.');
  await real.click(page.control('Keep the size'));
  expect([page.text('.question'), page.events]).toEqual(['', []]);
  await page.click('Resize');
  await page.click('Resize anyway');
  expect([page.text('.question'), page.rows]).toEqual(['', ['..', '..']]);
});

test('spawns follow a goal that is renamed, which cannot take the name of another', async () => {
  const spawn = at('spawn', 1, 1, { properties: { goal: 'East' } });
  const page = await mount(
    field(spawn, at('goal', 9, 1, { name: 'East' }), at('goal', 3, 1, { name: 'West' })),
  );
  await page.drag([[9, 1]]);
  await page.enter('Name', 'West');
  expect([page.control('Name').value, page.editor.level.entities[0].properties.goal]).toEqual([
    'West 2',
    'West 2',
  ]);
  page.editor.undo();
  expect(page.editor.level.entities[0].properties.goal).toBe('East');
});

test('a double click places one tower, whose values are shown, shots and splash among them', async () => {
  const page = await mount(field());
  await page.click('Level');
  await page.click('Tower');
  await real.click(page.map, page.place([4, 4]), 2);
  await page.enter('Shot speed', 8);
  await page.enter('Splash radius', 1.5);
  expect(page.editor.level.entities).toMatchObject([
    { properties: { projectileSpeed: 8, splashRadius: 1.5 } },
  ]);
  expect(page.editor.level.entities).toHaveLength(1);
});

test.each([1000, 375])('at %i pixels no control lies over the map, which no tool moves', async (width) => {
  const page = await mount(field(), { style: `width: ${width}px; height: 560px` });
  const box = page.map.getBoundingClientRect();
  await page.click('Brush');
  await page.click('Road');
  expect(page.map.getBoundingClientRect().toJSON()).toEqual(box.toJSON());
  const covered = [];
  for (let y = box.top + 1; y < box.bottom; y += 12)
    for (let x = box.left + 1; x < box.right; x += 12)
      if (!page.map.contains(page.root.elementFromPoint(x, y))) covered.push([x, y]);
  expect(covered).toEqual([]);
  await real.click(page.map, page.place([12, 0]));
  expect(page.editor.level.costs[12]).toBe(0.5);
});
