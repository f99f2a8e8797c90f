import { html, nothing, type TemplateResult } from 'lit';
import type { Lesson } from '../play/lesson.js';
import { formatNumber } from '../words.js';
import type { Workbench } from '../workbench.js';
import { checkField, facts, note, numberField, section, selectField, textButton } from './fields.js';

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

/** On hexes the one estimate is the number of steps. */
const HEX_HEURISTICS = [['octile', 'Steps'], HEURISTICS[3]] as const;

const REASONS = {
  'start-blocked': 'the start is a wall',
  'goal-blocked': 'the goal is a wall',
  'no-route': 'none: no open cell is left',
};

function outcomeOf({ search }: Lesson): string {
  const path = search?.path;
  if (!path) return 'not yet known';
  return path.reason ? REASONS[path.reason] : `costs ${formatNumber(path.cost, 2)}`;
}

export function searchPanel(bench: Workbench): TemplateResult {
  const { lesson, analyst } = bench;
  const { settings, view } = lesson;
  const { width, height, topology } = bench.document.level;
  if (!lesson.shown) {
    return section(
      'Watch A*',
      html`${textButton('Resume', () => bench.toolbox.choose('search'))}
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
  const heuristics = topology
    ? HEX_HEURISTICS
    : HEURISTICS.filter(([name]) => name !== 'manhattan' || settings.diagonals === 'never');
  const heuristic = topology && settings.heuristic !== 'none' ? 'octile' : settings.heuristic;
  return html`${section(
    'Watch A*',
    html`${facts([
      ['Open cells', formatNumber(view?.open.f.length ?? 0)],
      ['Closed cells', formatNumber(view?.closed.f.length ?? 0)],
      ['The path', outcomeOf(lesson)],
    ])}
    ${note('Each step closes the open cell with the least f: its cost so far, g, plus the estimate of the rest, h.')}
    ${settings.weight > 1 ? note(`The weight multiplies h by ${formatNumber(settings.weight, 2)}. Fewer cells are closed, and the path may cost up to that many times the least.`) : nothing}
    ${textButton('Finish', () => lesson.finish())}`,
  )}
  ${section(
    'Search',
    html`${topology ? nothing : selectField('Diagonal steps', settings.diagonals, DIAGONALS, (diagonals) => lesson.change({ diagonals }))}
    ${selectField('Heuristic', heuristic, heuristics, (heuristic) => lesson.change({ heuristic }))}
    ${numberField('Weight', settings.weight, { min: 1, max: 100 }, (weight) => lesson.change({ weight }))}
    ${numberField('Steps a second', settings.stepsPerSecond, { min: 1, max: 100_000 }, (stepsPerSecond) => lesson.change({ stepsPerSecond }))}
    ${end('start', 'Start')} ${end('goal', 'Goal')}
    ${topology ? nothing : checkField('Show the flow field', analyst.settings.overlay === 'flow', (shown) => analyst.change({ overlay: shown ? 'flow' : 'none' }))}`,
  )}`;
}
