import url from 'gridstrike/assets/gridstrike.wasm?url';
import * as slim from 'gridstrike/slim';
import { play } from './src/play.js';

globalThis.played = slim.init(url).then(() => play(slim));
