import { init, type Frame } from 'gridstrike';
import { Battle } from './battle.js';
import { Commander } from './commander.js';
import { watchPointer } from './pointer.js';
import { View } from './view.js';

const FAST = 4;
const OUTCOMES = { won: 'You won: the red keep has fallen.', lost: 'You lost: your keep has fallen.' };

await init();
const canvas = document.querySelector('canvas')!;
const output = document.querySelector('output')!;
const control = (id: string) => document.getElementById(id) as HTMLInputElement;

function start() {
  const battle = new Battle();
  const commander = new Commander(battle);
  return { battle, commander, view: new View(canvas.getContext('2d')!, commander) };
}
let game = start();

const boxUnderWay = watchPointer(canvas, game.battle.world.grid.width, {
  box: (from, to) => game.commander.selectBox(from, to),
  click: (point, slack, shift) =>
    game.commander.click(point, slack, {
      fight: control('fight').checked,
      formation: control('formation').checked,
      queue: control('queue').checked || shift,
    }),
});
for (const button of control('select').querySelectorAll('button'))
  button.addEventListener('click', () => game.commander.selectKind(button.value));
control('guard').addEventListener('click', () => game.commander.guard());
control('restart').addEventListener('click', () => {
  game.battle.dispose();
  game = start();
});

function report(): string {
  const { world, outcome, keeps } = game.battle;
  if (outcome) return OUTCOMES[outcome];
  const selected = game.commander.selected.flatMap((id) => world.get(id) ?? []);
  const moving = selected.filter(({ activity }) => activity === 'moving');
  return `Your keep: ${Math.ceil(world.get(keeps[0])!.health)}. Selected: ${selected.length}, on the move: ${moving.length}.`;
}

let frame: Frame | undefined;
let last: number | undefined;
requestAnimationFrame(function play(now) {
  const { battle, view } = game;
  const seconds = ((now - (last ?? now)) / 1000) * (control('fast').checked ? FAST : 1);
  last = now;
  frame = battle.world.advance(battle.outcome ? 0 : seconds, frame, battle.rules);
  view.draw(frame, seconds, boxUnderWay());
  // A screen reader announces every change.
  const text = report();
  if (output.value !== text) output.value = text;
  requestAnimationFrame(play);
});
