import type { Frame, Point, UnitArrays } from 'gridstrike';
import {
  drawFog,
  drawGrid,
  drawHealth,
  drawMarker,
  drawPath,
  drawProjectiles,
  drawShape,
  drawUnits,
  lightTheme,
  type DrawOptions,
} from 'gridstrike/draw';
import { PLAYER } from './battle.js';
import type { Commander } from './commander.js';
import { KIND_NAMES, type Kind } from './kinds.js';

const theme = {
  ...lightTheme,
  ground: '#e9dfc0',
  wall: '#8d8471',
  wallEdge: '#5f5849',
  gridLine: '#00000009',
  fog: '#26303a',
  teams: ['#1d5fa8', '#c2412d'],
};
/** Darker, so that shells show over their own side. */
const shellTheme = { ...theme, teams: ['#06142b', '#4a0d04'] };
const TERRAIN = { water: '#86b9c9', ford: '#bcd6cf', reeds: '#a9b873' };
const BLAST_SECONDS = 0.35;

/** Pale marks on each body, in cells and facing along +x. */
const EMBLEMS: Record<Kind, Path2D> = {
  raider: new Path2D('M.22 0 L-.12 .14 V-.14Z'),
  tank: new Path2D('M-.25-.2 H.15 V-.06 H.48 V.06 H.15 V.2 H-.25Z'),
  mortar: new Path2D('M0-.24 a.24 .24 0 1 0 .01 0Z M0-.12 a.12 .12 0 1 1-.01 0Z'),
  boat: new Path2D('M.44 0 Q.1 .28-.34 .16 V-.16 Q.1-.28 .44 0'),
  tower: new Path2D('M0-.45 a.45 .45 0 1 0 .01 0Z M0-.12 V.12 H.85 V-.12Z'),
  keep: new Path2D('M-.8-.8 V.8 H.8 V.4 H.4 V.2 H.8 V-.2 H.4 V-.4 H.8 V-.8Z'),
};

/** Draws a battle as its player sees it. */
export class View {
  #fog?: Uint8Array;
  #blasts: (Point & { radius: number; age: number })[] = [];

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly commander: Commander,
  ) {}

  draw({ units, projectiles, events }: Frame, seconds: number, box?: [Point, Point]): void {
    const { context, commander } = this;
    const { world } = commander.battle;
    const { canvas } = context;
    const side = Math.round(canvas.clientWidth * devicePixelRatio);
    if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
    context.setTransform(side / world.grid.width, 0, 0, side / world.grid.height, 0, 0);

    const fog = (this.#fog = world.visibility(PLAYER, this.#fog));
    const inSight = (x: number, y: number) => fog[Math.floor(y) * world.grid.width + Math.floor(x)] === 2;
    const look = { theme, pixelRatio: devicePixelRatio };
    const isSeen = (at: number) => world.isVisible(units.id[at], PLAYER);
    const drawBodies = (filter: (at: number) => boolean) => {
      drawUnits(context, units, { ...look, filter });
      for (let at = 0; at < units.count; at++) if (filter(at)) this.#drawEmblem(units, at);
    };
    for (const { type, x = 0, y = 0, amount = 0 } of events)
      if ((type === 'hit' || type === 'death') && inSight(x, y))
        this.#blasts.push({ x, y, radius: type === 'death' ? 1 : 0.25 + amount / 50, age: 0 });

    drawGrid(context, world.grid, { ...look, terrain: TERRAIN });
    // Buildings out of sight stay on the map, where the fog covers those that were never found.
    drawBodies((at) => units.footprint[2 * at] > 0 && !isSeen(at));
    drawFog(context, world.grid, fog, look);
    drawBodies(isSeen);
    this.#drawSelection(units, look);
    this.#drawBlasts(seconds);
    const { xy, team } = projectiles;
    drawProjectiles(context, projectiles, {
      ...look,
      theme: shellTheme,
      filter: (at) => team[at] === PLAYER || inSight(xy[2 * at], xy[2 * at + 1]),
    });
    drawHealth(context, units, { ...look, filter: isSeen });
    if (box) {
      const [a, b] = box;
      drawPath(context, [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }, a], { ...look, dashed: true });
    }
  }

  #drawEmblem({ xy, forward, tag }: UnitArrays, at: number): void {
    const { context } = this;
    const [cos, sin] = forward.subarray(2 * at);
    context.save();
    context.transform(cos, sin, -sin, cos, xy[2 * at], xy[2 * at + 1]);
    context.fillStyle = '#fffaf0';
    context.fill(EMBLEMS[KIND_NAMES[tag[at]]]);
    context.restore();
  }

  #drawSelection({ id, count, xy, radius }: UnitArrays, look: DrawOptions): void {
    const { context } = this;
    const { selected, flags, battle } = this.commander;
    const alone = selected.length === 1 && battle.world.get(selected[0]);
    if (alone && alone.weapon) {
      const { shape, rangeFrom, lineOfSight } = alone.weapon;
      drawShape(context, shape, alone, {
        ...look,
        rangeFrom,
        sight: lineOfSight ? battle.world.grid : undefined,
        state: 'attack',
      });
    }
    drawPath(context, flags, { ...look, dashed: true });
    for (const flag of flags) drawMarker(context, 'goal', flag, { ...look, color: theme.path });
    context.strokeStyle = '#00e0a0';
    context.lineWidth = 0.1;
    for (let at = 0; at < count; at++)
      if (radius[at] > 0 && selected.includes(id[at]))
        this.#ring(xy[2 * at], xy[2 * at + 1], radius[at] + 0.04);
  }

  #drawBlasts(seconds: number): void {
    const { context } = this;
    this.#blasts = this.#blasts.filter((blast) => (blast.age += seconds / BLAST_SECONDS) < 1);
    context.strokeStyle = '#ffb02e';
    for (const { x, y, radius, age } of this.#blasts) {
      context.lineWidth = 0.2 * (1 - age);
      this.#ring(x, y, radius * Math.sqrt(age));
    }
  }

  #ring(x: number, y: number, radius: number): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.stroke();
  }
}
