import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../../toolchain/system.js';
import { entries } from '../../toolchain/entries.js';
import { filesOf, weigh } from '../support/weight.js';
import { median } from './measure.js';
import { formatTime, printTable, target } from './report.js';

const dist = join(root, 'dist');
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

function sizeRow(what, files) {
  const { raw, gzip, brotli } = weigh(dist, files);
  return { what, raw: kilobytes(raw), gzip: kilobytes(gzip), brotli: kilobytes(brotli) };
}

function reportSizes() {
  const core = filesOf(dist, 'index.js');
  const paths = filesOf(dist, 'paths.js');
  const others = entries.map(({ name }) => name).filter((name) => !['index', 'paths', 'slim'].includes(name));
  const beyondCore = (name) => filesOf(dist, `${name}.js`).filter((file) => !core.includes(file));
  printTable('Download', [
    sizeRow('gridstrike, with its wasm', core),
    sizeRow('gridstrike/paths, with its wasm', paths),
    sizeRow('gridstrike/slim', filesOf(dist, 'slim.js')),
    sizeRow('gridstrike.wasm', ['assets/gridstrike.wasm']),
    ...others.map((name) => sizeRow(`gridstrike/${name}, beyond the core`, beyondCore(name))),
  ]);
  target('the core entry with its wasm, gzipped', weigh(dist, core).gzip / 1000, {
    atMost: 200,
    unit: ' KB',
  });
  target('the paths entry with its wasm, gzipped', weigh(dist, paths).gzip / 1000, {
    atMost: 90,
    unit: ' KB',
  });
}

/** Each run is a new process, so nothing is compiled or cached yet. */
function startUpRow(entry, source) {
  const script = `
    const times = [performance.now()];
    const { init, Grid } = await import('${entry}');
    times.push(performance.now());
    await init(${source});
    times.push(performance.now());
    if (new Grid(64, 64).findPath({ x: 0, y: 0 }, { x: 63, y: 63 }).cost !== 126) process.exit(1);
    console.log(JSON.stringify([...times, performance.now()]));`;
  const runOnce = () => execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: root });
  const runs = Array.from({ length: 15 }, () => JSON.parse(runOnce()));
  const span = (from, to) => formatTime(median(runs.map((times) => times[to] - times[from])));
  return { entry, import: span(0, 1), 'init()': span(1, 2), 'first path': span(2, 3), total: span(0, 3) };
}

export default function benchPackage() {
  reportSizes();
  printTable('Start-up in a new process', [
    startUpRow('gridstrike', ''),
    startUpRow('gridstrike/paths', ''),
    startUpRow('gridstrike/slim', "import.meta.resolve('gridstrike/assets/gridstrike.wasm')"),
  ]);
}
