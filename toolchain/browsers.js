import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { firstThatWorks, fromDebian } from './install.js';
import { root, run, say, SetupError, versionOf, which } from './system.js';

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
 * @param {string} setting
 * @param {string[]} names
 */
function findBrowser(setting, names) {
  const chosen = process.env[setting];
  // Ubuntu's packages leave a stub that only says to install a snap, so a program must also run.
  if (!chosen) return names.map((name) => which(name)).find((path) => versionOf(path) > 0);
  const path = which(chosen);
  if (!path) throw new SetupError(`${setting} is "${chosen}", which is not a program. Correct or unset it.`);
  return path;
}

/** A Chromium from the setting, from PATH or from an earlier download by Playwright. */
export async function findChromium() {
  const installed = findBrowser('GRIDSTRIKE_CHROMIUM', [
    'chromium',
    'chromium-browser',
    'google-chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ]);
  if (installed) return installed;
  const downloaded = (await import('playwright')).chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

export async function ensureChromium() {
  const download = async () => {
    say("Downloading Playwright's Chromium.");
    const playwright = join(root, 'node_modules/playwright/cli.js');
    await run(process.execPath, [playwright, 'install', '--no-shell', 'chromium']);
  };
  return (
    (await findChromium()) ??
    firstThatWorks(
      'Chromium',
      {
        'system packages': () => fromDebian('chromium').then(findChromium),
        Playwright: () => download().then(findChromium),
      },
      'Install Chromium or Chrome, and put it on PATH or name it in GRIDSTRIKE_CHROMIUM.',
    )
  );
}

export const findFirefox = () =>
  findBrowser('GRIDSTRIKE_FIREFOX', [
    'firefox',
    'firefox-esr',
    '/Applications/Firefox.app/Contents/MacOS/firefox',
  ]);

export async function ensureFirefox() {
  return (
    findFirefox() ??
    firstThatWorks(
      'Firefox',
      { 'system packages': () => fromDebian('firefox-esr').then(findFirefox) },
      'Install Firefox, and put it on PATH or name it in GRIDSTRIKE_FIREFOX.',
    )
  );
}
