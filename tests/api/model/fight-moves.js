import assert from 'node:assert/strict';
import { select } from '../../reference/targeting.js';
import { assertSameFog } from '../../support/fight-checks.js';
import { forwardFor, someShape } from './combat-moves.js';
import { someId, somePlace } from './world-moves.js';

function setBoth({ world, model }, id, changes) {
  assert.equal(world.set(id, changes), model.set(id, changes));
}

export const fightMoves = {
  rearm: (s, pair) =>
    setBoth(pair, someId(s, pair), { weapon: s.maybe(null) === null ? null : pair.fighters.weapon() }),
  traits(s, pair) {
    const traits = Object.entries(pair.fighters.traits()).map(([name, value]) => [
      name,
      value ?? s.maybe(null),
    ]);
    setBoth(pair, someId(s, pair), Object.fromEntries(traits));
  },
  rebuild(s, pair) {
    const footprint = pair.fighters.footprint() ?? null;
    setBoth(pair, someId(s, pair), { footprint, ...(footprint && { speed: 0, flying: false }) });
  },
  prefer(s, pair) {
    const target = s.random() < 0.8 ? someId(s, pair) : null;
    const ids = s.several(6, () => someId(s, pair)).filter((id) => id !== target);
    pair.world.setTarget(ids, target);
    pair.model.setTarget(ids, target);
  },
  heal(s, pair) {
    const [id, amount] = [someId(s, pair), s.random.pick([0, 1.5, 100])];
    assert.equal(pair.world.heal(id, amount), pair.model.heal(id, amount));
  },
  select(s, pair) {
    const shape = someShape(s);
    const attacker = {
      ...somePlace(pair),
      forward: forwardFor(s, shape),
      team: s.maybe(0, 1),
      teams: s.maybe(undefined, 5),
      exclude: s.maybe(someId(s, pair)),
    };
    const options = {
      targets: s.maybe('ground', 'flying'),
      lineOfSight: s.maybe(true),
      sort: s.maybe('nearest', 'weakest', 'strongest', 'first', 'last'),
      limit: s.maybe(1, 2, Infinity),
    };
    const { attack, warn } = s.result('hits', (out) => pair.world.select(shape, attacker, options, out));
    // Walkers have a way left, and stand where rounding decides.
    if (pair.walks) assert.ok([...attack, ...warn].every((id) => pair.model.units.has(id)));
    else
      assert.deepEqual(
        { attack: [...attack], warn: [...warn] },
        select(pair.model, shape, attacker, options),
      );
  },
  fog(s, { world, model }) {
    const team = s.random.pick([0, 1, 2, 31]);
    const out = s.maybe(new Uint8Array(model.map.costs.length).fill(7));
    assertSameFog(world, model, team, world.visibility(team, out));
  },
  userData(s, pair) {
    assert.deepEqual(pair.world.getUserData(), pair.userData);
    pair.userData = Uint8Array.from(s.several(9, () => s.random.int(256)));
    pair.world.setUserData(pair.userData.length === 0 && s.maybe(true) ? null : pair.userData);
  },
};
