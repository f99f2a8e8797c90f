import * as paths from 'gridstrike/paths';
import { playPaths } from './src/paths.js';

globalThis.played = playPaths(paths);
