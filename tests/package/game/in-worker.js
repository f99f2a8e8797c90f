import * as core from './node_modules/gridstrike/dist/index.js';
import { play } from './src/play.js';

await core.init();
postMessage(play(core));
