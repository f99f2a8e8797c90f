import { html, type TemplateResult } from 'lit';

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Outlines on a 20 × 20 grid. */
const PATHS = {
  select: 'M4.5 3l11 6-4.8 1.7L9 15.5zM11 11l4.5 5',
  pan: 'M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2',
  brush: 'M8 10.5L15 3l2 2-7.5 7zM7.5 11c-3.5 0-2 4.5-4.5 5.5 4 1 7-1 6-4',
  line: `M6 14l8-8${ring(4.5, 15.5, 1.8)}${ring(15.5, 4.5, 1.8)}`,
  rectangle: 'M3 5h14v10H3z',
  fill: 'M6.5 2.5L14 10l-6 6-5.5-5.5L8.5 4.5M3 10h11M16.5 13c-2.5 3.5 2.5 3.5 0 0',
  edge: 'M10 2.5v15M7 6H3v8h4M13 6h4v8h-4',
  tower: 'M5 3v4l1.5 1.5L6 17h8l-.5-8.5L15 7V3h-2.5v1.8h-5V3zM10 17v-3.5',
  lighthouse:
    'M7 17l1.3-9h3.4L13 17zM8.3 8V5L10 3l1.7 2v3M5 17h10M5.5 5l-3-1M5.5 7l-3 1M14.5 5l3-1M14.5 7l3 1',
  wall: 'M11.5 2.5l-7 8.5h5l-1 6.5 7-8.5h-5z',
  spawn: `${ring(10, 10, 7)}M8.3 7l4.7 3-4.7 3z`,
  goal: 'M5 17.5V3h10.5L13 6.7l2.5 3.8H5',
  hero: 'M10 2.7l2.2 4.8 5.2.6-3.8 3.6 1 5.1-4.6-2.5-4.6 2.5 1-5.1-3.8-3.6 5.2-.6z',
  unit: `${ring(10, 10, 5.5)}${ring(10, 10, 1)}`,
  other: 'M10 4l6 6-6 6-6-6z',
  search: `${ring(4.5, 15.5, 2)}${ring(15.5, 4.5, 2)}M6.5 15.5H13a2.75 2.75 0 0 0 0-5.5H7a2.75 2.75 0 0 1 0-5.5h6.5`,
  play: 'M6 3.5l10 6.5-10 6.5z',
  pause: 'M7 4v12M13 4v12',
  step: 'M5 4.5l7.5 5.5L5 15.5zM15.5 4.5v11',
  reset: 'M4 8a6.3 6.3 0 1 1 .2 4.5M3.5 3.5V8H8',
  undo: 'M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8',
  redo: 'M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 0 0 8 16h4',
  open: 'M2.5 15.5v-11h5l2 2h6V9M2.5 15.5L5 9h13l-2.5 6.5z',
  save: 'M10 3v9.5M6.5 9l3.5 3.5L13.5 9M3.5 13v3.5h13V13',
  delete: 'M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5L6 17h8l1-11.5',
  plus: 'M10 4.5v11M4.5 10h11',
  minus: 'M4.5 10h11',
  fit: 'M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4',
  close: 'M5 5l10 10M15 5L5 15',
  keys: 'M2.5 5h15v10h-15zM6 8.2h.01M8.7 8.2h.01M11.3 8.2h.01M14 8.2h.01M6.5 12h7',
  warning: 'M10 3l7.5 13.5h-15zM10 8.5v3.5M10 14.3h.01',
};

export type IconName = keyof typeof PATHS;

export const icon = (name: IconName): TemplateResult =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;
