import { createLevel, type Level } from 'gridstrike/formats';
import { html, nothing, type TemplateResult } from 'lit';
import { resized } from '../document/resize.js';
import type { Choice } from '../files/read.js';
import type { Workbench } from '../workbench.js';
import {
  checkField,
  facts,
  formatNumber,
  note,
  section,
  selectField,
  textButton,
  textField,
} from './fields.js';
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

function sizeForm(bench: Workbench): TemplateResult {
  const { level } = bench.document;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const [width, height] = [Number(form.get('width')), Number(form.get('height'))];
    try {
      if (event.submitter?.matches('.new')) bench.replace(createLevel({ width, height }), 'New level');
      else if (width !== level.width || height !== level.height)
        bench.replace(resized(level, width, height), 'Resize');
    } catch (error) {
      bench.fail(error);
    }
  };
  const side = (label: string, name: 'width' | 'height') =>
    html`<label class="field">
      <span>${label}</span
      ><input type="number" name=${name} min="1" max="8192" required .value=${String(level[name])} />
    </label>`;
  return html`<form class="fields wide" @submit=${submit}>
    ${side('Width', 'width')} ${side('Height', 'height')}
    <button class="outlined">Resize</button><button class="outlined new">New level</button>
  </form>`;
}

/** Other ways to read the file that the level came from. */
function choices(bench: Workbench, choice: Choice): TemplateResult {
  const { level } = bench.document;
  const reopen = (next: Choice) => void bench.files.reopen(next);
  const chosen = choice.walls?.layers ?? [];
  const toggle = (path: string) => (checked: boolean) => {
    const layers = checked ? [...chosen, path] : chosen.filter((other) => other !== path);
    reopen({ ...choice, walls: layers.length > 0 ? { layers } : undefined });
  };
  const levels = level.levels.map((name, index) => [index, name] as const);
  const numbers = [
    [undefined, 'Guess'],
    ['costs', 'Costs'],
    ['tiles', 'Tile ids'],
  ] as const;
  return html`${levels.length > 1 ? selectField('Level', choice.level ?? 0, levels, (index) => reopen({ level: index })) : nothing}
  ${
    level.format === 'csv' || level.format === 'matrix'
      ? selectField('Numbers are', choice.numbers, numbers, (kind) => reopen({ ...choice, numbers: kind }))
      : nothing
  }
  ${
    level.format === 'tiled'
      ? checkField('Read lines and one-way tiles as edges', !!choice.edges, (edges) =>
          reopen({ ...choice, edges }),
        )
      : nothing
  }
  ${level.layers.length > 0 ? note('Take walls from these layers instead:') : nothing}
  ${level.layers.map(({ path, filled }) => checkField(`${path} (${formatNumber(filled)})`, chosen.includes(path), toggle(path)))}`;
}

export function levelPanel(bench: Workbench): TemplateResult {
  const { files, document, readonly } = bench;
  const { level } = document;
  const rename = (name: string) => {
    document.update({ name });
    document.commit('Rename');
  };
  return html`${section('Map', html`${textField('Name', level.name, rename)} ${sizeForm(bench)}`, readonly)}
  ${section(
    'How it was read',
    html`${facts([
        ['Format', FORMAT_NAMES[level.format]],
        ['Tile', `${level.tileSize.width} × ${level.tileSize.height} px`],
      ])}
      <p class="wide rule">${level.rule}</p>
      ${level.warnings.map((warning) => html`<p class="wide warning">${icon('warning')}<span>${warning}</span></p>`)}
      ${files.origin && choices(bench, files.origin.choice)}
      ${readonly ? nothing : note('Open or drop a Tiled, LDtk, Sprite Fusion, CSV or text file, with its tilesets.')}`,
    readonly,
  )}
  ${section(
    'Export',
    html`${textButton('Tiled JSON', () => void files.download('tiled'))}
    ${textButton('CSV', () => void files.download('csv'))}`,
  )}`;
}
