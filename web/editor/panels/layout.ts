import { html, type TemplateResult } from 'lit';
import { droppedFiles } from '../files/drop.js';
import { handleKey } from '../tools/keys.js';
import { grabAt } from '../tools/select.js';
import { swatches } from '../view/colors.js';
import type { Stage } from '../view/stage.js';
import type { Workbench } from '../workbench.js';
import { statusBar, toolRail, topBar } from './bars.js';
import { helpDialog, hud } from './hud.js';
import { sidebar } from './sidebar.js';

export function layout(bench: Workbench, stage: Stage | undefined): TemplateResult {
  const keydown = (event: KeyboardEvent) => {
    // What a host has put in the slots keeps its own keys.
    if ((event.currentTarget as Element).contains(event.target as Element)) handleKey(bench, event);
  };
  const carry = (event: DragEvent) => {
    if (bench.readonly || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    bench.set({ dropping: event.type === 'dragover' });
    if (event.type !== 'drop') return;
    droppedFiles(event.dataTransfer).then(
      (files) => bench.files.openFiles(files),
      (error) => bench.fail(error),
    );
  };
  const grabbing = bench.tool === 'select' && !bench.readonly && bench.cursor && grabAt(bench, bench.cursor);
  return html`<div class="editor" @keydown=${keydown} @dragover=${carry} @dragleave=${carry} @drop=${carry}>
    ${topBar(bench)} ${toolRail(bench)}
    <div class="stage">
      <div
        class="map ${bench.tool} ${grabbing ? 'grabbing' : ''}"
        part="map"
        tabindex="0"
        role="application"
        aria-label="Map. Arrows move the cursor, Enter uses the tool, question mark lists all keys."
        aria-describedby="hint"
      >
        <canvas class="scene" aria-hidden="true"></canvas><canvas class="ground" aria-hidden="true"></canvas>
      </div>
      ${hud(bench, stage?.theme)}
    </div>
    ${sidebar(bench)} ${statusBar(bench, stage?.stats)} ${helpDialog(bench)} ${swatches}
  </div>`;
}
