import { resolve } from 'node:path';

const web = resolve(import.meta.dirname, '../web').replaceAll('\\', '/');

/** Lets the page and the tests import the package by name and get its source. */
export const sourceAliases = [
  { find: /^gridstrike$/, replacement: `${web}/lib/index.ts` },
  { find: /^gridstrike\/(\w+)$/, replacement: `${web}/$1/index.ts` },
];
