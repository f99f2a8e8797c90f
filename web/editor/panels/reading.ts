// How a file was read, and other ways to read it.
import type { Level } from 'gridstrike/formats';
import { html, nothing, type TemplateResult } from 'lit';
import type { Files, Origin } from '../files/files.js';
import type { Choice } from '../files/read.js';
import { formatNumber } from '../words.js';
import { checkField, facts, note, section, selectField, textField } from './fields.js';
import { icon } from './icons.js';

const FORMAT_NAMES: Record<Level['format'], string> = {
  gridstrike: 'gridstrike',
  tiled: 'Tiled',
  ldtk: 'LDtk',
  'sprite-fusion': 'Sprite Fusion',
  'moving-ai': 'Moving AI',
  matrix: 'JSON matrix',
  csv: 'CSV',
  text: 'Text',
};

const NUMBERS = [
  [undefined, 'Guess'],
  ['costs', 'Costs'],
  ['tiles', 'Tile ids'],
] as const;

function choices(level: Level, { choice, maps = [] }: Origin, reopen: (choice: Choice) => void): unknown {
  const change = (changes: Choice) => reopen({ ...choice, ...changes });
  const { layers: chosen = [], values = [] } = choice.walls ?? {};
  const toggle = (path: string) => (checked: boolean) => {
    const layers = checked ? [...chosen, path] : chosen.filter((other) => other !== path);
    change({ walls: layers.length > 0 ? { layers } : undefined });
  };
  const isTable = level.format === 'csv' || level.format === 'matrix';
  const setWalls = (typed: string) => {
    const words = typed.split(/[\s,]+/).filter(Boolean);
    const values = words.map((word) => (isTable && Number.isFinite(Number(word)) ? Number(word) : word));
    change({ walls: values.length > 0 ? { values } : undefined });
  };
  const levels = level.levels.map((name, index) => [index, name] as const);
  const fields = [
    maps.length > 1 &&
      selectField(
        'File',
        choice.file,
        maps.map((path) => [path, path]),
        (file) => reopen({ file }),
      ),
    levels.length > 1 &&
      selectField('Level of the file', choice.level ?? 0, levels, (index) => reopen({ level: index })),
    isTable && selectField('Numbers are', choice.numbers, NUMBERS, (numbers) => change({ numbers })),
    (isTable || level.format === 'text') &&
      textField('Walls are', values.join(', '), setWalls, { empty: 'guessed, or such as 2, 7' }),
    level.format === 'tiled' &&
      checkField('Read lines and one-way tiles as edges', !!choice.edges, (edges) => change({ edges })),
    level.layers.length > 0 && note('Take walls from these layers instead:'),
    ...level.layers.map(({ path, filled }) =>
      checkField(`${path} (${formatNumber(filled)})`, chosen.includes(path), toggle(path)),
    ),
  ].filter(Boolean);
  if (fields.length === 0) return nothing;
  return [note('A choice here opens the file afresh, without your edits. Undo brings them back.'), fields];
}

export const warningsSection = ({ warnings }: Level): unknown =>
  warnings.length > 0
    ? section(
        'Warnings',
        warnings.map(
          (warning) => html`<p class="wide warning">${icon('warning')}<span>${warning}</span></p>`,
        ),
      )
    : nothing;

export const readingSection = (level: Level, files: Files, readonly: boolean): TemplateResult =>
  section(
    'How it was read',
    html`${facts([
        ['Format', FORMAT_NAMES[level.format]],
        ['Tile', `${level.tileSize.width} × ${level.tileSize.height} px`],
      ])}
      <p class="wide rule">${level.rule}</p>
      ${files.origin && choices(level, files.origin, (choice) => void files.reopen(choice))}
      ${readonly ? nothing : note('Open or drop a Tiled, LDtk, Sprite Fusion, CSV or text file, with its tilesets and its project.')}`,
    readonly,
  );
