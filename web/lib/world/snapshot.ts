import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { reject } from '../../common/check.js';
import { GridstrikeError } from '../../common/error.js';
import { engine, heap } from '../engine/module.js';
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

export function takeSnapshot(native: NativeWorld): Uint8Array<ArrayBuffer> {
  return takeAnswer('the snapshot', native.snapshot(), (at, words) => heap().u8.slice(at, at + words * 4));
}

/** The snapshot's checksum, which covers all of the state. */
export function hashOf(native: NativeWorld): string {
  const hex = (address: number) => heap().u32[address >> 2].toString(16).padStart(8, '0');
  return takeAnswer(
    'the hash',
    native.snapshot(),
    (at) => hex(at + 4 * L.SnapshotHeader_checksumHigh) + hex(at + 4 * L.SnapshotHeader_checksumLow),
  );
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

export function readSnapshot(snapshot: Uint8Array | ArrayBuffer): [NativeWorld, SharedGrid] {
  const module = engine();
  let bytes: Uint8Array;
  if (snapshot instanceof ArrayBuffer)
    bytes = snapshot.byteLength > 0 ? new Uint8Array(snapshot) : new Uint8Array();
  else if (ArrayBuffer.isView(snapshot) && snapshot.BYTES_PER_ELEMENT === 1) bytes = snapshot;
  else reject('snapshot', snapshot, 'a Uint8Array or an ArrayBuffer');
  checkHeader(bytes);
  try {
    const address = stage(bytes.length);
    heap().u8.set(bytes, address);
    const status = module.readWorld(address, bytes.length / 4);
    if (status === BAD_DATA) refuse('is damaged: its checksum or its contents are wrong');
    checkAllocated(status, 'the restored world');
    const grid = new SharedGrid(module.takeRestoredGrid());
    return [module.takeRestoredWorld()!, grid];
  } finally {
    module.releaseWorldAnswer();
    trimStaging();
  }
}
