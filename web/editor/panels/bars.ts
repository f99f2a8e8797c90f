import { html, nothing, type TemplateResult } from 'lit';
import { SPEEDS, toggle } from '../play/transport.js';
import { describeCell } from '../tools/cursor.js';
import { TOOLS } from '../tools/tools.js';
import type { Meter } from '../view/meter.js';
import { formatNumber } from '../words.js';
import type { Workbench } from '../workbench.js';
import { iconButton, selectField } from './fields.js';

function fileButtons(bench: Workbench): TemplateResult {
  const { files, document, toolbox } = bench;
  const save = iconButton('save', 'Save', () => void files.download('gridstrike'), { shortcut: 'Ctrl+S' });
  if (document.readonly) return save;
  const history = (name: 'undo' | 'redo', verb: string, label: string | undefined, shortcut: string) =>
    iconButton(name, label ? `${verb}: ${label}` : verb, () => toolbox[name](), {
      disabled: !label,
      shortcut,
    });
  return html`${iconButton('open', 'Open', () => files.choose(), { shortcut: 'Ctrl+O' })} ${save}
  ${history('undo', 'Undo', document.undoLabel, 'Ctrl+Z')}
  ${history('redo', 'Redo', document.redoLabel, 'Ctrl+Shift+Z')}`;
}

export function topBar(bench: Workbench): TemplateResult {
  const { transport, notices } = bench;
  const disabled = !!transport.refusal;
  const setSpeed = (speed: number) => {
    transport.speed = speed;
    notices.refresh();
  };
  const [action, label] = transport.playing ? (['pause', 'Pause'] as const) : (['play', 'Play'] as const);
  const speeds = SPEEDS.map((speed) => [speed, `${speed}×`] as const);
  return html`<div class="top" part="toolbar">
    <slot name="start"></slot>
    <div class="group file" role="group" aria-label="File">${fileButtons(bench)}</div>
    <div class="group transport" role="group" aria-label="Playback">
      ${iconButton('reset', 'Reset', () => transport.reset(), { shortcut: ',', disabled: !transport.started })}
      ${iconButton(action, label, () => toggle(transport), { shortcut: 'Space', primary: true, disabled })}
      ${iconButton('step', bench.lesson.shown ? 'Close one cell' : 'One tick', () => transport.step(), { shortcut: '.', disabled })}
      ${selectField('Speed', transport.speed, speeds, setSpeed)}
    </div>
    <slot name="end"></slot>
  </div>`;
}

export function toolRail({ toolbox }: Workbench): TemplateResult {
  const buttons = toolbox.offered.map((name, index, names) => {
    const { label, key, kind } = TOOLS[name];
    const options = { pressed: toolbox.tool === name, shortcut: key.toUpperCase() };
    const divider =
      index > 0 && TOOLS[names[index - 1]].kind !== kind ? html`<i class="divider"></i>` : nothing;
    return html`${divider}${iconButton(name, label, () => toolbox.choose(name), options)}`;
  });
  return html`<div class="rail" part="tools" role="group" aria-label="Tools">${buttons}</div>`;
}

export function statusBar(bench: Workbench, meter: Meter | undefined): TemplateResult {
  const {
    toolbox: { cursor },
    document,
    transport,
    player,
  } = bench;
  const battle = transport === player && player.battle;
  const stats = battle && meter?.statsOf(battle);
  const figure = (value: string, unit: string, name = '') =>
    html`<span class=${name}><b>${value}</b> ${unit}</span>`;
  return html`<div class="status" part="status">
    <span class="cell">${cursor && describeCell(document.level, cursor)}</span>
    ${transport.refusal && html`<span class="refusal">${transport.refusal}</span>`}
    ${battle ? figure(formatNumber(battle.units.count), 'units') : nothing}
    ${
      stats
        ? html`${figure(stats.engineMs.toFixed(2), 'ms/frame in the engine', 'engine')}
          ${player.playing ? figure(stats.framesPerSecond.toFixed(0), 'fps') : nothing}`
        : nothing
    }
  </div>`;
}
