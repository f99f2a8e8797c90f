import assert from 'node:assert/strict';
import { Grid, memoryUsage, TargetIndex } from 'gridstrike';
import { Parted } from '../../support/fight-checks.js';
import { analyses } from './analysis-moves.js';
import { indexMoves } from './combat-moves.js';
import { fightMoves } from './fight-moves.js';
import { geometry, useIndexIn3D } from './geometry-moves.js';
import { births, continueSomeSearch, edits, glances, questions, readSomeField } from './grid-moves.js';
import { mapEdits, mapGlances, mapQuestions } from './map-moves.js';
import { Session } from './session.js';
import { assertRefused } from './watcher.js';
import { addWorld, disposeWorld, restoreWorld, reviveGrid, worldMoves } from './world-moves.js';

const MOVES_A_SESSION = 400;

const onGrid = (moves) => (s) => s.playOneOf(moves, s.someGrid());
const someWorld = (s) => s.random.pick(s.worlds) ?? addWorld(s, s.someSquareGrid());

function someIndex(s) {
  if (s.indexes.length === 0) s.indexes.push({ index: s.api.newTargetIndex(), targets: [] });
  return s.indexes[0];
}

function useDisposed(s) {
  const object = s.random.pick(s.disposed);
  if (!object) return;
  object.dispose();
  const cell = { x: 0, y: 0 };
  const ofGrid = [
    () => object.findPath(cell, cell),
    () => object.fieldOfView(cell),
    () => object.defineMover('tank', {}),
    () => object.getEdges(),
    () => object.clone(),
    () => s.api.newWorld(object),
  ];
  const ofWorld = [() => object.step(), () => object.add(cell), () => object.snapshot(), () => object.grid];
  const ofIndex = [() => object.update({ xy: [] })];
  const uses = object instanceof Grid ? ofGrid : object instanceof TargetIndex ? ofIndex : ofWorld;
  assertRefused(s.random.pick(uses), 'disposed');
}

const lifetimes = {
  addGrid: (s) => s.grids.length < 3 && onGrid(births)(s),
  dropGrid: (s) => s.grids.length > 0 && s.dispose(s.take(s.grids).grid),
  dropIndex: (s) => s.indexes.length > 0 && s.dispose(s.take(s.indexes).index),
  addOrDropWorld: (s) =>
    s.worlds.length < 2 ? addWorld(s, s.someSquareGrid()) : disposeWorld(s, someWorld(s)),
  restore: (s) => restoreWorld(s, someWorld(s)),
  revive: (s) => reviveGrid(s, someWorld(s)),
  useDisposed,
};

const MOVES = [
  [16, onGrid(edits)],
  [10, onGrid(glances)],
  [10, onGrid(questions)],
  [8, onGrid(mapEdits)],
  [4, onGrid(mapGlances)],
  [3, onGrid(mapQuestions)],
  [2, onGrid(analyses)],
  [4, continueSomeSearch],
  [3, readSomeField],
  [7, (s) => s.playOneOf(indexMoves, someIndex(s))],
  [1, (s) => useIndexIn3D(s, someIndex(s))],
  [2, (s) => s.playOneOf(geometry)],
  [20, (s) => s.playOneOf(worldMoves, someWorld(s))],
  [8, (s) => s.playOneOf(fightMoves, someWorld(s))],
  [3, (s) => s.playOneOf(lifetimes)],
].flatMap(([share, move]) => new Array(share).fill(move));

/** Plays the random program of one seed, and returns what went wrong, if anything. */
export function play(watcher, seed, ballast) {
  const bytesHeld = () => memoryUsage().used - (ballast?.bytes ?? 0);
  const session = new Session(seed, watcher.functions);
  const before = bytesHeld();
  watcher.random = session.random;
  try {
    try {
      for (let move = 0; move < MOVES_A_SESSION; move++) session.random.pick(MOVES)(session);
    } finally {
      session.end();
    }
    // The engine keeps some room for arguments and answers.
    assert.ok(bytesHeld() - before <= 1 << 16, 'memory was not given back');
  } catch (error) {
    if (error instanceof Parted) return undefined;
    return `seed ${seed}: ${error.message} ${error.stack.match(/at .*-moves.*/)?.[0] ?? ''}`;
  } finally {
    watcher.random = undefined;
  }
}
