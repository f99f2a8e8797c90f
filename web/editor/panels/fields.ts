import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { MAX_NAME_LENGTH } from '../../common/constants.js';
import { icon, type IconName } from './icons.js';

const inputOf = (event: Event) => event.target as HTMLInputElement;

/** Hands on what was typed. The field then shows what the level has, which may be something else. */
const entering = (change: (input: HTMLInputElement) => void) => (event: Event) => {
  const input = inputOf(event);
  change(input);
  input.value = input.defaultValue;
};

/** Over a number that has the focus, the wheel would change it and not scroll. */
export const leaveOnWheel = {
  passive: true,
  handleEvent(event: Event): void {
    const input = inputOf(event);
    if (input.matches(':focus')) input.closest<HTMLElement>('.editor')!.focus({ preventScroll: true });
  },
};

interface ButtonOptions {
  pressed?: boolean;
  disabled?: boolean;
  shortcut?: string;
  primary?: boolean;
}

export const iconButton = (
  name: IconName,
  label: string,
  click: () => void,
  { pressed, disabled, shortcut, primary }: ButtonOptions = {},
): TemplateResult =>
  html`<button
    type="button"
    class=${primary ? 'square primary' : 'square'}
    aria-label=${label}
    title=${shortcut ? `${label} (${shortcut})` : label}
    aria-pressed=${pressed ?? nothing}
    aria-disabled=${disabled || nothing}
    @click=${() => disabled || click()}
  >
    ${icon(name)}
  </button>`;

export const textButton = (label: string, click: () => void): TemplateResult =>
  html`<button type="button" class="outlined" @click=${click}>${label}</button>`;

export interface NumberRange {
  min: number;
  max: number;
  /** Whether only whole numbers make sense. */
  whole?: boolean;
  /** What an empty field means. Without it, the field cannot be left empty. */
  empty?: string;
}

/** A number, brought into its range when it is entered. */
export function numberField(
  label: string,
  value: number | undefined,
  { min, max, whole, empty }: NumberRange,
  change: (value: number | undefined) => void,
): TemplateResult {
  const shown = value === undefined ? '' : String(Number(value.toFixed(4)));
  const changed = entering(({ valueAsNumber }) => {
    const typed = whole ? Math.round(valueAsNumber) : valueAsNumber;
    const next = Number.isNaN(typed) ? (empty ? undefined : value) : Math.min(max, Math.max(min, typed));
    if (next !== value) change(next);
  });
  return html`<label class="field">
    <span>${label}</span>
    <input
      type="number"
      min=${min}
      max=${max}
      step=${whole ? 1 : 'any'}
      placeholder=${empty ?? nothing}
      value=${shown}
      .value=${shown}
      @wheel=${leaveOnWheel}
      @change=${changed}
    />
  </label>`;
}

/** A line of text. With `known`, which are offered as it is typed, it is a name for the engine. */
export function textField(
  label: string,
  value: string,
  change: (value: string) => void,
  { known, empty }: { known?: readonly string[]; empty?: string } = {},
): TemplateResult {
  const list = known && `known-${label}`;
  return html`<label class="field wide">
    <span>${label}</span>
    <input
      type="text"
      list=${list ?? nothing}
      maxlength=${known ? MAX_NAME_LENGTH : nothing}
      placeholder=${empty ?? nothing}
      value=${value}
      .value=${value}
      @change=${entering((input) => change(input.value))}
    />
    ${known && html`<datalist id=${list}>${known.map((name) => html`<option value=${name}></option>`)}</datalist>`}
  </label>`;
}

export function selectField<Value>(
  label: string,
  value: Value,
  choices: readonly (readonly [Value, string])[],
  change: (value: Value) => void,
): TemplateResult {
  const changed = (event: Event) => change(choices[(event.target as HTMLSelectElement).selectedIndex][0]);
  return html`<label class="field wide">
    <span>${label}</span>
    <select @change=${changed}>
      ${choices.map(([choice, text]) => html`<option .selected=${live(choice === value)}>${text}</option>`)}
    </select>
  </label>`;
}

export const checkField = (
  label: string,
  checked: boolean,
  change: (checked: boolean) => void,
): TemplateResult =>
  html`<label class="check wide">
    <input
      type="checkbox"
      .checked=${live(checked)}
      @change=${(event: Event) => change(inputOf(event).checked)}
    />
    <span>${label}</span>
  </label>`;

export const radioField = (
  group: string,
  label: unknown,
  checked: boolean,
  choose: () => void,
): TemplateResult =>
  html`<label class="check wide">
    <input type="radio" name=${group} .checked=${live(checked)} @change=${choose} />
    <span>${label}</span>
  </label>`;

export const section = (title: string, content: unknown, disabled = false): TemplateResult =>
  html`<fieldset ?disabled=${disabled}>
    <legend>${title}</legend>
    <div class="fields">${content}</div>
  </fieldset>`;

export const note = (text: unknown): TemplateResult => html`<p class="note wide">${text}</p>`;

export const facts = (rows: [string, unknown][]): TemplateResult =>
  html`<dl class="facts wide">
    ${rows.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
