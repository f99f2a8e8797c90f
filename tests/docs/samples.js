// Finds the samples of a page, and compares what they print with their comments.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../toolchain/system.js';

export function samplesOf(page) {
  const text = readFileSync(join(root, page), 'utf8');
  return [...text.matchAll(/^( *)```(js|ts)\r?\n(.*?)^\1```/gms)].map(({ 2: loader, 3: code, index }) => ({
    name: `${page}:${text.slice(0, index).split('\n').length}`,
    loader,
    code,
  }));
}

const CLAIM = /console\.log\((.*\); \/\/ (.*))/g;

/** The comments that follow a `console.log` on its line. Each claims to be what that prints. */
export const claimsIn = (code) => [...code.matchAll(CLAIM)].map(([, , claim]) => claim);

/** The sample for Node, changed to end its output with a line of JSON: what was printed for each claim. */
export function withClaimsRecorded(code) {
  let count = 0;
  const body = code.replace(CLAIM, (_, rest) => `recordClaim(${count++}, ${rest}`);
  return `
    const printedForClaims = Array(${count}).fill('');
    const recordClaim = (at, ...values) =>
      (printedForClaims[at] += process.getBuiltinModule('node:util').format(...values));
    process.on('exit', () => console.log(JSON.stringify(printedForClaims)));
    ${body}`;
}

/** Layout and quotation marks do not count, and `…` stands for anything. */
export function bearsOut(printed, claim) {
  const plain = (text) =>
    text
      .replace(/'/g, '')
      .replace(/\s*([[\]{},])\s*/g, '$1')
      .replace(/\s+/g, ' ');
  const parts = plain(claim)
    .split('…')
    .map((part) => part.replace(/[^\w ]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`).test(plain(printed));
}
