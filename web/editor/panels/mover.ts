import { BLOCKED, type MoverSettings } from 'gridstrike';
import type { Properties } from 'gridstrike/formats';
import { html, type TemplateResult } from 'lit';
import type { LevelDocument } from '../document/document.js';
import { moversOf } from '../rules/units.js';
import { note, numberField, textField } from './fields.js';

/** A walker's mover, and what that pays on each terrain. A name that the level lacks makes a new one. */
export function moverFields(
  document: LevelDocument,
  name: string,
  choose: (name: string | undefined) => void,
): TemplateResult {
  const { level } = document;
  const movers = moversOf(level);
  const define = (defined: string, mover: MoverSettings) =>
    document.update({
      properties: { ...level.properties, movers: { ...movers, [defined]: mover } as Properties },
    });
  const entered = (typed: string) => {
    const chosen = typed.trim();
    if (chosen && !Object.hasOwn(movers, chosen)) define(chosen, {});
    choose(chosen || undefined);
  };
  const field = textField('Mover', name, entered, { known: Object.keys(movers), empty: 'none' });
  if (!name)
    return html`${field} ${note('Name one, such as tank or boat, to give it costs for each terrain.')}`;

  const mover = movers[name];
  const { terrain = {}, otherwise = 1 } = mover;
  const factor = (label: string, value: number, changed: (factor: number) => MoverSettings) =>
    numberField(
      label,
      value === BLOCKED ? undefined : value,
      { min: 0, max: 10_000, empty: 'blocked' },
      (typed) => {
        define(name, { ...mover, ...changed(typed ? Math.max(0.01, typed) : BLOCKED) });
        document.commit(`Edit ${name}`);
      },
    );
  return html`${field}
  ${level.terrain?.names.map((kind) =>
    factor(`On ${kind}`, Object.hasOwn(terrain, kind) ? terrain[kind] : otherwise, (value) => ({
      terrain: { ...terrain, [kind]: value },
    })),
  )}
  ${factor('Elsewhere', otherwise, (value) => ({ otherwise: value }))}
  ${note('Each multiplies the cost of a cell, for all who have this mover. Empty is a wall.')}`;
}
