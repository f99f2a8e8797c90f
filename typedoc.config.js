import { entries } from './toolchain/entries.js';

/** @type {Partial<import('typedoc').TypeDocOptions>} */
export default {
  entryPoints: entries.map(({ source }) => source.replaceAll('\\', '/')),
  out: 'build/reference',
  readme: 'none',
  excludeInternal: true,
  excludeExternals: true,
  disableSources: true,
  plugin: [
    // Modules are named after their folders, but are imported by the names in package.json.
    (app) =>
      app.converter.on('resolveBegin', ({ project }) => {
        for (const entry of project.children ?? []) {
          entry.name = entry.name === 'lib' ? 'gridstrike' : `gridstrike/${entry.name}`;
        }
      }),
  ],
};
