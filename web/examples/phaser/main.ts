import { Grid, init, space, World } from 'gridstrike';
import { readLevel, roleOf, unitOf, type Entity } from 'gridstrike/formats';
import * as Phaser from 'phaser';

const TICK_RATE = 60;
const TICKS_BETWEEN_CREEPS = 40;
const COLORS = { hero: 0xffffff, spawn: 0xc2417a, attacker: 0x1d3557 };

// One file serves both: Phaser takes its tiles, and gridstrike its walls, costs and objects.
const mapFile = await (await fetch(new URL('./map.tmj?no-inline', import.meta.url))).text();
const level = await readLevel(mapFile, { name: 'map.tmj' });
await init();
const world = new World(Grid.fromLevel(level), { tickRate: TICK_RATE });
const pixels = space({ cellSize: level.tileSize.width });
const withRole = (role: string) => level.entities.filter((entity) => roleOf(entity) === role);

class Meadow extends Phaser.Scene {
  readonly #sprites = new Map<number, Phaser.GameObjects.Arc>();
  readonly #score = { death: 0, arrive: 0 };
  #hero = 0;
  #ticks = 0;
  #owed = 0;

  preload(): void {
    this.load.image('tiles', new URL('./tiles.png?no-inline', import.meta.url).href);
    this.load.tilemapTiledJSON('map', JSON.parse(mapFile));
  }

  create(): void {
    const map = this.make.tilemap({ key: 'map' });
    map.createLayer('Ground', map.addTilesetImage('meadow', 'tiles')!);
    for (const tower of withRole('attacker')) this.#add(tower, COLORS.attacker);
    this.#hero = this.#add(withRole('hero')[0], COLORS.hero);
    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer) => {
      const to = pixels.toGrid({ x: worldX, y: worldY });
      if (to.x >= 0 && to.y >= 0 && to.x < level.width && to.y < level.height) world.moveTo(this.#hero, to);
    });
  }

  override update(_time: number, deltaMs: number): void {
    for (this.#owed += (Math.min(deltaMs, 100) * TICK_RATE) / 1000; this.#owed >= 1; this.#owed--)
      this.#tick();
    for (const [id, sprite] of this.#sprites) sprite.copyPosition(pixels.toWorld(world.get(id)!));
    const hero = world.get(this.#hero)!;
    document.querySelector('output')!.value =
      `Hero at ${Math.floor(hero.x)}, ${Math.floor(hero.y)}. Stopped ${this.#score.death}, let through ${this.#score.arrive}.`;
  }

  #add(entity: Entity, color: number): number {
    const id = world.add(unitOf(entity));
    this.#sprites.set(
      id,
      this.add.circle(0, 0, pixels.lengthToWorld(0.35), color).setStrokeStyle(2, 0x23201c),
    );
    return id;
  }

  #tick(): void {
    if (this.#ticks++ % TICKS_BETWEEN_CREEPS === 0) {
      world.moveTo(this.#add(withRole('spawn')[0], COLORS.spawn), withRole('goal')[0]);
    }
    for (const { type, unit, target } of world.step()) {
      if (type === 'attack') this.#flash(unit, target!);
      if ((type !== 'death' && type !== 'arrive') || unit === this.#hero) continue;
      this.#score[type]++;
      world.remove(unit);
      this.#sprites.get(unit)?.destroy();
      this.#sprites.delete(unit);
    }
  }

  #flash(attacker: number, target: number): void {
    const [from, to] = [this.#sprites.get(attacker), this.#sprites.get(target)];
    if (!from || !to) return;
    const beam = this.add.line(0, 0, from.x, from.y, to.x, to.y, 0xd1400f).setOrigin(0).setLineWidth(2);
    this.time.delayedCall(80, () => beam.destroy());
  }
}

new Phaser.Game({
  type: Phaser.CANVAS,
  parent: 'game',
  width: pixels.lengthToWorld(level.width),
  height: pixels.lengthToWorld(level.height),
  scene: Meadow,
  banner: false,
  audio: { noAudio: true },
});
