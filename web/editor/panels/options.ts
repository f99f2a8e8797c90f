// The bar above the map: the tool's settings, and how to use it.
import { html, nothing, type TemplateResult } from 'lit';
import { MATERIALS } from '../tools/keys.js';
import type { Toolbox } from '../tools/toolbox.js';
import { TOOLS } from '../tools/tools.js';
import { numberField, radioField, textField } from './fields.js';

const EDGES = [
  ['wall', 'Blocks sight'],
  ['window', 'Window'],
  ['none', 'Erase'],
] as const;

const COSTS = { mud: { min: 0.01, max: 10_000 }, road: { min: 0.01, max: 1 } };

const segments = (label: string, radios: TemplateResult[]) =>
  html`<div class="segments" role="radiogroup" aria-label=${label}>${radios}</div>`;

function paintOptions(toolbox: Toolbox): TemplateResult {
  const { brush, tool, document } = toolbox;
  const { material } = brush;
  const change = (changes: Partial<typeof brush>) => toolbox.changeBrush(changes);
  if (tool === 'edge')
    return segments(
      'Kind',
      EDGES.map(([edge, label]) => radioField('edge', label, brush.edge === edge, () => change({ edge }))),
    );
  const radios = MATERIALS.map((name) =>
    radioField('material', name[0].toUpperCase() + name.slice(1), name === material, () =>
      change({ material: name }),
    ),
  );
  const known = document.level.terrain?.names ?? [];
  return html`${segments('Material', radios)}
  ${material === 'mud' || material === 'road' ? numberField('Cost', brush[material], COSTS[material], (cost) => change({ [material]: cost })) : nothing}
  ${material === 'terrain' ? textField('Kind', brush.terrain, (name) => change({ terrain: name.trim() }), { known, empty: 'none' }) : nothing}
  ${tool === 'brush' || tool === 'line' ? numberField('Size', brush.size, { min: 1, max: 256, whole: true }, (size) => change({ size })) : nothing}`;
}

export function optionsBar(toolbox: Toolbox): TemplateResult {
  const { kind, hint } = TOOLS[toolbox.tool];
  return html`<div class="bar above">
    ${kind === 'paint' ? html`<div class="options" role="group" aria-label="Paint">${paintOptions(toolbox)}</div>` : nothing}
    <span class="hint" id="hint">${hint}</span>
  </div>`;
}
