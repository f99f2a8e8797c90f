// These steps need npm's dependencies, so they are imported only once those are installed.
import { buildEngine } from './engine.js';

export const buildBundle = async () => (await import('./bundle.js')).buildBundle();

/** @param {import('./declarations.js').Options} options */
export async function buildPackage(options = {}) {
  await buildEngine();
  await buildBundle();
  await (await import('./declarations.js')).buildDeclarations(options);
}
