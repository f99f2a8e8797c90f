import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { say } from './system.js';

const HEARTBEAT_MS = 2000;
const SILENCE_MS = 120_000;

/**
 * A claim counts while its process runs and renews it; the id alone may have passed to another process.
 * @param {string} folder
 * @param {string} claim
 */
function isLive(folder, claim) {
  try {
    process.kill(Number.parseInt(claim), 0);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EPERM') return false;
  }
  const renewed = statSync(join(folder, claim), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - renewed < SILENCE_MS;
}

/**
 * Runs `work` while no other process does under the same `folder`. Each contender writes a claim of its own and
 * backs off if it sees another, so a killed process's lock never has to be broken, which could race.
 * @template T
 * @param {string} folder
 * @param {string} what
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withLock(folder, what, work) {
  const own = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  const claim = () => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, own), String(Date.now()));
  };
  const withdraw = (name = own) => rmSync(join(folder, name), { force: true });

  for (let attempt = 0; ; attempt++) {
    claim();
    const others = readdirSync(folder).filter((name) => name !== own);
    const rival = others.find((name) => isLive(folder, name));
    if (!rival) {
      for (const name of others) if (!isLive(folder, name)) withdraw(name);
      break;
    }
    withdraw();
    if (attempt === 2) say(`Waiting for process ${Number.parseInt(rival)}, which is working on ${what}.`);
    await sleep(50 + Math.random() * 250);
  }

  const heartbeat = setInterval(claim, HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    withdraw();
  }
}
