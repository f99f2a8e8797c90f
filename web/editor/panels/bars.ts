import { html, nothing, type TemplateResult } from 'lit';
import { SPEEDS } from '../play/player.js';
import { describeCell } from '../tools/keys.js';
import { TOOLS, toolsFor } from '../tools/tools.js';
import type { Workbench } from '../workbench.js';
import type { FrameStats } from '../view/stage.js';
import { formatNumber, iconButton, selectField } from './fields.js';

const HEXES_HINT = 'Hexes can be viewed and saved here, but not painted, played or analysed.';

function fileButtons(bench: Workbench): TemplateResult {
  const { files, document } = bench;
  const save = iconButton('save', 'Save', () => void files.download('gridstrike'), { shortcut: 'Ctrl+S' });
  if (bench.readonly) return save;
  const history = (name: 'undo' | 'redo', verb: string, label: string | undefined, shortcut: string) =>
    iconButton(name, label ? `${verb}: ${label}` : verb, () => bench[name](), { disabled: !label, shortcut });
  return html`${iconButton('open', 'Open', () => files.choose(), { shortcut: 'Ctrl+O' })} ${save}
  ${history('undo', 'Undo', document.undoLabel, 'Ctrl+Z')}
  ${history('redo', 'Redo', document.redoLabel, 'Ctrl+Shift+Z')}`;
}

export function topBar(bench: Workbench): TemplateResult {
  const { player } = bench;
  const [toggle, label] = player.playing ? (['pause', 'Pause'] as const) : (['play', 'Play'] as const);
  const speeds = SPEEDS.map((speed) => [speed, `${speed}×`] as const);
  return html`<div class="top" part="toolbar">
    <slot name="start"></slot>
    <div class="group file" role="group" aria-label="File">${fileButtons(bench)}</div>
    <div class="group transport" role="group" aria-label="Playback">
      ${iconButton('reset', 'Reset', () => player.reset(), { shortcut: ',', disabled: !player.battle })}
      ${iconButton(toggle, label, () => player.toggle(), { shortcut: 'Space', primary: true, disabled: bench.onHexes })}
      ${iconButton('step', 'One tick', () => player.step(), { shortcut: '.', disabled: bench.onHexes })}
      ${selectField('Speed', player.speed, speeds, (speed) => player.setSpeed(speed))}
    </div>
    <slot name="end"></slot>
  </div>`;
}

export function toolRail(bench: Workbench): TemplateResult {
  const buttons = toolsFor(bench).map((name, index, names) => {
    const { label, key, kind } = TOOLS[name];
    const options = { pressed: bench.tool === name, shortcut: key.toUpperCase() };
    const divider =
      index > 0 && TOOLS[names[index - 1]].kind !== kind ? html`<i class="divider"></i>` : nothing;
    return html`${divider}${iconButton(name, label, () => bench.chooseTool(name), options)}`;
  });
  return html`<div class="rail" part="tools" role="group" aria-label="Tools">${buttons}</div>`;
}

export function statusBar(bench: Workbench, stats: FrameStats | undefined): TemplateResult {
  const { battle, playing } = bench.player;
  const figure = (value: string, unit: string, name = '') =>
    html`<span class=${name}><b>${value}</b> ${unit}</span>`;
  return html`<div class="status" part="status">
    <span class="hint" id="hint">${bench.onHexes ? HEXES_HINT : TOOLS[bench.tool].hint}</span>
    <span class="cell">${bench.cursor && describeCell(bench, bench.cursor)}</span>
    ${battle ? figure(formatNumber(battle.units.count), 'units') : nothing}
    ${
      battle && stats
        ? html`${figure(stats.engineMs.toFixed(2), 'ms/frame in the engine', 'engine')}
          ${playing ? figure(stats.framesPerSecond.toFixed(0), 'fps') : nothing}`
        : nothing
    }
  </div>`;
}
