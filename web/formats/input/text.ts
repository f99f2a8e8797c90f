import { reject } from '../../common/check.js';
import { checkFileSize, MAX_FILE_BYTES } from './limits.js';
import { fail, type Warnings } from './problem.js';

// Tags, unlike instanceof, also recognise values made in another frame or test realm.
const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

const NO_BYTES = new Uint8Array();

const BINARY_FILES = [
  ['PK\x03\x04', 'a zip archive or a workbook. Unpack it, or save the sheet as CSV'],
  ['\x1f\x8b', 'compressed with gzip. Unpack it first'],
  ['\x89PNG', 'a PNG image. Open the map that uses it'],
];

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Every format here opens with ASCII, so unmarked UTF-16 shows a zero in its first two bytes.
  if (bytes[0] !== 0 && bytes[1] === 0) return 'utf-16le';
  return bytes[0] === 0 && bytes[1] > 0 ? 'utf-16be' : 'utf-8';
}

function decode(file: string, bytes: Uint8Array, warnings: Warnings): string {
  checkFileSize(file, bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  for (const [magic, what] of BINARY_FILES) if (start.startsWith(magic)) fail(file, `it is ${what}`);
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes);
  } catch {
    warnings.add(
      `${file} is not UTF-8, and was read as Windows-1252. If its names look wrong, save it as UTF-8.`,
      'encoding',
    );
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** Refuses text that would make a file past the limit, counted as UTF-8. */
export function checkTextSize(file: string, text: string): void {
  checkFileSize(file, text.length);
  if (text.length * 3 > MAX_FILE_BYTES && /[\u0080-\uffff]/.test(text)) {
    checkFileSize(file, new TextEncoder().encode(text).length);
  }
}

async function bytesOf(file: string, argument: string, content: unknown): Promise<Uint8Array> {
  // A buffer that was transferred has no bytes, and cannot be viewed.
  if (ArrayBuffer.isView(content))
    return content.byteLength === 0
      ? NO_BYTES
      : new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (tagOf(content) === 'ArrayBuffer')
    return (content as ArrayBuffer).byteLength === 0 ? NO_BYTES : new Uint8Array(content as ArrayBuffer);
  if (tagOf(content) === 'Blob' || tagOf(content) === 'File') {
    checkFileSize(file, (content as Blob).size);
    const buffer = await (content as Blob)
      .arrayBuffer()
      .catch(() => fail(file, 'it cannot be read', 'missing-file'));
    return new Uint8Array(buffer);
  }
  return reject(
    argument,
    content,
    "the file's text, bytes or Blob (pass parsed JSON through JSON.stringify)",
  );
}

/** Blanks what pasting leaves around a file, and keeps its line numbers: a Markdown fence, or comments above JSON. */
function unwrap(text: string): string {
  const inside = /^\s*```/.test(text) ? text.replace(/^ {0,8}```[\w-]*/gm, '') : text;
  const [comments = ''] = /^(?:\s*\/\/[^\n]*\n){1,50}(?=\s*[[{])/.exec(inside) ?? [];
  return comments.replace(/[^\n]+/g, '') + inside.slice(comments.length);
}

/** A file's text, whatever its encoding, with plain line feeds and no byte-order or end-of-file mark. */
export async function textOf(
  file: string,
  argument: string,
  content: unknown,
  warnings: Warnings,
): Promise<string> {
  if (typeof content === 'string') checkTextSize(file, content);
  let text =
    typeof content === 'string' ? content : decode(file, await bytesOf(file, argument, content), warnings);
  while (text.startsWith('\ufeff')) text = text.slice(1);
  if (text.endsWith('\x1a')) text = text.slice(0, -1);
  if (text.includes('\0')) fail(file, 'it is not text, so it is not a level');
  if (!/\S/.test(text)) fail(file, 'it is empty');
  return unwrap(text.includes('\r') ? text.replace(/\r{1,2}\n|\r/g, '\n') : text);
}
