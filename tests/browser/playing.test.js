import { circle } from 'gridstrike';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { at, eventually, frames, levelOf, mount } from './driver.js';

const tower = (x, y, properties = {}) =>
  at('tower', x, y, { shape: circle({ radius: 2, warnRadius: 5 }), properties });
const stateOf = (page) => page.root.querySelector('.dot')?.className.replace('dot swatch-', '') ?? 'idle';
const GATE = ['....#....', '.........', '....#....', '....#....', '....#....'];
const ENDS = [
  at('spawn', 0, 1, { name: 'Gate', properties: { count: 3, interval: 0.2, speed: 2 } }),
  at('goal', 8, 1),
];

describe('playing', () => {
  test('a click sends the hero, who is warned before the attack, and each state looks different', async () => {
    const page = await mount({ width: 20, height: 12, entities: [at('hero', 1, 6), tower(12, 5)] });
    const before = page.editor.level;
    await page.ticks(1);
    await page.drag([[12, 6]]);
    const seen = new Map();
    for (let round = 0; round < 12; round++) {
      seen.set(stateOf(page), page.pixel('scene', [12, 4]).join());
      await page.ticks(10);
    }
    expect([...seen.keys()]).toEqual(['idle', 'warn', 'attack']);
    expect(new Set(seen.values()).size).toBe(3);
    expect(page.editor.level).toEqual(before);
    expect(page.events).toEqual([]);
    await page.click('Reset');
    expect(stateOf(page)).toBe('idle');
  });

  test('a wall painted in play stops the hero, and undoing it lets the hero on', async () => {
    const page = await mount(
      levelOf(
        GATE.map((row) => `${row}.....`),
        [at('hero', 0, 1), tower(12, 2)],
      ),
    );
    await page.ticks(1);
    await page.drag([[11, 1]]);
    await page.click('Brush');
    await page.drag([[4, 1]]);
    await page.ticks(200);
    expect(stateOf(page)).toBe('idle');
    page.editor.undo();
    await page.ticks(200);
    expect(stateOf(page)).toBe('attack');
  });

  test('an attacker that is dragged or deleted in play follows', async () => {
    const page = await mount({ width: 20, height: 12, entities: [at('hero', 1, 6), tower(12, 5)] });
    await page.ticks(1);
    await page.drag([
      [12, 5],
      [2, 5],
    ]);
    await page.ticks(1);
    expect(stateOf(page)).toBe('attack');
    await page.click('Delete');
    expect(page.text('.status')).toMatch(/\b1 units/);
  });

  test('a spawn sends its minions at their interval, and keeps their number up', async () => {
    const page = await mount(levelOf(GATE, ENDS));
    const counts = [];
    for (const ticks of [1, 7, 7, 600]) counts.push((await page.ticks(ticks), page.text('.status b')));
    expect(counts.slice(0, 3)).toEqual(['1', '2', '3']);
    expect(counts[3]).toMatch(/^[23]$/);
  });

  test('play moves the picture and reports the time in the engine, and pause stops it', async () => {
    const page = await mount(levelOf(GATE, ENDS));
    await page.click('Play');
    const first = page.picture('scene');
    await eventually(() => page.text('.engine')).toMatch(/^\d+\.\d\d ms/);
    await page.click('Pause');
    const paused = page.picture('scene');
    await frames(5);
    expect([paused === first, paused === page.picture('scene')]).toEqual([false, true]);
    page.editor.reset();
    await page.ticks(1);
    expect(page.text('.engine')).toBe('');
  });

  test('a level that the world refuses gives a message, and stays open to be put right', async () => {
    const page = await mount({ width: 8, height: 8, entities: [tower(2, 2, { team: 99 })] });
    await page.click('Play');
    expect(page.text('[role=alert]')).toMatch(/team is 99/);
    expect(page.editor.playing).toBe(false);
  });
});

describe('analysis', () => {
  test('reports each route, and follows edits', async () => {
    const spawn = at('spawn', 0, 1, { name: 'Gate', properties: { speed: 2, bodyRadius: 0 } });
    const gun = at('tower', 6, 0, { shape: circle({ radius: 3 }), properties: { damage: 5, cooldown: 0.5 } });
    const page = await mount({ width: 12, height: 7, entities: [spawn, at('goal', 11, 1), gun] });
    await page.click('Analysis');
    expect(page.text('.report')).toMatch(
      /^Gate route safest Length 11 1\d\S* Under fire, s 2.5 0 Expected damage 25 0$/,
    );
    await page.click('Line');
    await page.drag([
      [2, 0],
      [2, 6],
    ]);
    expect([page.text('.report'), page.text('.cut-off')]).toEqual([
      'Gate has no route to its goal.',
      'No route from Gate',
    ]);
  });

  test.each([
    ['Attackers in range', [7, 3], [0, 0], /Attackers in range 0 1/],
    ['Damage a second', [7, 3], [0, 0], /Damage a second 0 6/],
    ['Where a tower would block', [4, 1], [2, 3], /blocks a route/],
    ['Unreachable ground', [0, 6], [2, 3], /no spawn reaches/],
    ['Where a body fits', [1, 2], [4, 1], /fits/],
    ['Flow field', [2, 3], [0, 6], /Cost to the goal 0 \d/],
  ])('%s marks the right cells and has a legend', async (name, marked, plain, legend) => {
    const page = await mount(
      levelOf([...GATE, '#########', '.........'], [...ENDS, tower(7, 4, { damage: 6 })]),
    );
    const colors = () => [marked, plain].map((cell) => page.pixel('ground', cell));
    const before = colors();
    await page.click('Analysis');
    await page.click(name);
    await eventually(() => colors()[0]).not.toEqual(before[0]);
    expect(colors()[1]).toEqual(before[1]);
    expect(page.text('.legend')).toMatch(legend);
  });

  test('hovering with a tower previews the new route, and warns where there would be none', async () => {
    const page = await mount(levelOf(GATE, ENDS));
    const warning = () => page.text('.unseen').includes('Blocks a route');
    await page.click('Tower');
    await page.hover([4, 1]);
    await eventually(warning).toBe(true);
    await page.hover([2, 1]);
    await eventually(warning).toBe(false);
    expect(page.events).toEqual([]);
  });

  test('a large level is analysed too, away from the page', async () => {
    const page = await mount({ width: 700, height: 700, entities: [at('spawn', 0, 9), at('goal', 699, 9)] });
    await page.click('Analysis');
    await eventually(() => page.text('.report')).toMatch(/Length 699 699/);
  });
});

describe('the map shows', () => {
  test('a range that needs sight only as far as it sees', async () => {
    const drawn = async (lineOfSight) => {
      const gun = at('tower', 2, 3, { shape: circle({ radius: 5 }), properties: { lineOfSight } });
      const page = await mount(levelOf(GATE, [gun]));
      return [3, 6].map((x) => page.pixel('scene', [x, 3])[3] > 0);
    };
    expect([await drawn(false), await drawn(true)]).toEqual([
      [true, true],
      [true, false],
    ]);
  });

  test('the health of whoever is hurt', async () => {
    const pictureAfter = async (damage) => {
      const unit = at('unit', 4, 2, { properties: { health: 10 } });
      const page = await mount(
        levelOf(Array(5).fill('.........'), [unit, tower(3, 2, { damage, cooldown: 99 })]),
      );
      await page.ticks(5);
      return page.picture('scene');
    };
    const unhurt = await pictureAfter(0);
    expect([unhurt === (await pictureAfter(0)), unhurt === (await pictureAfter(5))]).toEqual([true, false]);
  });

  test('why an order is refused', async () => {
    const page = await mount(levelOf(['..#..'], [at('hero', 0, 0)]));
    await page.ticks(1);
    await page.drag([[4, 0]]);
    await page.ticks(5);
    expect(page.text('.message')).toBe('The hero has no route to that place.');
  });

  test("an overlay's value at the pointer", async () => {
    const page = await mount(levelOf(GATE, [...ENDS, tower(7, 4, { damage: 6 })]));
    page.editor.show({ overlay: 'damage' });
    await frames();
    const written = vi.spyOn(CanvasRenderingContext2D.prototype, 'fillText');
    onTestFinished(() => written.mockRestore());
    await page.hover([7, 3]);
    expect(written.mock.lastCall[0]).toBe('6 damage a second');
  });
});

test('with the A* panel open, Play runs the search and no battle', async () => {
  const page = await mount(levelOf(GATE, ENDS));
  await page.click('A*');
  await page.click('Reset');
  expect(page.text('.facts')).toMatch(/Closed cells 0/);
  await page.click('Play');
  await eventually(() => page.text('.facts')).toMatch(/costs 8$/);
  await page.click('Objects');
  expect([page.editor.playing, page.text('.status')]).toEqual([false, '']);
});

test('A* runs dry where the goal is walled off, and says what a weight does to h', async () => {
  const page = await mount(levelOf(GATE.with(1, GATE[0]), ENDS));
  await page.click('A*');
  await page.enter('Weight', 2);
  await page.click('Finish');
  expect(page.text('.facts')).toBe('Open cells 0 Closed cells 20 The path none: no open cell is left');
  await page.hover([0, 1]);
  page.map.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
  await eventually(() => page.text('.unseen')).toContain('h 14.00 = f 15.00 h is distance 7.00 × weight 2');
});

test('A* is watched a step at a time, with a choice of heuristic and diagonals', async () => {
  const page = await mount(levelOf(GATE, ENDS));
  const closed = () => Number(page.text('.facts').match(/Closed cells (\d+)/)[1]);
  await page.click('A*');
  await page.click('Reset');
  await page.enter('Diagonal steps', 'Never');
  await page.enter('Heuristic', 'Manhattan');
  await page.click('Close one cell');
  expect(page.text('.facts')).toMatch(/Open cells 3 Closed cells 1/);

  await page.hover([0, 1]);
  page.map.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown', bubbles: true }));
  await eventually(() => page.text('.unseen')).toContain('open: g 1.00 + h 9.00 = f 10.00');

  await page.click('Finish');
  expect(page.text('.facts')).toMatch(/costs 8$/);
  const guided = closed();
  await page.enter('Heuristic', 'None (Dijkstra)');
  expect(closed()).toBeGreaterThan(2 * guided);
  await page.drag([
    [8, 1],
    [8, 4],
  ]);
  expect(page.text('.facts')).toMatch(/costs 11$/);
  await page.enter('Heuristic', 'Manhattan');
  await page.enter('Diagonal steps', 'Always');
  expect([page.control('Heuristic').value, page.events]).toEqual(['Octile', []]);
});
