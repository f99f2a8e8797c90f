import { createLevel, type Topology } from 'gridstrike/formats';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { lossesOf, resized } from '../document/resize.js';
import type { Workbench } from '../workbench.js';
import { leaveOnWheel, note, section, textButton, textField } from './fields.js';
import { icon } from './icons.js';
import { readingSection, warningsSection } from './reading.js';

const TOPOLOGIES: [Topology, string][] = [
  ['square', 'Squares'],
  ['hex-odd-r', 'Hexes, odd rows shifted'],
  ['hex-even-r', 'Hexes, even rows shifted'],
  ['hex-odd-q', 'Hexes, odd columns shifted'],
  ['hex-even-q', 'Hexes, even columns shifted'],
];

function resize({ document, notices }: Workbench, width: number, height: number): void {
  if (width === document.level.width && height === document.level.height) return;
  const next = resized(document.level, width, height);
  const act = () => {
    document.assign(next);
    document.commit('Resize');
  };
  const text = lossesOf(document.level, next);
  if (text) notices.ask({ text, label: 'Resize anyway', act });
  else act();
}

/** On a phone the question would appear below what the panel shows. */
const reveal = (element?: Element) => queueMicrotask(() => element?.scrollIntoView({ block: 'nearest' }));

function sizeForm(bench: Workbench): TemplateResult {
  const {
    document: { level },
    notices,
  } = bench;
  const { question } = notices;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const [width, height] = [Number(form.get('width')), Number(form.get('height'))];
    const topology = form.get('topology') as Topology;
    try {
      if (event.submitter?.matches('.new'))
        bench.accept(createLevel({ width, height, topology }), 'New level');
      else resize(bench, width, height);
    } catch (error) {
      notices.fail(error);
    }
  };
  const side = (label: string, name: 'width' | 'height') =>
    html`<label class="field">
      <span>${label}</span>
      <input
        type="number"
        name=${name}
        min="1"
        max="8192"
        required
        value=${level[name]}
        .value=${String(level[name])}
        @wheel=${leaveOnWheel}
      />
    </label>`;
  return html`<form class="fields wide" @submit=${submit}>
    ${side('Width', 'width')} ${side('Height', 'height')}
    <button class="outlined">Resize</button><button class="outlined new">New level</button>
    ${
      question
        ? html`<div class="fields wide" ${ref(reveal)}>
            <p class="wide warning question" role="alert">${icon('warning')}<span>${question.text}</span></p>
            ${textButton(question.label, question.act)}
            ${textButton('Keep the size', () => notices.ask(undefined))}
          </div>`
        : nothing
    }
    <label class="field wide">
      <span>Cells of a new level</span>
      <select name="topology">
        ${TOPOLOGIES.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
      </select>
    </label>
  </form>`;
}

export function levelPanel(bench: Workbench): TemplateResult {
  const { files, document } = bench;
  const { level, readonly } = document;
  const rename = (name: string) => {
    document.update({ name });
    document.commit('Rename');
  };
  return html`${warningsSection(level)}
  ${section('Map', html`${textField('Name', level.name, rename)} ${sizeForm(bench)}`, readonly)}
  ${readingSection(level, files, readonly)}
  ${section(
    'Export',
    html`${note('An export has no art, and does not replace the file that the level came from.')}
    ${textButton('Tiled JSON', () => void files.download('tiled'))}
    ${textButton('CSV', () => void files.download('csv'))}`,
  )}`;
}
