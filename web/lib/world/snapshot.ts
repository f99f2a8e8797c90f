import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { reject } from '../../common/check.js';
import { GridstrikeError } from '../../common/error.js';
import { engine, heap } from '../engine/module.js';
import type { Handle } from '../engine/resource.js';
import { resized } from '../engine/results.js';
import { stage, trimStaging } from '../engine/staging.js';
import { allocateResult, BAD_DATA, checkAllocated, outOfMemory } from '../engine/status.js';
import { SharedGrid } from '../grid/shared-grid.js';

const HEADER_BYTES = L.SnapshotHeader_WORDS * 4;

/** Reads an answer that the engine then frees. `read` gets the address and the count of its items. */
export function takeAnswer<T>(what: string, answer: number, read: (address: number, count: number) => T): T {
  try {
    if (answer === 0) outOfMemory(what);
    const { u32 } = heap();
    return allocateResult(what, () =>
      read(u32[(answer >> 2) + L.ListAnswer_data], u32[(answer >> 2) + L.ListAnswer_count]),
    );
  } finally {
    engine().releaseWorldAnswer();
  }
}

export function takeSnapshot(
  world: Handle<NativeWorld>,
  out: Uint8Array<ArrayBuffer> | undefined,
): Uint8Array<ArrayBuffer> {
  if (out !== undefined && !(out instanceof Uint8Array))
    reject('out', out, 'an earlier snapshot, or another Uint8Array');
  return takeAnswer('the snapshot', world.native.snapshot(), (at, words) => {
    const bytes = resized<Uint8Array>(Uint8Array, out, words * 4) as Uint8Array<ArrayBuffer>;
    bytes.set(heap().u8.subarray(at, at + words * 4));
    return bytes;
  });
}

export function hashOf(native: NativeWorld): string {
  const hex = (address: number) => heap().u32[address >> 2].toString(16).padStart(8, '0');
  return takeAnswer('the hash', native.hash(), (at) => hex(at + 4) + hex(at));
}

export function setUserData(native: NativeWorld, data: Uint8Array | ArrayBuffer | null): void {
  const bytes = data === null ? new Uint8Array() : bytesOf('bytes', data);
  if (bytes.length > L.MOST_USER_BYTES)
    reject('bytes.length', bytes.length, `at most ${L.MOST_USER_BYTES}`, 'limit');
  try {
    checkAllocated(native.setUserData(stageBytes(bytes), bytes.length), 'the user data');
  } finally {
    trimStaging();
  }
}

export function userDataOf(native: NativeWorld): Uint8Array<ArrayBuffer> {
  return takeAnswer('the user data', native.userData(), (at, count) => heap().u8.slice(at, at + count));
}

function bytesOf(name: string, data: Uint8Array | ArrayBuffer): Uint8Array {
  if (data instanceof ArrayBuffer) return data.byteLength > 0 ? new Uint8Array(data) : new Uint8Array();
  return ArrayBuffer.isView(data) && data.BYTES_PER_ELEMENT === 1
    ? data
    : reject(name, data, 'a Uint8Array or an ArrayBuffer');
}

function stageBytes(bytes: Uint8Array): number {
  const address = stage(bytes.length);
  if (bytes.length > 0) heap().u8.set(bytes, address);
  return address;
}

function refuse(why: string): never {
  throw new GridstrikeError(
    'invalid-snapshot',
    `snapshot ${why}. Pass the bytes that world.snapshot() returned.`,
  );
}

function checkHeader(bytes: Uint8Array): void {
  if (bytes.length < HEADER_BYTES) refuse(`has only ${bytes.length} bytes`);
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const [magic, version, words] = [
    L.SnapshotHeader_magic,
    L.SnapshotHeader_version,
    L.SnapshotHeader_words,
  ].map((at) => header.getUint32(4 * at, true));
  if (magic !== L.SNAPSHOT_MAGIC) refuse('does not start with "GSWS", so it is not a world');
  if (version > L.SNAPSHOT_VERSION) {
    const message = `snapshot is of version ${version}, but this release reads up to ${L.SNAPSHOT_VERSION}. Update gridstrike.`;
    throw new GridstrikeError('newer-version', message);
  }
  if (words * 4 !== bytes.length) refuse(`has ${bytes.length} bytes, but its header says ${words * 4}`);
}

/** Stages a snapshot for the length of `read`, which gets its address and its length in words. */
function withSnapshot<T>(snapshot: Uint8Array | ArrayBuffer, read: (address: number, words: number) => T): T {
  const module = engine();
  const bytes = bytesOf('snapshot', snapshot);
  checkHeader(bytes);
  try {
    return read(stageBytes(bytes), bytes.length / 4);
  } finally {
    module.releaseWorldAnswer();
    trimStaging();
  }
}

function checkRead(status: number): void {
  if (status === BAD_DATA) refuse('is damaged: its checksum or its contents are wrong');
  checkAllocated(status, 'the restored world');
}

export function readSnapshot(snapshot: Uint8Array | ArrayBuffer): [NativeWorld, SharedGrid] {
  return withSnapshot(snapshot, (address, words) => {
    checkRead(engine().readWorld(address, words));
    const grid = new SharedGrid(engine().takeRestoredGrid());
    return [engine().takeRestoredWorld()!, grid];
  });
}

export function loadSnapshot(
  world: Handle<NativeWorld>,
  grid: SharedGrid,
  snapshot: Uint8Array | ArrayBuffer,
): void {
  withSnapshot(snapshot, (address, words) => {
    const status = world.native.load(address, words);
    const layout = status === BAD_DATA ? engine().snapshotLayout(address, words) >> 2 : 0;
    const [width, height] = [L.CellLayout_width, L.CellLayout_height].map((at) => heap().i32[layout + at]);
    if (layout !== 0 && (width !== grid.width || height !== grid.height)) {
      const message = `snapshot is of a ${width} × ${height} grid, but this world's is ${grid.width} × ${grid.height}. Open it with World.restore.`;
      throw new GridstrikeError('invalid-argument', message);
    }
    checkRead(status);
    grid.noteWholeEdit();
  });
}
