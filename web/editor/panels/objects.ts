import type { Entity } from 'gridstrike/formats';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { contains } from '../document/cells.js';
import { keyOf, kindOf, titleOf } from '../document/entities.js';
import type { Workbench } from '../workbench.js';
import { formatNumber } from '../words.js';
import { note, section } from './fields.js';
import { icon } from './icons.js';
import { inspector } from './inspector.js';

const MAX_LISTED = 200;

export function objectsPanel(bench: Workbench): TemplateResult {
  const selected = bench.selection.entity;
  const { level } = bench.document;
  const row = (entity: Entity) => {
    const choose = () => {
      bench.selection.set(entity === selected ? undefined : entity);
      bench.viewport.reveal(entity);
    };
    const state = bench.player.battle?.actorOf(entity)?.state ?? 'idle';
    const place = contains(level, entity)
      ? `${Math.floor(entity.x)}, ${Math.floor(entity.y)}`
      : 'off the map';
    return html`<button type="button" class="row wide" aria-pressed=${entity === selected} @click=${choose}>
      ${icon(kindOf(entity))}<span>${titleOf(entity)}</span>
      ${state === 'idle' ? nothing : html`<i class="dot swatch-${state}"></i>`}<small>${place}</small>
    </button>`;
  };
  const { length } = level.entities;
  return html`${selected ? keyed(keyOf(selected), inspector(bench.document, bench.selection, selected)) : nothing}
  ${section(
    `In this level (${formatNumber(length)})`,
    html`<div class="rows wide">${level.entities.slice(0, MAX_LISTED).map(row)}</div>
      ${length === 0 ? note('Nothing yet. Place a spawn, a goal and some towers, then press Play.') : nothing}
      ${length > MAX_LISTED ? note('The rest can be selected on the map, or with N.') : nothing}`,
  )}`;
}
