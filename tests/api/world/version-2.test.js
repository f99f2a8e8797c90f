// A snapshot of version 2 with the orders that version 1 lacks, beside what the release that saved it reported.
import { World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { asIfRouted, fixturesOf } from './fixtures.js';
import { distance, ofType, openWorld, own, run, sealed } from './support.js';

const { read, REPORTED } = fixturesOf(2);
const wordsOf = (bytes) => new Uint32Array(Uint8Array.from(bytes).buffer);
const SAVED = wordsOf(read('orders.bin'));

/** Where the mark of the WORK section stands, after the header and six other sections. */
function placeOfMark(words) {
  let at = 5;
  for (let section = 0; section < 6; section++) at += 2 + words[at + 1];
  return at + 2;
}

test('it goes on bit for bit, unless this release bears another mark', ({ skip }) => {
  const today = wordsOf(openWorld(1, 1).snapshot());
  if (today[placeOfMark(today)] !== SAVED[placeOfMark(SAVED)]) skip('This release plans its routes again.');
  const world = own(World.restore(read('orders.bin')));
  run(world, 300);
  expect(world.hash(), 'Movement has changed, so raise kWorkingMark.').toBe(REPORTED.hashAfter300Ticks);
});

describe.each([
  ['as saved', read('orders.bin')],
  ['with the mark of another release', sealed(SAVED.with(placeOfMark(SAVED), 0xffff))],
])('%s', (_, bytes) => {
  const { ids } = REPORTED;

  test('it opens whole', () => {
    const world = own(World.restore(bytes));
    const { grid } = world;
    expect([world.tick, world.tickRate, grid.width, grid.height]).toEqual([REPORTED.tick, 24, 40, 48]);
    expect([grid.getCost(27, 9), grid.isOpaque(20, 0), grid.isOpaque(20, 1), grid.isOpaque(3, 46)]).toEqual([
      2.5,
      true,
      false,
      true,
    ]);
    expect(grid.getLinks()).toMatchObject([{ from: { x: 0, y: 47 }, to: { x: 39, y: 47 }, cost: 80 }]);
    expect(Object.values(ids).map((id) => asIfRouted(world.get(id)))).toMatchObject(
      REPORTED.units.map(asIfRouted),
    );
  });

  test('every order is seen through', () => {
    const world = own(World.restore(bytes));
    const events = run(world, 30 * world.tickRate);
    const count = (label, type) => ofType(events, type).filter(({ unit }) => unit === ids[label]).length;
    const ends = [
      ['heavy', 37.5, 1.5],
      ...[0, 1, 2, 3, 4].map((i) => [`crowd ${i}`, 35.5, 8.5, 2]),
      ['left', 30.5, 13.5],
      ['right', 30.5, 15.5],
      ['within', 25.5, 18.5, 0.2],
      ['partial', 33.5, 22.5, 0.2],
      ['queued', 20.5, 27.5],
      ['guard', 30.5, 33.5],
      ['chaser', 2.5, 43.5],
    ];
    for (const [label, x, y, within = 0.01] of ends)
      expect(distance(world.get(ids[label]), { x, y }), label).toBeLessThan(within);
    expect([count('heavy', 'arrive'), count('queued', 'arrive')]).toEqual([1, 3]);
    expect([count('guard', 'attack'), count('chaser', 'attack')]).toEqual([
      REPORTED.units.find(({ id }) => id === ids["guard's foe"]).health,
      3,
    ]);
    expect([count("guard's foe", 'death'), count("chaser's foe", 'death')]).toEqual([1, 1]);
    expect(ofType(events, 'blocked')).toEqual([]);
  });
});
