import { crc32, deflateSync } from 'node:zlib';

/** Each of these is five rows of three pixels, an octal digit a row. */
const GLYPHS = {
  0: '75557',
  1: '26227',
  2: '71747',
  3: '71717',
  4: '55711',
  5: '74717',
  6: '74757',
  7: '71111',
  8: '75757',
  9: '75717',
  '.': '00002',
  s: '03636',
  ' ': '00000',
};

function chunk(type, data) {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4);
  bytes.set(data, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

/** Pixels to draw on without a browser. A colour is [red, green, blue]. */
export class Picture {
  #rows;

  constructor(width, height, color) {
    this.width = width;
    this.height = height;
    // As PNG has them: each row starts with a byte that names its filter, here none.
    this.#rows = new Uint8Array((3 * width + 1) * height);
    this.box(0, 0, width, height, color);
  }

  box(left, top, width, height, color) {
    for (let y = Math.round(top); y < Math.round(top + height); y++)
      for (let x = Math.round(left); x < Math.round(left + width); x++) this.#blend(x, y, color, 1);
  }

  disc(centreX, centreY, radius, color) {
    for (let y = Math.floor(centreY - radius - 1); y <= centreY + radius; y++) {
      for (let x = Math.floor(centreX - radius - 1); x <= centreX + radius; x++) {
        const cover = radius + 0.5 - Math.hypot(x + 0.5 - centreX, y + 0.5 - centreY);
        if (cover > 0) this.#blend(x, y, color, Math.min(cover, 1));
      }
    }
  }

  text(left, top, text, dot, color) {
    for (const [place, letter] of [...text].entries()) {
      for (const [row, bits] of [...GLYPHS[letter]].entries()) {
        for (const column of [0, 1, 2])
          if (bits & (4 >> column))
            this.box(left + (4 * place + column) * dot, top + row * dot, dot, dot, color);
      }
    }
  }

  toPng() {
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
    header.writeUInt32BE(this.width);
    header.writeUInt32BE(this.height, 4);
    return Buffer.concat([
      Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
      chunk('IHDR', header),
      chunk('IDAT', deflateSync(this.#rows, { level: 9 })),
      chunk('IEND', []),
    ]);
  }

  #blend(x, y, color, cover) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    const at = y * (3 * this.width + 1) + 1 + 3 * x;
    for (let k = 0; k < 3; k++) this.#rows[at + k] += Math.round((color[k] - this.#rows[at + k]) * cover);
  }
}
