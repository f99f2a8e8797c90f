// Rolls each entry's declarations into one file in dist/, without internals. The same run can report the public API
// to tests/package/api, so that no change to it goes unseen.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { alone } from './cmake.js';
import { root, say, SetupError } from './system.js';
import { distFolder, isDeclaration, syncFolder } from './bundle.js';
import { runBin } from './dependencies.js';
import { entries } from './entries.js';

/** @typedef {{ report?: 'compare' | 'refresh' }} Options */

const work = join(root, 'build/types');
const emitted = join(work, 'web');
const declarationOf = (/** @type {string} */ folder) => join(emitted, folder, 'index.d.ts');
const DISPOSABLE = '/// <reference lib="esnext.disposable" />\n';

/**
 * A class with private fields is a new type in each file that declares it, so entries that share the core's engine
 * must import its classes. API Extractor leaves an import alone if that comes from node_modules.
 */
function makeEntriesImportEachOther() {
  const installed = join(work, 'node_modules/gridstrike');
  cpSync(emitted, installed, { recursive: true });
  const exports = { '.': './lib/index.js', './*': './*/index.js' };
  writeFileSync(
    join(installed, 'package.json'),
    JSON.stringify({ name: 'gridstrike', type: 'module', exports }),
  );
  writeFileSync(join(work, 'package.json'), JSON.stringify({ type: 'module' }));

  for (const path of readdirSync(emitted, { recursive: true, encoding: 'utf8' })) {
    if (!isDeclaration(path) || /^(lib|paths)/.test(path)) continue;
    const text = readFileSync(join(emitted, path), 'utf8')
      .replace(/'(\.\.\/)+lib\/[^']+'/g, "'gridstrike'")
      // Lit is bundled in and is no part of the API, so users need not install it for its types.
      .replace('extends LitElement', 'extends HTMLElement');
    writeFileSync(join(emitted, path), text);
  }
}

/**
 * @param {{ name: string, folder: string }} entry
 * @param {Options} options
 */
function configFor({ name, folder }, { report }) {
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  const compilerOptions = {
    target: 'es2022',
    module: 'nodenext',
    strict: true,
    skipLibCheck: true,
    types: [],
  };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: declarationOf(folder),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: { compilerOptions, files: entries.map((entry) => declarationOf(entry.folder)) },
      },
      dtsRollup: { enabled: true, untrimmedFilePath: join(work, `${name}.d.ts`) },
      apiReport: {
        enabled: report !== undefined,
        reportFileName: name,
        reportFolder: join(root, 'tests/package/api'),
        reportTempFolder: work,
        // The core's unexported types are part of its API; in other entries they would only repeat the core.
        includeForgottenExports: name === 'index',
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

/**
 * An entry's roll-up, with the two things that API Extractor drops.
 * @param {{ name: string, folder: string }} entry
 */
function readRollUp({ name, folder }) {
  const text = readFileSync(join(work, `${name}.d.ts`), 'utf8');
  const globals = readFileSync(declarationOf(folder), 'utf8').match(/^declare global \{.*?^\}\n/ms) ?? '';
  return (text.includes('Symbol.dispose') ? DISPOSABLE : '') + text + globals;
}

/** @param {Options} options */
export function buildDeclarations(options) {
  return alone('types', async () => {
    say('Writing type declarations.');
    rmSync(work, { recursive: true, force: true });
    const emit = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly'];
    await runBin('tsc', ['-p', '.', ...emit, '--rootDir', 'web', '--outDir', emitted], {});
    makeEntriesImportEachOther();

    const configs = entries.map((entry) => configFor(entry, options));
    const compilerState = CompilerState.create(configs[0]);
    const results = configs.map((config) =>
      Extractor.invoke(config, {
        compilerState,
        localBuild: options.report !== 'compare',
        printApiReportDiff: options.report === 'compare',
        messageCallback: (message) => (message.handled = /preamble|compiler-version/.test(message.messageId)),
      }),
    );
    if (results.some(({ succeeded }) => !succeeded)) {
      throw new SetupError('The public API differs from its report. If that is intended, run `npm run api`.');
    }

    const files = new Map();
    for (const entry of entries) {
      const text = readRollUp(entry);
      files.set(`${entry.name}.d.ts`, text).set(`${entry.name}.d.cts`, text);
    }
    syncFolder(distFolder, files, isDeclaration);
  });
}
