import { deflateSync, gzipSync } from 'node:zlib';
import { readLevel, writeLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../support/errors.js';
import { expectRefusal, tmj, tmx } from './support.js';

const MB = 2 ** 20;
const packedLayer = (packed, compression, size) => ({
  type: 'tilelayer',
  name: 'Ground',
  encoding: 'base64',
  compression,
  data: Buffer.from(packed).toString('base64'),
  ...size,
});
const own = (fields) =>
  JSON.stringify({ format: 'gridstrike-level', version: 1, width: 1, height: 1, rows: ['.'], ...fields });

async function expectLimit(make, most, message) {
  expect((await readLevel(make(most))).width).toBeGreaterThan(0);
  await expectRefusal(readLevel(make(most + 1)), 'limit', message);
}

/** A zstd frame of zeros in run-length blocks, which does not state its size. */
function zstdZeros(bytes, windowLog = 17) {
  const blocks = [];
  for (let left = bytes; left > 0; left -= 2 ** 17) {
    const header = (Math.min(left, 2 ** 17) << 3) | 2 | (left <= 2 ** 17);
    blocks.push(header & 255, (header >> 8) & 255, header >> 16, 0);
  }
  return [0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3, ...blocks];
}

describe('each limit holds just under and refuses just over', () => {
  const sized = {
    Tiled: (width, height) => tmx(width, height, ''),
    LDtk: (width, height) => JSON.stringify({ pxWid: 16 * width, pxHei: 16 * height, layerInstances: [] }),
    'Sprite Fusion': (mapWidth, mapHeight) =>
      JSON.stringify({ tileSize: 8, mapWidth, mapHeight, layers: [] }),
    gridstrike: (width, height) => own({ width, height, rows: Array(height).fill('.'.repeat(width)) }),
    'Moving AI': (width, height) =>
      `type octile\nheight ${height}\nwidth ${width}\nmap\n${`${'.'.repeat(width)}\n`.repeat(height)}`,
    CSV: (width, height) => `${'1,'.repeat(width)}\n`.repeat(height),
    JSON: (width, height) => JSON.stringify(Array(height).fill(Array(width).fill(1))),
    text: (width, height) => `${'.'.repeat(width)}\n`.repeat(height),
  };

  it.each(Object.keys(sized))('8,192 cells a side in %s', async (format) => {
    await expectLimit((side) => sized[format](side, 2), 8192, /8192 a side/);
    await expectLimit((side) => sized[format](2, side), 8192, /8192 a side/);
  });

  it('16,777,216 cells', () => expectLimit((height) => tmx(4096, height, ''), 4096, /16777216 in all/));

  it('the span of the chunks of an infinite map', () => {
    const chunks = (x) => [0, x].map((at) => ({ x: at, y: 0, width: 1, height: 1, data: [1] }));
    return expectLimit(
      (side) => tmj(1, 1, [{ type: 'tilelayer', chunks: chunks(side - 1) }], { infinite: true }),
      8192,
      /8192/,
    );
  });

  it('64 MB for a file, as text or as bytes', async () => {
    await expectLimit((size) => '#.'.padEnd(size), 64 * MB, /64 MB/);
    await expectLimit((size) => Buffer.alloc(size, ' ').fill('#.', 0, 2), 64 * MB, /64 MB/);
    await expectRefusal(readLevel('é'.repeat(32 * MB + 1)), 'limit', /64 MB/);
  });

  it('256 MB unpacked', async () => {
    const layers = Array(4).fill(packedLayer(zstdZeros(64 * MB), 'zstd'));
    expect((await readLevel(tmj(4096, 4096, layers))).layers).toHaveLength(4);
    const oneMoreCell = { type: 'tilelayer', width: 1, height: 1, data: [0] };
    await expectRefusal(readLevel(tmj(4096, 4096, [...layers, oneMoreCell])), 'limit', /256 MB/);
  });

  it('64 levels of nesting', async () => {
    await expectLimit(
      (depth) => tmx(1, 1, '<group>'.repeat(depth - 1) + '</group>'.repeat(depth - 1)),
      64,
      /64 deep/,
    );
    const groups = (count) => (count === 0 ? [] : [{ type: 'group', layers: groups(count - 1) }]);
    await expectLimit((depth) => tmj(1, 1, groups(depth - 1)), 64, /64 deep/);
    await expectRefusal(readLevel('['.repeat(1e6)), 'limit', /64 deep/);
    await expectRefusal(readLevel('<map>'.repeat(1e5)), 'limit', /64 deep/);
  });

  it('coordinates of 1e7', () =>
    expectLimit((x) => own({ entities: [{ x, y: 0 }] }), 1e7, /entities\[0\]: x is 10000001/));

  it('4,000,000 XML tags, besides cells', () => {
    // Seven tags frame the cells. Comments count too, and are the quickest to parse.
    const layer = '<layer><data><tile gid="1"/><tile/></data></layer>';
    return expectLimit((tags) => tmx(2, 1, layer + '<!---->'.repeat(tags - 7)), 4e6, /4000000 XML tags/);
  });

  it('524,288 different tiles', () => {
    const data = (tiles) => Array.from({ length: 1024 * 513 }, (_, cell) => (cell % tiles) + 1);
    const map = (tiles) => tmj(1024, 513, [{ type: 'tilelayer', data: data(tiles) }]);
    return expectLimit(map, 2 ** 19, /524288 different tiles/);
  });

  it('65,536 different costs in an export for Tiled', () => {
    const write = (count) => {
      const costs = Float32Array.from({ length: 256 * 257 }, (_, cell) => 1 + (cell % count) / 8);
      return writeLevel({ width: 256, height: 257, costs }, { format: 'tiled' });
    };
    expect(JSON.parse(write(65_536)).layers[0].data).toHaveLength(256 * 257);
    expectError(() => write(65_537), 'limit', /more than 65536/);
  });

  it('1,000,000 entities', () => {
    const rows = (count) => `${'S.'.repeat(1000)}\n`.repeat(1000) + 'S'.repeat(count - 1e6).padEnd(2000, '.');
    return expectLimit(rows, 1e6, /1000001 entities/);
  });
});

describe('a small file that asks for a great deal', () => {
  it.each([
    ['zlib', deflateSync(Buffer.alloc(16 * MB))],
    ['gzip', gzipSync(Buffer.alloc(16 * MB))],
  ])('is not unpacked past the size of its layer (%s)', (compression, packed) =>
    expectRefusal(
      readLevel(tmj(4, 4, [packedLayer(packed, compression)])),
      'limit',
      /more than the 16 cells/,
    ),
  );

  it('gets no larger a zstd window, and no more zstd blocks, than its layer can use', async () => {
    expect((await readLevel(tmj(4, 4, [packedLayer(zstdZeros(64, 41), 'zstd')]))).width).toBe(4);
    await expectRefusal(
      readLevel(tmj(4, 4, [packedLayer(zstdZeros(1024 * MB), 'zstd')])),
      'invalid-file',
      /too much/,
    );
  });

  it('cannot keep zstd copying', () => {
    // No literals, then 32,511 sequences that each repeat the longest match there is.
    const block = [0, 254, 255, 0x54, 0, 0, 52, 255, 255, 1];
    const frame = [0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, (block.length << 3) | 5, 0, 0, ...block];
    return expectRefusal(readLevel(tmj(512, 512, [packedLayer(frame, 'zstd')])), 'invalid-file', /malformed/);
  });

  it('cannot have a long name looked through for every object', () => {
    const tilesets = [{ firstgid: 1, tiles: [{ id: 0, type: 'a'.repeat(MB) }] }];
    const layers = [{ type: 'objectgroup', objects: Array(3000).fill({ gid: 1 }) }];
    return expectRefusal(readLevel(tmj(1, 1, layers, { tilesets })), 'limit', /too many times/);
  });

  it('cannot keep the reader drawing', () => {
    const objects = Array(5000).fill({ x: 0, y: 0, width: 16 * 4096, height: 16 * 4096 });
    return expectRefusal(
      readLevel(tmj(4096, 4096, [{ type: 'objectgroup', name: 'Walls', objects }])),
      'limit',
      /too many times/,
    );
  });
});
