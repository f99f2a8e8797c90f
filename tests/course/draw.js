// Draws the scenes of the crowd course as strips of frames in build/course, and prints their figures.
//   npm run course -- [scene…] [--radius 0.4] [--speed 4] [--tick-rate 30] [--mixed]
//                     [--frames 8] [--columns 4] [--width 480] [--from 0] [--to seconds] [--docs]
// --docs writes the strips to docs/images instead. Bodies that overlap by over a fifth are red.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import * as library from 'gridstrike';
import { COURSE, courseScene, STANDARD } from '../../web/playground/scenes/course.js';
import { printTable } from '../bench/report.js';
import { courseRow, playScene } from '../support/course.js';
import { OVERLAP_THAT_SHOWS } from '../support/crowd-meter.js';
import { Picture } from './picture.js';

const COLORS = {
  page: [255, 255, 255],
  ground: [241, 240, 235],
  wall: [72, 78, 90],
  ink: [20, 20, 20],
  overlap: [220, 30, 30],
  walking: [
    [40, 110, 210],
    [225, 140, 20],
  ],
  arrived: [
    [30, 150, 110],
    [140, 100, 60],
  ],
};
const GAP = 6;
const ARRIVED = library.ACTIVITIES.indexOf('arrived');
const NUMBERS = {
  radius: STANDARD.radius,
  speed: STANDARD.speed,
  'tick-rate': STANDARD.tickRate,
  frames: 8,
  columns: 4,
  width: 480,
  from: 0,
  to: Infinity,
};

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, { type: 'string' }])),
      mixed: { type: 'boolean' },
      docs: { type: 'boolean' },
    },
  });
  const unknown = positionals.find((name) => !COURSE.includes(name));
  if (unknown) throw new Error(`There is no scene "${unknown}". The scenes are ${COURSE.join(', ')}.`);
  const numbers = Object.entries(NUMBERS).map(([name, fallback]) => {
    const value = Number(values[name] ?? fallback);
    if (!(value > 0 || value === fallback))
      throw new Error(`--${name} is "${values[name]}". Give a number above 0.`);
    return [name, value];
  });
  return { ...values, ...Object.fromEntries(numbers), names: positionals.length > 0 ? positionals : COURSE };
}

function drawFrame(picture, scene, { xy, overlaps, activity, tick }, { left, top, zoom }) {
  const box = (x, y, width, height, color) =>
    picture.box(left + x * zoom, top + y * zoom, width * zoom, height * zoom, color);
  const disc = (x, y, radius, color) => picture.disc(left + x * zoom, top + y * zoom, radius * zoom, color);
  box(0, 0, scene.width, scene.height, COLORS.ground);
  for (const wall of scene.walls) box(...wall, COLORS.wall);
  for (const { x, y, radius } of scene.posts) disc(x, y, radius, COLORS.wall);
  let i = 0;
  for (const [group, { units }] of scene.groups.entries()) {
    const side = Math.floor((2 * group) / scene.groups.length);
    for (const { radius } of units) {
      const color = COLORS[activity[i] === ARRIVED ? 'arrived' : 'walking'][side];
      disc(xy[2 * i], xy[2 * i + 1], radius, overlaps[i] > OVERLAP_THAT_SHOWS ? COLORS.overlap : color);
      i++;
    }
  }
  for (const { goal } of scene.groups) disc(goal.x, goal.y, 1 / zoom, COLORS.ink);
  const label = `${(tick / scene.tickRate).toFixed(1)} s`;
  picture.box(left, top, 8 * label.length + 6, 18, COLORS.ground);
  picture.text(left + 4, top + 4, label, 2, COLORS.ink);
}

function drawStrip(scene, ticks, { frames, columns, width, from, to }) {
  const [first, last] = [from, to].map((seconds) => Math.min(seconds * scene.tickRate, ticks.length - 1));
  const zoom = width / scene.width;
  const [across, down] = [width + GAP, Math.round(scene.height * zoom) + GAP];
  const picture = new Picture(
    Math.min(columns, frames) * across - GAP,
    Math.ceil(frames / columns) * down - GAP,
    COLORS.page,
  );
  for (let frame = 0; frame < frames; frame++) {
    const tick = Math.round(last - ((last - first) * (frames - 1 - frame)) / Math.max(frames - 1, 1));
    drawFrame(picture, scene, ticks[tick], {
      left: (frame % columns) * across,
      top: Math.floor(frame / columns) * down,
      zoom,
    });
  }
  return picture.toPng();
}

const settings = readArguments();
const { radius, speed, 'tick-rate': tickRate, mixed, docs } = settings;
const folder = join(import.meta.dirname, '../..', docs ? 'docs/images' : 'build/course');
mkdirSync(folder, { recursive: true });
await library.init();
const rows = settings.names.map((name) => {
  const scene = courseScene(name, { radius, speed, tickRate, mixed });
  const ticks = [];
  const onTick = ({ xy, activity }, { overlaps }, tick) =>
    ticks.push({ xy: xy.slice(), activity: activity.slice(), overlaps: overlaps.slice(), tick });
  const figures = playScene(library, scene, { onTick });
  writeFileSync(join(folder, `${docs ? 'course-' : ''}${name}.png`), drawStrip(scene, ticks, settings));
  return courseRow(scene, figures);
});
printTable(`The crowd course, drawn in ${folder}`, rows);
