// Runs every *.bench.js here, or those whose names contain an argument. A wrong answer fails the run.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { init } from 'gridstrike';
import { printTargets } from './report.js';

const wanted = process.argv.slice(2);
const suites = readdirSync(import.meta.dirname).filter(
  (file) => file.endsWith('.bench.js') && (wanted.length === 0 || wanted.some((name) => file.includes(name))),
);
if (suites.length === 0) throw new Error(`No benchmark is named like ${wanted.join(' or ')}.`);

console.log(`Node ${process.version}, ${cpus()[0]?.model}, ${cpus().length} cores`);
await init();
for (const suite of suites) await (await import(`./${suite}`)).default();
printTargets();
