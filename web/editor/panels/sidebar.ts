import { html, type TemplateResult } from 'lit';
import type { PanelName, Workbench } from '../workbench.js';
import { analysisPanel } from './analysis.js';
import { levelPanel } from './level.js';
import { objectsPanel } from './objects.js';
import { searchPanel } from './search.js';

export const PANELS = {
  objects: { label: 'Objects', render: objectsPanel },
  analysis: { label: 'Analysis', render: analysisPanel },
  search: { label: 'A*', render: searchPanel },
  level: { label: 'Level', render: levelPanel },
};

const NAMES = Object.keys(PANELS) as PanelName[];

export function sidebar(bench: Workbench): TemplateResult {
  const panel = PANELS[bench.panel];
  const moveWithKeys = (event: KeyboardEvent) => {
    const at = NAMES.indexOf(bench.panel);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    bench.choosePanel(NAMES.at(next % NAMES.length)!);
    (event.currentTarget as Element).querySelector<HTMLElement>(`#tab-${bench.panel}`)?.focus();
  };
  const tab = (name: PanelName) =>
    html`<button
      type="button"
      role="tab"
      id="tab-${name}"
      aria-controls="panel"
      aria-selected=${name === bench.panel}
      tabindex=${name === bench.panel ? 0 : -1}
      @click=${() => bench.choosePanel(name)}
    >
      ${PANELS[name].label}
    </button>`;
  return html`<div class="side" part="panels">
    <div class="tabs" role="tablist" aria-label="Panels" @keydown=${moveWithKeys}>${NAMES.map(tab)}</div>
    <div class="panel" id="panel" role="tabpanel" tabindex="0" aria-labelledby="tab-${bench.panel}">
      ${panel.render(bench)}
    </div>
  </div>`;
}
