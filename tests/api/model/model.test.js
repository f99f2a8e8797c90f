// For the long mode, see long-run.js.
import { init } from 'gridstrike';
import { expect, test } from 'vitest';
import { play } from './play.js';
import { Watcher } from './watcher.js';

const CALLS = 160_000;
const FIRST_SEED = Number(process.env.MODEL_SEED ?? 0);
const TAKE_NO_ARGUMENTS = /dispose|toCosts|clone|getLinks|cancel|hash|getUserData|new TargetIndex|fromRows/;

test('random programs, with bad calls among the good, agree with the references', async () => {
  await init();
  const watcher = new Watcher();
  const failures = [];
  let seed = FIRST_SEED;
  while (watcher.total('calls') < CALLS && failures.length < 10) {
    const failure = play(watcher, seed++);
    if (failure) failures.push(failure);
  }
  expect(failures).toEqual([]);

  const untried = [...watcher.tally].filter(
    ([name, { calls, spoilt }]) => calls === 0 || (spoilt === 0 && !TAKE_NO_ARGUMENTS.test(name)),
  );
  expect(untried).toEqual([]);
});
