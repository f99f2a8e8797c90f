import { readFileSync } from 'node:fs';

/** Reads the snapshots of one format version, and what the release that saved them reported. */
export function fixturesOf(version) {
  const read = (file) => readFileSync(new URL(`../../fixtures/version-${version}/${file}`, import.meta.url));
  const REPORTED = JSON.parse(read('reported.json'), (_, value) => (value === 'Infinity' ? Infinity : value));
  return { read, REPORTED };
}

/** Routes may be planned anew, so a walker that was moving may be waiting for one. */
export const asIfRouted = (unit) => ({
  ...unit,
  activity: unit.activity === 'waiting' ? 'moving' : unit.activity,
});
