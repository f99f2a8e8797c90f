import { css } from 'lit';

/** Colours, type and controls. */
export const baseStyles = css`
  :host {
    display: block;
    height: 600px;
    container-type: inline-size;
    color-scheme: light dark;
  }
  :host([hidden]) {
    display: none;
  }
  :host([theme='light']) {
    color-scheme: light;
  }
  :host([theme='dark']) {
    color-scheme: dark;
  }
  .editor {
    --surface: var(--gridstrike-surface, light-dark(#ffffff, #1a1f29));
    --backdrop: var(--gridstrike-backdrop, light-dark(#e7eaf0, #0d1016));
    --text: var(--gridstrike-text, light-dark(#1b2433, #e6ebf3));
    --muted: var(--gridstrike-muted, light-dark(#566176, #9aa6ba));
    --border: var(--gridstrike-border, light-dark(#d8dde6, #2c3443));
    --accent: var(--gridstrike-accent, light-dark(#2458d6, #8fb4ff));
    --danger: var(--gridstrike-danger, light-dark(#b5330a, #ff9473));
    --radius: var(--gridstrike-radius, 6px);
    --hover: color-mix(in srgb, var(--text) 7%, var(--surface));
    --chosen: color-mix(in srgb, var(--accent) 14%, var(--surface));
    --control: 32px;
    font: 13px/1.4 var(--gridstrike-font, system-ui, 'Segoe UI', 'Liberation Sans', sans-serif);
    font-variant-numeric: tabular-nums;
    text-align: start;
    color: var(--text);
    background: var(--surface);
    accent-color: var(--accent);
  }
  @media (pointer: coarse) {
    .editor {
      --control: 38px;
    }
  }
  * {
    box-sizing: border-box;
    scrollbar-width: thin;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  b {
    font-weight: 600;
  }
  p,
  dl,
  dd {
    margin: 0;
  }
  button,
  input,
  select {
    font: inherit;
    color: inherit;
  }
  button {
    padding: 0;
    border: 0;
    border-radius: var(--radius);
    background: none;
    cursor: pointer;
  }
  @media (hover: hover) {
    button:hover {
      background: var(--hover);
    }
  }
  button[aria-pressed='true'] {
    color: var(--accent);
    background: var(--chosen);
  }
  button[aria-disabled],
  button:disabled {
    opacity: 0.35;
    background: none;
    cursor: default;
  }
  .square {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--control);
    height: var(--control);
  }
  button.primary {
    width: 44px;
    color: var(--surface);
    background: var(--accent);
  }
  button.primary:focus-visible {
    outline-offset: 2px;
  }
  button.primary .icon {
    fill: currentColor;
    stroke-width: 2.4;
  }
  .outlined {
    height: 30px;
    border: 1px solid var(--border);
    font-weight: 500;
  }
  .icon {
    flex: none;
    width: 20px;
    height: 20px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .field {
    display: grid;
    gap: 3px;
    min-width: 0;
  }
  .field > span {
    font-size: 12px;
    color: var(--muted);
  }
  .field input,
  select {
    width: 100%;
    min-width: 0;
    height: 30px;
    padding: 0 8px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--backdrop) 35%, var(--surface));
  }
  ::placeholder {
    color: var(--muted);
  }
  .check {
    display: flex;
    gap: 8px;
    align-items: center;
    min-height: 24px;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .check input {
    flex: none;
    width: 15px;
    height: 15px;
    margin: 0;
  }
  .unseen,
  .transport .field > span,
  .swatches {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  .swatches i {
    transition: color 1ms;
    forced-color-adjust: none;
  }
  @media (forced-colors: active) {
    [aria-pressed='true'],
    [aria-selected='true'],
    .segments :has(:checked) {
      border: 2px solid Highlight;
    }
  }
`;
