import * as slim from 'gridstrike/slim';
import { play } from './src/play.js';

await slim.init(import.meta.resolve('gridstrike/assets/gridstrike.wasm'));
console.log(JSON.stringify(play(slim)));
