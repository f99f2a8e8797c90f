import {
  drawGrid,
  drawMarker,
  drawPath,
  drawSearch,
  drawShape,
  drawUnits,
  type DrawOptions,
  type Theme,
} from 'gridstrike/draw';
import type { Entity } from 'gridstrike/formats';
import { drawLayer } from '../analysis/overlays.js';
import { centreOf } from '../document/cells.js';
import { isAttacker, kindOf } from '../document/entities.js';
import { teamOf } from '../document/rules.js';
import type { Battle } from '../play/battle.js';
import type { Workbench } from '../workbench.js';
import { paintCursor, paintSelection, ring } from './guides.js';

export type Options = DrawOptions & { theme: Theme };

type Context = CanvasRenderingContext2D;

export function paintGround(context: Context, bench: Workbench, options: Options): void {
  const { level } = bench.document;
  drawGrid(context, level, options);
  const layer = bench.analyst.findings?.layer;
  if (layer) drawLayer(context, layer, options);
  if (bench.onHexes) return;
  context.strokeStyle = options.theme.wallEdge;
  context.lineWidth = 1 / bench.viewport.zoom;
  context.strokeRect(0, 0, level.width, level.height);
}

function paintRoutes(context: Context, { analyst }: Workbench, options: Options): void {
  const { findings, preview, settings } = analyst;
  context.globalAlpha = preview ? 0.25 : 0.6;
  for (const route of settings.routes ? (findings?.routes ?? []) : []) drawPath(context, route, options);
  context.globalAlpha = 1;
  for (const { safest } of findings?.routes ?? []) {
    if (safest && settings.safest)
      drawPath(context, safest, { ...options, color: options.theme.safe, dashed: true });
  }
  for (const route of preview?.routes ?? []) drawPath(context, route, { ...options, dashed: true });
}

function paintShots(context: Context, { shots }: Battle, bench: Workbench, { theme }: Options): void {
  context.beginPath();
  for (const { from, to } of shots.list) {
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
  }
  context.strokeStyle = theme.attack;
  context.lineWidth = 1.25 / bench.viewport.zoom;
  context.stroke();
}

function paintEntity(context: Context, bench: Workbench, entity: Entity, options: Options): void {
  const { battle } = bench.player;
  const { theme } = options;
  const kind = kindOf(entity);
  const actor = battle?.actorOf(entity);
  const teamColor = theme.teams[teamOf(entity) % theme.teams.length];
  const state = actor?.state ?? 'idle';
  const color =
    state !== 'idle' && isAttacker(entity)
      ? theme[state]
      : kind === 'spawn' || kind === 'unit' || isAttacker(entity)
        ? teamColor
        : theme.ink;
  const walks = kind === 'hero' || kind === 'unit';
  // What has walked off or fallen leaves a faint marker, which is still the thing to edit.
  if (battle && (actor ? walks : walks || isAttacker(entity))) context.globalAlpha = 0.25;
  drawMarker(context, kind, actor && !walks ? actor : entity, { ...options, color });
  context.globalAlpha = 1;
  if (kind !== 'hero' || !actor) return;
  const danger = battle?.dangerTo(actor);
  if (danger) ring(context, bench, actor, theme[danger], danger === 'warn');
  drawMarker(context, kind, actor, { ...options, color });
}

function paintLesson(context: Context, bench: Workbench, options: Options): void {
  const { view, path, settings } = bench.lesson;
  if (view) drawSearch(context, view, options);
  if (path) drawPath(context, path, { ...options, color: options.theme.ink, width: 3 });
  drawMarker(context, 'spawn', centreOf(settings.start), options);
  drawMarker(context, 'goal', centreOf(settings.goal), options);
}

/** Everything over the ground. */
export function paintScene(context: Context, bench: Workbench, options: Options): void {
  const { entities } = bench.document.level;
  const { battle } = bench.player;
  if (bench.lesson.shown) {
    paintLesson(context, bench, options);
    // The search has ends of its own.
    for (const entity of entities.filter(isAttacker)) paintEntity(context, bench, entity, options);
    return paintCursor(context, bench, options);
  }
  for (const entity of bench.showRanges ? entities : []) {
    if (!entity.shape || kindOf(entity) === 'spawn') continue;
    const actor = battle?.actorOf(entity);
    if (!battle || actor)
      drawShape(context, entity.shape, actor ?? entity, { ...options, state: actor?.state });
  }
  paintRoutes(context, bench, options);
  // Where walkers start and end must not hide them.
  const isUnderfoot = (entity: Entity) => ['goal', 'unit'].includes(kindOf(entity));
  for (const entity of entities) if (isUnderfoot(entity)) paintEntity(context, bench, entity, options);
  if (battle) {
    drawUnits(context, battle.units, options);
    paintShots(context, battle, bench, options);
    drawPath(context, battle.heroRoute, { ...options, color: options.theme.ink, dashed: true });
  }
  for (const entity of entities) if (!isUnderfoot(entity)) paintEntity(context, bench, entity, options);
  paintSelection(context, bench, options);
  paintCursor(context, bench, options);
}
