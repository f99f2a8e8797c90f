import { circle, coverage, exposure, Grid, init, rect, safestPaths, sector, zoneOf } from 'gridstrike';
import { beforeAll, describe, expect, it } from 'vitest';
import { underThreat } from '../../reference/analysis.js';
import { sameCell } from '../../reference/map.js';
import { bestPath } from '../../reference/paths.js';
import { centreOf, isSegmentClear } from '../../reference/sight.js';
import { expectError } from '../../support/errors.js';
import { DIAGONALS, gridOf, TwinGrids } from '../../support/random-grids.js';
import { seededRandom } from '../../support/random.js';

beforeAll(() => init());

const at = (x, y) => ({ x, y });
const tower = (x, y, radius, weapon) => ({
  x,
  y,
  weapon: { shape: circle({ radius }), damage: 4, cooldown: 2, ...weapon },
});

function randomScene(seed) {
  const random = seededRandom(seed);
  const twins = new TwinGrids(random, { maxSide: 14, palette: 'terrain', links: random.pick([0, 3]) });
  twins.setSomeOpaque();
  const size = () => random.int(24) / 4;
  const shapes = [
    () => circle({ radius: 1 + size(), warnRadius: 9, minRadius: random.int(2) }),
    () => sector({ radius: size(), degrees: random.int(361) }),
    () => rect({ length: size(), halfWidth: size() }),
  ];
  const attackers = twins.cells(5).map(({ x, y }) => {
    const lineOfSight = random() < 0.5;
    const offset = () => (lineOfSight ? random.pick([0.25, 0.5, 0.875]) : size() - 3);
    return {
      x: x + offset(),
      y: y + offset(),
      forward: at(random.int(5) - 2, random.pick([-2, -1, 1])),
      team: random.pick([undefined, 0, 1]),
      weapon: {
        shape: random.pick(shapes)(),
        damage: random.int(9),
        cooldown: random.pick([0.5, 1, 2]),
        lineOfSight,
      },
    };
  });
  return { random, twins, attackers };
}

describe('coverage', () => {
  it('counts attackers and their damage a second, and stops at walls only with lineOfSight', () => {
    const result = coverage(gridOf('..#..'), [
      tower(0.5, 0.5, 3, { lineOfSight: true }),
      tower(4.5, 0.5, 3),
      at(1, 0),
    ]);
    expect([...result.attackers]).toEqual([1, 2, 2, 1, 1]);
    expect([...result.damage]).toEqual([2, 4, 4, 2, 2]);
  });

  it('agrees with asking about every attacker and cell', () => {
    for (let seed = 0; seed < 200; seed++) {
      const { random, twins, attackers } = randomScene(seed);
      const options = { team: random.pick([undefined, 1]), radius: random.pick([0, 0.3, 1.5]) };
      const hostile = attackers.filter(({ team }) => options.team === undefined || team !== options.team);
      const reaching = twins.map.cells().map((cell) =>
        hostile.filter(({ weapon, ...pose }) => {
          const ends = [at(Math.floor(pose.x), Math.floor(pose.y)), cell];
          const inRange =
            zoneOf(weapon.shape, pose, { ...centreOf(cell), radius: options.radius }) === 'attack';
          return (
            inRange &&
            (!weapon.lineOfSight || isSegmentClear(twins.map, at(pose.x, pose.y), centreOf(cell), ends))
          );
        }),
      );
      const result = coverage(twins.grid, attackers, options);
      expect([...result.attackers], `seed ${seed}`).toEqual(reaching.map(({ length }) => length));
      expect([...result.damage]).toEqual(
        reaching.map((all) => all.reduce((sum, { weapon }) => sum + weapon.damage / weapon.cooldown, 0)),
      );
      twins.grid.dispose();
    }
  });

  it('follows the rules of a weapon for whom it attacks, and how often', () => {
    const damageTo = (weapon, options) =>
      coverage(gridOf('.'), [{ ...tower(0, 0, 1, weapon), team: 1 }], options).damage[0];
    expect([damageTo({ targets: 'flying' }), damageTo({ targets: 'flying' }, { flying: true })]).toEqual([
      0, 2,
    ]);
    expect([damageTo({ targets: 'ground' }), damageTo({ targets: 'ground' }, { flying: true })]).toEqual([
      2, 0,
    ]);
    expect([{ team: 1 }, { team: 2 }, {}].map((options) => damageTo({ teams: 2 }, options))).toEqual([
      2, 0, 0,
    ]);
    expect([damageTo({ cooldown: 0 }), damageTo({ cooldown: 0 }, { tickRate: 10 })]).toEqual([120, 40]);
  });

  it('lets a weapon that turns reach all round: in full if it follows its target, and in part if it sweeps', () => {
    const behind = (shape, turning) =>
      coverage(new Grid(9, 1), [tower(4.5, 0.5, 0, { shape, ...turning })]).damage;
    const beam = sector({ radius: 3, degrees: 90 });
    expect([...behind(beam, {})]).toEqual([0, 0, 0, 0, 2, 2, 2, 2, 0]);
    expect([...behind(beam, { turnRate: 10 })]).toEqual([0, 2, 2, 2, 2, 2, 2, 2, 0]);
    expect([...behind(beam, { sweep: -10 })]).toEqual([0, 0.5, 0.5, 0.5, 2, 0.5, 0.5, 0.5, 0]);
    // At a distance of 2, a half width of 1 spans 60°.
    expect(behind(rect({ length: 3, halfWidth: 1 }), { sweep: 10 })[2]).toBeCloseTo(2 / 6, 1);
  });

  it('takes the largest ranges and positions', () => {
    const wall = {
      x: -1e7,
      y: 0,
      forward: at(1, 0),
      weapon: { shape: rect({ length: 1e7, halfWidth: 1e7 }) },
    };
    expect([...coverage(gridOf('..'), [wall, tower(1e7, 1e7, 1e7)], { radius: 1e7 }).attackers]).toEqual([
      2, 2,
    ]);
  });

  it('refills a result, and leaves it alone when an attacker is refused', () => {
    const grid = gridOf('...');
    const out = coverage(grid, [tower(0.5, 0.5, 9)]);
    expect(coverage(grid, [tower(0.5, 0.5, 1)], {}, out)).toBe(out);
    const refused = (attacker, code, message) =>
      expectError(() => coverage(grid, [attacker], {}, out), code, message);
    refused(tower(-1, 0, 1, { lineOfSight: true }), 'out-of-bounds', /attackers\[0\].x is -1/);
    refused(tower(0, 0, 1, { damage: NaN }), 'invalid-argument', /attackers\[0\].weapon.damage is NaN/);
    refused(
      { x: 0, y: 0, shape: circle({ radius: 1 }) },
      'invalid-argument',
      /attackers\[0\].weapon is undefined/,
    );
    expect([...out.attackers]).toEqual([1, 1, 0]);
  });
});

describe('exposure', () => {
  it('gives length, time, time under fire and damage', () => {
    const grid = new Grid(11, 1);
    const path = grid.findPath(at(0, 0), at(10, 0));
    const expected = { length: 10, seconds: 5, secondsUnderFire: 1.5, damage: 3 };
    expect(exposure(grid, path, coverage(grid, [tower(5.5, 0.5, 1)]), { speed: 2 })).toEqual(expected);
  });

  it('agrees with sampling the walk, across links and at any angle', () => {
    const SAMPLES = 400;
    for (let seed = 0; seed < 150; seed++) {
      const { random, twins, attackers } = randomScene(seed);
      const threat = coverage(twins.grid, attackers);
      const options = { diagonals: random.pick(DIAGONALS), anyAngle: random() < 0.5 };
      const path = twins.grid.findPath(twins.likelyOpenCell(), twins.likelyOpenCell(), options);
      const sampled = { length: 0, seconds: 0, secondsUnderFire: 0, damage: 0 };
      const stay = (cell, seconds) => {
        sampled.seconds += seconds;
        sampled.secondsUnderFire += seconds * Math.sign(threat.attackers[cell]);
        sampled.damage += seconds * threat.damage[cell];
      };
      path.points.slice(1).forEach((to, leg) => {
        const from = path.points[leg];
        const step = Math.hypot(to.x - from.x, to.y - from.y);
        if (path.links.includes(leg)) {
          const link = twins.map.links.find((each) => sameCell(each.from, from) && sameCell(each.to, to));
          return stay(twins.map.indexOf(from), link.cost);
        }
        const count = 2 * Math.round(step * SAMPLES);
        for (let sample = 0.5; sample < count; sample++) {
          const along = (axis) => Math.floor(from[axis] + 0.5 + ((to[axis] - from[axis]) * sample) / count);
          const cell = twins.map.indexOf(at(along('x'), along('y')));
          sampled.length += step / count;
          stay(cell, (step / count) * twins.map.costs[cell]);
        }
      });
      const actual = exposure(twins.grid, path, threat);
      for (const [name, value] of Object.entries(sampled))
        expect(actual[name], `${name}, seed ${seed}`).toBeCloseTo(value, 1);
      twins.grid.dispose();
    }
  });

  it('refuses a path or a coverage that does not fit', () => {
    const grid = gridOf('..');
    const threat = coverage(grid, []);
    expectError(() => exposure(grid, { xy: [0, 0, 2, 0] }, threat), 'out-of-bounds', /path.xy\[2\] is 2/);
    expectError(
      () => exposure(grid, { xy: [0, 0] }, { ...threat, damage: [NaN, 0] }),
      'invalid-argument',
      /damage\[0\] is NaN/,
    );
    expectError(() => exposure(grid, { xy: [] }, threat, { speed: 0 }), 'invalid-argument', /speed is 0/);
    expectError(() => safestPaths(gridOf('...'), [], threat), 'invalid-argument', /3 × 1/);
  });
});

describe('safestPaths', () => {
  it('goes round a tower, and leaves the grid as it was', () => {
    const grid = new Grid(9, 5);
    const threat = coverage(grid, [tower(4.5, 0.5, 2)]);
    const routes = [{ start: at(0, 0), goal: at(8, 0) }];
    expect(exposure(grid, safestPaths(grid, routes, threat)[0], threat)).toMatchObject({
      length: 14,
      damage: 0,
    });
    expect(safestPaths(grid, routes, threat, { caution: 0 })[0].cost).toBe(8);
    expect(grid.toCosts().every((cost) => cost === 1)).toBe(true);
  });

  it('is a cheapest path with threat added to cost', () => {
    for (let seed = 0; seed < 150; seed++) {
      const { random, twins, attackers } = randomScene(seed);
      const { map, grid } = twins;
      const threat = coverage(grid, attackers);
      const [start, goal] = [twins.likelyOpenCell(), twins.likelyOpenCell()];
      const [diagonals, caution] = [random.pick(DIAGONALS), random.pick([0.5, 10, 5000])];
      const [path] = safestPaths(grid, [{ start, goal }], threat, { diagonals, caution });
      const best = bestPath(underThreat(map, threat, caution), start, [goal], { diagonals });
      expect(path.status).toBe(best.status);
      if (best.status === 'found')
        expect(Math.abs(path.cost - best.cost)).toBeLessThanOrEqual(1e-4 * best.cost);
      grid.dispose();
    }
  });
});
