// The bar below the map.
import { legendOf, type Legend, type Theme } from 'gridstrike/draw';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { isAttacker } from '../document/entities.js';
import { ZOOM_STEP } from '../view/viewport.js';
import type { Workbench } from '../workbench.js';
import { iconButton } from './fields.js';
import { icon } from './icons.js';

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

function legends({ analyst: { findings, settings }, lesson, document }: Workbench, theme: Theme): Legend[] {
  const rows = findings?.layer ? [legendOf(findings.layer.name, { theme, max: findings.layer.max })] : [];
  if (lesson.shown) return [...rows, legendOf('search', { theme })];
  const routes = legendOf('routes', { theme });
  const entries = routes.entries.filter((_, index) => (index === 0 ? settings.routes : settings.safest));
  if (settings.ranges && document.level.entities.some(isAttacker)) rows.push(legendOf('shapes', { theme }));
  if (findings?.routes.length && entries.length > 0) rows.push({ ...routes, entries });
  return rows;
}

export function legendBar(bench: Workbench, theme: Theme | undefined): TemplateResult {
  const { viewport, analyst } = bench;
  const cutOff = analyst.findings?.routes.filter(({ found }) => !found).map(({ spawn }) => spawn) ?? [];
  const others = cutOff.length > 1 ? ` and ${cutOff.length - 1} more` : '';
  return html`<div class="bar below">
    <div class="legend" role="group" aria-label="Legend" tabindex="0">
      <div class="cut-off warning" aria-live="polite">
        ${cutOff.length > 0 ? html`${icon('warning')}<b>No route from ${cutOff[0]}${others}</b>` : nothing}
      </div>
      ${theme && legends(bench, theme).map(legendRow)}
    </div>
    <div class="group zoom" role="group" aria-label="View">
      ${iconButton('minus', 'Zoom out', () => viewport.zoomBy(1 / ZOOM_STEP), { shortcut: '−' })}
      ${iconButton('plus', 'Zoom in', () => viewport.zoomBy(ZOOM_STEP), { shortcut: '+' })}
      ${iconButton('fit', 'Fit the map', () => viewport.fit(), { shortcut: '0' })}
      ${iconButton('keys', 'Keyboard shortcuts', () => bench.set({ helping: true }), { shortcut: '?' })}
    </div>
  </div>`;
}
