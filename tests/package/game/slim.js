import * as slim from './node_modules/gridstrike/dist/slim.js';
import { play } from './src/play.js';

globalThis.played = slim.init('./node_modules/gridstrike/dist/assets/gridstrike.wasm').then(() => play(slim));
