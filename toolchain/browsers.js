import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fromDebian } from './install.js';
import { ensure } from './needs.js';
import { isWindows, outputOf, root, run, say, SetupError, versionOf, which } from './system.js';

/** @typedef {import('./needs.js').Need<string>} Browser */

/** Keeps Chromium from calling home, which stalls it on a closed network. */
export const chromiumFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/**
 * Ubuntu's packages leave a stub that only says to install a snap, and a download may lack the system's libraries,
 * so a browser must also run. On Windows asking for its version would open a window.
 * @param {string | undefined} path
 */
const runs = (path) => (isWindows ? path !== undefined : versionOf(path) > 0);

/**
 * @param {string} setting
 * @param {string[]} names
 */
function findBrowser(setting, names, works = runs) {
  const chosen = process.env[setting];
  if (!chosen) return names.map((name) => which(name)).find(works);
  const path = which(chosen);
  if (!path) throw new SetupError(`${setting} is "${chosen}", which is not a program. Correct or unset it.`);
  return path;
}

const playwright = join(root, 'node_modules/playwright');

function findDownloadedChromium() {
  if (!existsSync(playwright)) return undefined;
  return [which(createRequire(import.meta.url)('playwright').chromium.executablePath())].find(runs);
}

/** @type {Browser} */
export const chromium = {
  title: 'Chromium',
  find: () =>
    findBrowser('GRIDSTRIKE_CHROMIUM', [
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      `${process.env.ProgramFiles}/Google/Chrome/Application/chrome`,
      `${process.env['ProgramFiles(x86)']}/Microsoft/Edge/Application/msedge`,
    ]) ?? findDownloadedChromium(),
  sources: [
    fromDebian('chromium'),
    {
      name: 'Playwright',
      obstacle: () => undefined,
      install() {
        say("Downloading Playwright's Chromium.");
        return run(process.execPath, [join(playwright, 'cli.js'), 'install', '--no-shell', 'chromium']);
      },
    },
  ],
  advice: { any: 'Install Chromium or Chrome, and put it on PATH or name it in GRIDSTRIKE_CHROMIUM.' },
};

export const ensureChromium = () => ensure(chromium);

/** @type {Browser} */
export const firefox = {
  title: 'Firefox',
  find: () =>
    findBrowser('GRIDSTRIKE_FIREFOX', [
      'firefox',
      'firefox-esr',
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      `${process.env.ProgramFiles}/Mozilla Firefox/firefox`,
    ]),
  sources: [fromDebian('firefox-esr')],
  advice: { any: 'Install Firefox, and put it on PATH or name it in GRIDSTRIKE_FIREFOX.' },
};

/**
 * The shell of Safari's engine.
 * @type {Browser}
 */
export const javaScriptCore = {
  title: "WebKit's jsc",
  find: () =>
    findBrowser(
      'GRIDSTRIKE_JSC',
      ['jsc', '/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers/jsc'],
      (path) => outputOf(path, ['-e', 'WebAssembly']) !== undefined,
    ),
  sources: [fromDebian('libjavascriptcoregtk-4.0-bin')],
  advice: { any: 'Install JavaScriptCore, and put its jsc on PATH or name it in GRIDSTRIKE_JSC.' },
};
