import * as paths from './node_modules/gridstrike/dist/paths.js';
import { playPaths } from './src/paths.js';

globalThis.played = playPaths(paths);
