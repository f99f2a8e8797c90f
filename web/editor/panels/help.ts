import { html, type TemplateResult } from 'lit';
import { SHORTCUTS } from '../tools/keys.js';
import { TOOLS } from '../tools/tools.js';
import type { Workbench } from '../workbench.js';
import { iconButton } from './fields.js';

export function helpDialog(bench: Workbench): TemplateResult {
  const close = () => bench.set({ helping: false });
  const tools = bench.toolbox.offered.map((name) => [TOOLS[name].key.toUpperCase(), TOOLS[name].label]);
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
