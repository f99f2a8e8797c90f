const core = require('gridstrike');
const formats = require('gridstrike/formats');
const { playWithEverything } = require('./src/everything.js');

// Mixing the two ways of loading must not load a second engine.
import('gridstrike/worker')
  .then((worker) => playWithEverything(core, formats, worker))
  .then((played) => console.log(JSON.stringify(played)));
