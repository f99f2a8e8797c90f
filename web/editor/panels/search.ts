import { html, type TemplateResult } from 'lit';
import type { Lesson } from '../play/lesson.js';
import type { Workbench } from '../workbench.js';
import {
  checkField,
  facts,
  formatNumber,
  iconButton,
  note,
  numberField,
  section,
  selectField,
  textButton,
} from './fields.js';

const DIAGONALS = [
  ['never', 'Never'],
  ['no-corners', 'Not past corners'],
  ['one-corner', 'Past one corner'],
  ['always', 'Always'],
] as const;

const HEURISTICS = [
  ['manhattan', 'Manhattan'],
  ['octile', 'Octile'],
  ['euclidean', 'Euclidean'],
  ['none', 'None (Dijkstra)'],
] as const;

const REASONS = {
  'start-blocked': 'the start is a wall',
  'goal-blocked': 'the goal is a wall',
  'no-route': 'there is no route',
};

function outcomeOf({ path }: Lesson): string {
  if (!path) return 'not yet known';
  return path.reason ? REASONS[path.reason] : `costs ${formatNumber(path.cost, 2)}`;
}

export function searchPanel(bench: Workbench): TemplateResult {
  const { lesson, analyst } = bench;
  const { settings, view } = lesson;
  const { width, height } = bench.document.level;
  if (!lesson.shown) {
    return section(
      'Watch A*',
      html`${textButton('Resume', () => bench.chooseTool('search'))}
      ${note('The search starts again on the level as you have edited it.')}`,
    );
  }
  const end = (name: 'start' | 'goal', label: string) =>
    (['x', 'y'] as const).map((axis) =>
      numberField(
        `${label} ${axis}`,
        settings[name][axis],
        { min: 0, max: (axis === 'x' ? width : height) - 1, whole: true },
        (value) => lesson.change({ [name]: { ...settings[name], [axis]: value } }),
      ),
    );
  const heuristics = HEURISTICS.filter(([name]) => name !== 'manhattan' || settings.diagonals === 'never');
  return html`${section(
    'Watch A*',
    html`<div class="group wide">
        ${iconButton('reset', 'Restart the search', () => lesson.restart())}
        ${iconButton(lesson.running ? 'pause' : 'play', lesson.running ? 'Pause the search' : 'Run the search', () => lesson.toggle(), { primary: true })}
        ${iconButton('step', 'Close one cell', () => lesson.step())}
        ${iconButton('finish', 'Finish the search', () => lesson.finish())}
      </div>
      ${facts([
        ['Open cells', formatNumber(view?.open.f.length ?? 0)],
        ['Closed cells', formatNumber(view?.closed.f.length ?? 0)],
        ['The path', outcomeOf(lesson)],
      ])}
      ${note('Each step closes the open cell with the least f: its cost so far, g, plus the estimate of the rest, h.')}`,
  )}
  ${section(
    'Search',
    html`${selectField('Diagonal steps', settings.diagonals, DIAGONALS, (diagonals) => lesson.change({ diagonals }))}
    ${selectField('Heuristic', settings.heuristic, heuristics, (heuristic) => lesson.change({ heuristic }))}
    ${numberField('Weight', settings.weight, { min: 1, max: 100 }, (weight) => lesson.change({ weight }))}
    ${numberField('Steps a second', settings.stepsPerSecond, { min: 1, max: 100_000 }, (stepsPerSecond) => lesson.change({ stepsPerSecond }))}
    ${end('start', 'Start')} ${end('goal', 'Goal')}
    ${checkField('Show the flow field', analyst.settings.overlay === 'flow', (shown) => analyst.change({ overlay: shown ? 'flow' : 'none' }))}`,
  )}`;
}
