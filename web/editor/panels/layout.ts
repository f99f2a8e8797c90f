import { html, type TemplateResult } from 'lit';
import { droppedFiles } from '../files/drop.js';
import { handleKey } from '../tools/keys.js';
import { grabAt } from '../tools/select.js';
import { swatches } from '../view/colors.js';
import type { Stage } from '../view/stage.js';
import type { Workbench } from '../workbench.js';
import { statusBar, toolRail, topBar } from './bars.js';
import { helpDialog } from './help.js';
import { hud } from './hud.js';
import { legendBar } from './legend.js';
import { optionsBar } from './options.js';
import { sidebar } from './sidebar.js';

export function layout(bench: Workbench, stage: Stage | undefined): TemplateResult {
  const { toolbox, document } = bench;
  const keydown = (event: KeyboardEvent) => handleKey(bench, event);
  const carry = (event: DragEvent) => {
    if (document.readonly || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    bench.set({ dropping: event.type === 'dragover' });
    if (event.type !== 'drop') return;
    droppedFiles(event.dataTransfer).then(
      (files) => bench.files.openFiles(files),
      (error) => bench.notices.fail(error),
    );
  };
  const grabbing =
    toolbox.tool === 'select' && !document.readonly && toolbox.cursor && grabAt(toolbox, toolbox.cursor);
  return html`<div
    class="editor"
    tabindex="-1"
    @keydown=${keydown}
    @dragover=${carry}
    @dragleave=${carry}
    @drop=${carry}
  >
    ${topBar(bench)} ${toolRail(bench)} ${optionsBar(toolbox)}
    <div class="stage">
      <div
        class="map ${toolbox.tool} ${grabbing ? 'grabbing' : ''}"
        part="map"
        tabindex="0"
        role="application"
        aria-label="Map. Arrows move the cursor, Enter uses the tool, question mark lists all keys."
        aria-describedby="hint"
      >
        <canvas class="scene" aria-hidden="true"></canvas><canvas class="ground" aria-hidden="true"></canvas>
      </div>
      ${hud(bench)}
    </div>
    ${legendBar(bench, stage?.theme)} ${sidebar(bench)} ${statusBar(bench, stage?.meter)} ${helpDialog(bench)}
    ${swatches}
  </div>`;
}
