// What floats over the map for a while.
import { html, nothing, type TemplateResult } from 'lit';
import type { Notice } from '../notices.js';
import type { Workbench } from '../workbench.js';
import { iconButton } from './fields.js';
import { icon } from './icons.js';

export function hud({ notices, files, analyst, dropping }: Workbench): TemplateResult {
  const progress = files.progress ?? analyst.progress;
  const message = (notice: Notice) =>
    html`<div class="message ${notice.kind}" role=${notice.kind === 'error' ? 'alert' : nothing}>
      ${notice.kind === 'error' ? icon('warning') : nothing}<span>${notice.text}</span>
      ${iconButton('close', 'Dismiss', () => notices.dismiss(notice.text))}
    </div>`;
  return html`<div class="hud">
    <div class="messages" aria-live="polite">
      ${
        progress &&
        html`<div class="message">
          <span>${progress}…</span><progress aria-label=${progress}></progress>
          ${files.reading ? iconButton('close', 'Cancel', () => files.cancel()) : nothing}
        </div>`
      }
      ${notices.list.map(message)}
    </div>
    ${dropping ? html`<div class="drop">Drop a level with its tilesets</div>` : nothing}
    <div class="unseen" aria-live="polite">${analyst.wouldBlock ? 'Blocks a route' : notices.spoken}</div>
  </div>`;
}
