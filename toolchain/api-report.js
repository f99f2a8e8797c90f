// A report of each entry's public API, kept in the repository so that no change to it goes unseen.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { root, SetupError } from './system.js';
import { entries } from './entries.js';

const reportFolder = join(root, 'tests/package/api');

/**
 * The slim entry is the core but for its `init`, so only that is reported.
 * @param {string} folder
 */
const declarationOf = (folder) =>
  join(root, 'dist/types/import', folder, folder === 'slim' ? 'init.d.ts' : 'index.d.ts');

/** @param {{ name: string, folder: string }} entry */
function configFor({ name, folder }) {
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: declarationOf(folder),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: {
            target: 'es2022',
            module: 'nodenext',
            strict: true,
            skipLibCheck: true,
            types: [],
          },
          files: entries.map((entry) => declarationOf(entry.folder)),
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder,
        reportTempFolder: join(root, 'build/api'),
        // The core's unexported types are part of its API; in other entries they would only repeat the core.
        includeForgottenExports: name === 'index',
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

/** @param {{ refresh: boolean }} options Whether to rewrite the reports, or to fail where they differ. */
export function reportApi({ refresh }) {
  mkdirSync(reportFolder, { recursive: true });
  const configs = entries.map(configFor);
  const compilerState = CompilerState.create(configs[0]);
  const failed = configs.filter((config) => {
    const { succeeded } = Extractor.invoke(config, {
      compilerState,
      localBuild: refresh,
      printApiReportDiff: !refresh,
      messageCallback: (message) => (message.handled = /preamble|compiler-version/.test(message.messageId)),
    });
    return !succeeded;
  });
  if (failed.length > 0) {
    throw new SetupError('The public API differs from its report. If that is intended, run `npm run api`.');
  }
}
