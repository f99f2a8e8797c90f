// These steps need npm's dependencies, so they are imported only once those are installed.
import { buildEngine } from './engine.js';

export const buildBundle = async () => (await import('./bundle.js')).buildBundle();

export async function buildPackage() {
  await buildEngine();
  await buildBundle();
  await (await import('./declarations.js')).buildDeclarations();
}

/** @param {{ refresh: boolean }} options */
export async function buildApiReport(options) {
  await buildPackage();
  (await import('./api-report.js')).reportApi(options);
}
