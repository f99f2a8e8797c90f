// The model test's long mode, on the built package: node tests/api/model/long-run.js [calls] [first seed] [seconds]
import { init } from 'gridstrike';
import { play } from './play.js';
import { Watcher } from './watcher.js';

const [calls = 10_000_000, firstSeed = 0, seconds = Infinity] = process.argv.slice(2).map(Number);

await init();
// Most of the cost of a refusal is its stack trace. MODEL_SEED plays a seed again in model.test.js, with traces.
Error.stackTraceLimit = 0;
const watcher = new Watcher();
let [seed, failures] = [firstSeed, 0];
while (watcher.total('calls') < calls && performance.now() < 1000 * seconds) {
  const failure = play(watcher, seed++);
  if (!failure) continue;
  console.error(failure);
  failures++;
  process.exitCode = 1;
}
console.log([...watcher.tally].map(([name, counts]) => `${name} ${counts.calls}`).join(', '));
const { user, system } = process.cpuUsage();
const rate = Math.round((1e6 * watcher.total('calls')) / (user + system));
console.log(
  `Seeds ${firstSeed} to ${seed - 1}: ${watcher.total('calls')} calls, ${watcher.total('spoilt')} spoilt, ` +
    `${failures} failed seeds, ${rate} calls a CPU second.`,
);
