// A need is a tool that is looked for, and installed from the first source that works if it is missing.
import { isCI, say, SetupError } from './system.js';

/**
 * @typedef {object} Source
 * @property {string} name
 * @property {() => string | undefined} obstacle Why it cannot serve here, found without a download.
 * @property {() => Promise<unknown>} install
 */

/** @typedef {{ any: string } & Partial<Record<NodeJS.Platform, string>>} Advice */

/**
 * @template T
 * @typedef {object} Need
 * @property {string} title
 * @property {() => T | undefined} find
 * @property {Source[]} sources
 * @property {Advice} advice What to do when no source serves.
 * @property {string} [notice] Shown before it is installed.
 */

const OR_CONDA = 'or install micromamba, mamba or conda, which need no root.';

/** @type {Advice} */
export const INSTALL_A_SOURCE = {
  any: `Install git and Python 3 (Debian and Ubuntu: sudo apt-get install git python3-venv), ${OR_CONDA}`,
  darwin: `Install git and Python 3 (xcode-select --install), ${OR_CONDA}`,
  win32: `Install git and Python 3 (winget install Git.Git Python.Python.3.12) and open a new terminal, ${OR_CONDA}`,
};

/**
 * @param {Need<unknown>} need
 * @param {string[]} reasons One for each source.
 */
const complaint = ({ title, sources }, reasons) =>
  [`${title} is missing and could not be installed.`]
    .concat(sources.map(({ name }, at) => `${name}: ${reasons[at]}`))
    .join('\n  ');

/** @param {Need<unknown>} need */
const adviceFor = ({ advice }) => advice[process.platform] ?? advice.any;

/**
 * Names at once all that is missing and has no source here, before anything is downloaded.
 * @param {Need<unknown>[]} needs
 */
export function checkNeeds(needs) {
  // The first releases whose require() loads ES modules, as Vite's and our own CommonJS entries do.
  if (!process.features.require_module) {
    throw new SetupError(`This is Node ${process.versions.node}. Use 20.19, or 22.12 or later.`);
  }
  const lacking = needs.filter(({ sources, find }) => sources.every((each) => each.obstacle()) && !find());
  if (lacking.length === 0) return;
  const obstaclesOf = (/** @type {Need<unknown>} */ need) =>
    need.sources.map((each) => each.obstacle() ?? '');
  const complaints = lacking.map((need) => complaint(need, obstaclesOf(need)));
  throw new SetupError([...complaints, ...new Set(lacking.map(adviceFor))].join('\n'));
}

/**
 * Finds a tool, installed first if need be. When every source fails, it says why each did and what to do.
 * @template T
 * @param {Need<T>} need
 * @returns {Promise<T>}
 */
export async function ensure(need) {
  const present = need.find();
  if (present !== undefined) return present;
  if (need.notice) say(need.notice);

  const reasons = [];
  let tried = false;
  for (const { name, obstacle, install } of need.sources) {
    let reason = obstacle();
    if (!reason) {
      tried = true;
      try {
        await install();
        const installed = need.find();
        if (installed !== undefined) return installed;
        reason = 'What it installed is missing, too old or does not run.';
      } catch (error) {
        reason = error instanceof Error ? error.message : String(error);
      }
      say(`${need.title} did not come from ${name}. ${reason}`);
    }
    reasons.push(reason);
  }
  const network = tried ? 'Check the network connection and run this again. If that does not help:\n' : '';
  throw new SetupError(`${complaint(need, reasons)}\n${network}${adviceFor(need)}`);
}

/**
 * For a tool that only some tests use: ensures it, or else gives the reason to skip them. CI skips nothing.
 * @param {Need<unknown>} need
 */
export async function whyNot(need) {
  try {
    await ensure(need);
    return undefined;
  } catch (error) {
    if (isCI || !(error instanceof SetupError)) throw error;
    return error.message;
  }
}
