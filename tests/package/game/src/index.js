import * as core from 'gridstrike';
import * as draw from 'gridstrike/draw';
import 'gridstrike/editor';
import * as formats from 'gridstrike/formats';
import * as worker from 'gridstrike/worker';
import { playInPage } from './page.js';

globalThis.played = playInPage({ core, draw, formats, worker });
