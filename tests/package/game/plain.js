import * as core from './node_modules/gridstrike/dist/index.js';
import * as draw from './node_modules/gridstrike/dist/draw.js';
import './node_modules/gridstrike/dist/editor.js';
import * as formats from './node_modules/gridstrike/dist/formats.js';
import * as worker from './node_modules/gridstrike/dist/worker.js';
import { playInPage } from './src/page.js';

globalThis.played = playInPage({ core, draw, formats, worker });
