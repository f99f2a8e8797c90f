import * as core from 'gridstrike';
import * as formats from 'gridstrike/formats';
import * as worker from 'gridstrike/worker';
import { playWithEverything } from './src/everything.js';

playWithEverything(core, formats, worker).then((played) => console.log(JSON.stringify(played)));
