// Frame times of the built playground in Chromium. With no GPU, drawing and compositing take processor time too.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { root } from '../../toolchain/system.js';
import { chromiumFlags, ensureChromium } from '../../toolchain/browsers.js';
import { formatNumber, formatTime, printTable, target } from './report.js';

const SECONDS = 3;

/** Runs in the page: times frames, with the pointer painting a looping stroke if asked. */
async function timeFrames({ seconds, paints }) {
  const editor = document.querySelector('gridstrike-editor');
  const map = editor.shadowRoot.querySelector('.map');
  const { left, top, width, height } = map.getBoundingClientRect();
  const pointer = (type, frame) => {
    const clientX = left + width * (0.5 + 0.25 * Math.cos(frame / 17));
    const clientY = top + height * (0.47 + 0.35 * Math.sin(frame / 23));
    if (paints) map.dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerId: 1 }));
  };
  const walls = () => editor.level.costs.filter((cost) => cost < 0).length;
  const wallsBefore = walls();
  const [times, stats] = [[], []];
  pointer('pointerdown', 0);
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last - start < seconds * 1000; last += times.at(-1)) {
    pointer('pointermove', times.length);
    times.push((await new Promise(requestAnimationFrame)) - last);
    if (editor.playing) stats.push(editor.stats);
  }
  pointer('pointerup', times.length);
  return { times, stats, painted: walls() - wallsBefore };
}

async function openLargeMap(page, zoomSteps) {
  await page.evaluate(() => {
    const side = 1024;
    const isWall = (x, y) => (x % 64 === 32 && y % 64 > 12) || (y % 64 === 6 && x % 64 > 40);
    const costs = Float32Array.from({ length: side * side }, (_, cell) =>
      isWall(cell % side, (cell / side) | 0) ? -1 : 1,
    );
    const entities = [
      { type: 'spawn', x: 4.5, y: 4.5 },
      { type: 'goal', x: 1019.5, y: 1019.5 },
    ];
    document.querySelector('gridstrike-editor').level = { width: side, height: side, costs, entities };
  });
  for (const key of `b${'+'.repeat(zoomSteps)}`) await page.keyboard.press(key);
}

const CASES = [
  { name: 'the first scene', scene: 'shapes', units: 1000 },
  { name: '10,000 units', scene: 'armies', units: 10_000, settleMs: 7000, isTarget: true },
  { name: '10,000 units, at twice the density', scene: 'armies', units: 10_000, settleMs: 7000, density: 2 },
  { name: 'painting on 1024², all in view', scene: 'astar', zoomSteps: 0, isTarget: true },
  { name: 'painting on 1024², zoomed in', scene: 'astar', zoomSteps: 9 },
];

async function measureCase(
  browser,
  address,
  { name, scene, units, zoomSteps, settleMs = 1000, density = 1, isTarget },
) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: density });
  await page.goto(`${address}#scene=${scene}`);
  await page.locator('.legend').waitFor();
  const paints = zoomSteps !== undefined;
  if (paints) await openLargeMap(page, zoomSteps);
  // The armies need this long to meet.
  await page.waitForTimeout(settleMs);
  const { times, stats, painted } = await page.evaluate(timeFrames, { seconds: SECONDS, paints });
  await page.close();
  if (paints ? painted < 20 : !(stats.at(-1).units >= 0.95 * units))
    throw new Error(`"${name}" did not do its work.`);

  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const part = (key) => (paints ? '' : formatTime(mean(stats.map((sample) => sample[key]))));
  const rate = 1000 / mean(times);
  times.sort((a, b) => a - b);
  if (isTarget) target(`editor: ${name}`, Math.round(rate), { atLeast: 60, unit: ' frames/s' });
  return {
    work: name,
    'frames/s': formatNumber(rate),
    'median frame': formatTime(times[times.length >> 1]),
    '95th percentile': formatTime(times[Math.floor(0.95 * times.length)]),
    engine: part('engineMs'),
    'canvas calls': part('drawMs'),
  };
}

export default async function run() {
  const outDir = mkdtempSync(join(tmpdir(), 'gridstrike-site-'));
  const config = {
    configFile: join(root, 'toolchain/playground.config.js'),
    logLevel: 'error',
    build: { outDir },
  };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const browser = await chromium.launch({ executablePath: await ensureChromium(), args: chromiumFlags });
  try {
    const rows = [];
    for (const work of CASES) rows.push(await measureCase(browser, server.resolvedUrls.local[0], work));
    printTable(`The editor in Chromium ${browser.version()}, 1280 × 800, without a GPU`, rows);
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}
