// What floats over the map.
import { legendOf, type Legend, type Theme } from 'gridstrike/draw';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { isAttacker } from '../document/entities.js';
import { SHORTCUTS, ZOOM_STEP } from '../tools/keys.js';
import { TOOLS, toolsFor } from '../tools/tools.js';
import type { Workbench } from '../workbench.js';
import { iconButton, numberField, radioField } from './fields.js';
import { icon } from './icons.js';

const MATERIALS = [
  ['wall', 'Wall'],
  ['mud', 'Mud'],
  ['ground', 'Ground'],
] as const;

function brushOptions(bench: Workbench): TemplateResult {
  const { brush, tool } = bench;
  const change = (changes: Partial<typeof brush>) => bench.set({ brush: { ...brush, ...changes } });
  return html`<div class="card brush" role="group" aria-label="Paint">
    <div class="segments" role="radiogroup" aria-label="Material">
      ${MATERIALS.map(([material, label]) =>
        radioField('material', label, brush.material === material, () => change({ material })),
      )}
    </div>
    ${brush.material === 'mud' ? numberField('Cost', brush.cost, { min: 0.01, max: 10_000 }, (cost) => change({ cost })) : nothing}
    ${
      tool === 'brush' || tool === 'line'
        ? numberField('Size', brush.size, { min: 1, max: 256, whole: true }, (size) => change({ size }))
        : nothing
    }
  </div>`;
}

// Swatches are SVG because its colours are attributes, which a strict content policy allows.
function legendRow({ title, entries, scale }: Legend): TemplateResult {
  const swatch = ({ color, mark }: Legend['entries'][number]) =>
    mark === 'area'
      ? svg`<rect x="2" width="12" height="12" rx="3" fill=${color}></rect>`
      : svg`<path d="M0 6h16" stroke=${color} stroke-width="2.5" stroke-dasharray=${mark === 'dashes' ? '4 2' : nothing}></path>`;
  return html`<div class="legend-row">
    <b>${title}</b>
    ${entries.map((entry) => html`<span><svg width="16" height="12" aria-hidden="true">${swatch(entry)}</svg>${entry.label}</span>`)}
    ${
      scale &&
      html`<span>
        ${scale.low}
        <svg width="96" height="10" aria-hidden="true">
          <linearGradient id="scale">
            ${scale.colors.map((color, index) => svg`<stop offset=${index / (scale.colors.length - 1)} stop-color=${color}></stop>`)}
          </linearGradient>
          <rect width="96" height="10" rx="3" fill="url(#scale)"></rect>
        </svg>
        ${scale.high}
      </span>`
    }
  </div>`;
}

function legends(bench: Workbench, theme: Theme): unknown {
  const { findings, settings } = bench.analyst;
  const rows: Legend[] = findings?.layer
    ? [legendOf(findings.layer.name, { theme, max: findings.layer.max })]
    : [];
  if (bench.lesson.shown) rows.push(legendOf('search', { theme }));
  else {
    const routes = legendOf('routes', { theme });
    const entries = routes.entries.filter((_, index) => (index === 0 ? settings.routes : settings.safest));
    if (bench.showRanges && bench.document.level.entities.some(isAttacker))
      rows.push(legendOf('shapes', { theme }));
    if (findings?.routes.length && entries.length > 0) rows.push({ ...routes, entries });
  }
  return rows.length > 0
    ? html`<div class="card legend" role="group" aria-label="Legend">${rows.map(legendRow)}</div>`
    : nothing;
}

function messages(bench: Workbench): TemplateResult {
  const { notices, files, analyst } = bench;
  const progress = files.progress ?? analyst.progress;
  const cutOff = analyst.findings?.routes.filter(({ found }) => !found).map(({ spawn }) => spawn) ?? [];
  const others = cutOff.length > 1 ? ` and ${cutOff.length - 1} more` : '';
  return html`<div class="messages" aria-live="polite">
    ${
      progress &&
      html`<div class="card message">
        <span>${progress}…</span><progress aria-label=${progress}></progress>
        ${files.reading ? iconButton('close', 'Cancel', () => files.cancel()) : nothing}
      </div>`
    }
    ${cutOff.length > 0 ? html`<div class="card message cut-off">${icon('warning')}<span>No route from ${cutOff[0]}${others}</span></div>` : nothing}
    ${notices.list.map(
      (notice) =>
        html`<div class="card message ${notice.kind}" role=${notice.kind === 'error' ? 'alert' : nothing}>
          ${notice.kind === 'error' ? icon('warning') : nothing}<span>${notice.text}</span>
          ${iconButton('close', 'Dismiss', () => notices.dismiss(notice))}
        </div>`,
    )}
  </div>`;
}

export function hud(bench: Workbench, theme: Theme | undefined): TemplateResult {
  const { viewport } = bench;
  return html`<div class="hud">
    <div class="hud-top">
      ${TOOLS[bench.tool].kind === 'paint' ? brushOptions(bench) : nothing} ${messages(bench)}
    </div>
    ${theme && legends(bench, theme)}
    <div class="card zoom" role="group" aria-label="View">
      ${iconButton('minus', 'Zoom out', () => viewport.zoomBy(1 / ZOOM_STEP), { shortcut: '−' })}
      ${iconButton('plus', 'Zoom in', () => viewport.zoomBy(ZOOM_STEP), { shortcut: '+' })}
      ${iconButton('fit', 'Fit the map', () => viewport.fit(), { shortcut: '0' })}
      ${iconButton('keys', 'Keyboard shortcuts', () => bench.set({ helping: true }), { shortcut: '?' })}
    </div>
    ${bench.dropping ? html`<div class="drop">Drop a level with its tilesets</div>` : nothing}
    <div class="unseen" aria-live="polite">${bench.analyst.wouldBlock ? 'Blocks a route' : bench.spoken}</div>
  </div>`;
}

export function helpDialog(bench: Workbench): TemplateResult {
  const close = () => bench.set({ helping: false });
  const tools = toolsFor(bench).map((name) => [TOOLS[name].key.toUpperCase(), TOOLS[name].label]);
  const list = (rows: string[][]) =>
    html`<dl>
      ${rows.map(
        ([keys, action]) =>
          html`<dt>${keys.split(' ').map((key) => html`<kbd>${key}</kbd>`)}</dt>
            <dd>${action}</dd>`,
      )}
    </dl>`;
  return html`<dialog aria-labelledby="help-title" @close=${close}>
    <div class="dialog-title">
      <b id="help-title">Keyboard shortcuts</b>${iconButton('close', 'Close', close)}
    </div>
    <div class="shortcuts">${list(SHORTCUTS)}${list(tools)}</div>
  </dialog>`;
}
