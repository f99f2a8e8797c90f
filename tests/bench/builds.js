import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as current from 'gridstrike';
import { formatRatio, formatTime } from './report.js';

const folder = process.env.GRIDSTRIKE_BASELINE;
const baseline = folder ? await import(pathToFileURL(resolve(folder, 'index.js'))) : undefined;
if (baseline === current) throw new Error('GRIDSTRIKE_BASELINE names this very build. Name a copy of it.');
await baseline?.init();

/** This build and then, if GRIDSTRIKE_BASELINE names the dist folder of another, that one. */
export const BUILDS = baseline ? [current, baseline] : [current];

/** Columns for a time from each build. */
export const timeColumns = (name, [time, before]) => ({
  [name]: formatTime(time),
  ...(baseline && { [`${name}, baseline`]: `${formatTime(before)} (${formatRatio(before / time)})` }),
});
