import { playWithEverything } from './everything.js';

export async function playInPage({ core, draw, formats, worker }) {
  const played = await playWithEverything(core, formats, worker);
  let workerAnswered = false;
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', () => (workerAnswered = true));
    }
  };

  const editor = document.body.appendChild(document.createElement('gridstrike-editor'));
  await new Promise((done) => editor.addEventListener('ready', done));
  await editor.open([new File(['type octile\nheight 1\nwidth 4\nmap\n.@..\n'], 'b.map')]);
  return {
    ...played,
    editor: { width: editor.level.width, workerAnswered },
    draws: Object.keys(draw).length > 0,
  };
}
