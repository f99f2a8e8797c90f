import type { Exposure } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import { html, nothing, type TemplateResult } from 'lit';
import type { Report } from '../analysis/analyse.js';
import type { Analyst } from '../analysis/analyst.js';
import { OVERLAYS, type OverlayName } from '../analysis/overlays.js';
import { formatNumber } from '../words.js';
import { checkField, note, numberField, radioField, section } from './fields.js';
import { icon } from './icons.js';

const MEASURES: [keyof Exposure, string][] = [
  ['length', 'Length'],
  ['secondsUnderFire', 'Under fire, s'],
  ['damage', 'Expected damage'],
];
const MAX_REPORTS = 50;

const NEEDS: Partial<Record<OverlayName, string>> = { flow: 'a goal', unreachable: 'a spawn or a hero' };

function report({ spawn, found, exposure, safest }: Report): TemplateResult {
  if (!found)
    return html`<p class="report warning wide">
      ${icon('warning')}<span><b>${spawn}</b> has no route to its goal.</span>
    </p>`;
  const cell = (value: number | undefined) =>
    html`<td>${value === undefined ? '…' : formatNumber(value)}</td>`;
  return html`<div class="report wide">
    <table>
      <thead>
        <tr>
          <th scope="col">${spawn}</th>
          <th scope="col">route</th>
          <th scope="col">safest</th>
        </tr>
      </thead>
      <tbody>
        ${MEASURES.map(
          ([name, label]) =>
            html`<tr>
              <th scope="row">${label}</th>
              ${cell(exposure?.[name])}${cell(safest?.exposure?.[name])}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

export function analysisPanel({
  analyst,
  document,
}: {
  analyst: Analyst;
  document: { level: Level };
}): TemplateResult {
  if (document.level.topology)
    return section('Analysis', note('Analysis is of units at play, which move only on squares.'));
  const { settings, findings } = analyst;
  const routes = findings?.routes ?? [];
  const overlays = (Object.keys(OVERLAYS) as OverlayName[]).map((overlay) =>
    radioField('overlay', OVERLAYS[overlay], overlay === settings.overlay, () => analyst.change({ overlay })),
  );
  const layer = findings?.layer;
  const lacking = !layer && NEEDS[settings.overlay];
  return html`${section(
    'Overlay',
    html`${overlays} ${lacking ? note(`This overlay needs ${lacking}.`) : nothing}
    ${layer?.about ? note(`For ${layer.about}. Select a spawn or the hero to see it for them.`) : nothing}
    ${
      settings.overlay === 'fitting'
        ? numberField('Body size, cells', settings.bodySize, { min: 1, max: 64, whole: true }, (bodySize) =>
            analyst.change({ bodySize }),
          )
        : nothing
    }`,
  )}
  ${section(
    'Show',
    html`${checkField('Attack ranges', settings.ranges, (ranges) => analyst.change({ ranges }))}
    ${checkField('Routes', settings.routes, (shown) => analyst.change({ routes: shown }))}
    ${checkField('Safest routes', settings.safest, (safest) => analyst.change({ safest }))}`,
  )}
  ${section(
    'Spawns',
    html`${routes.slice(0, MAX_REPORTS).map(report)}
    ${routes.length > MAX_REPORTS ? note(`And ${routes.length - MAX_REPORTS} more.`) : nothing}
    ${note(routes.length > 0 ? 'For one minion alone, of its size and with its mover.' : 'Place a spawn and a goal to see their route.')}`,
  )}`;
}
