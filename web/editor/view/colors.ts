// The canvas takes its colours from CSS, so a host themes it like the rest. Each colour is resolved on a hidden
// swatch, whose transition also tells the stage when it has changed.
import { darkTheme, lightTheme, type Theme } from 'gridstrike/draw';
import { html, unsafeCSS } from 'lit';

const flatten = (theme: Theme): [string, string][] =>
  Object.entries(theme).flatMap(([key, value]: [string, string | string[]]): [string, string][] => {
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (typeof value === 'string') return [[name, value]];
    return value.map((color, index) => [`${name.replace(/s$/, '')}-${index}`, color]);
  });

const dark = new Map(flatten(darkTheme));

export const swatchStyles = unsafeCSS(
  flatten(lightTheme)
    .map(
      ([name, light]) =>
        `.swatch-${name}{color:var(--gridstrike-${name},light-dark(${light},${dark.get(name)}))}`,
    )
    .join(''),
);

export const swatches = html`<div class="swatches" aria-hidden="true">
  ${[...dark.keys()].map((name) => html`<i class="swatch-${name}"></i>`)}
</div>`;

export function readTheme(container: Element): Theme {
  const colors = Array.from(container.children, (swatch) => getComputedStyle(swatch).color);
  const entries = Object.entries(lightTheme).map(([key, value]) => [
    key,
    typeof value === 'string' ? colors.shift() : colors.splice(0, value.length),
  ]);
  return Object.fromEntries(entries);
}
