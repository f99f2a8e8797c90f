import * as slim from 'gridstrike/slim';
import { play } from './src/play.js';

globalThis.played = slim
  .init(new URL('gridstrike/assets/gridstrike.wasm', import.meta.url))
  .then(() => play(slim));
