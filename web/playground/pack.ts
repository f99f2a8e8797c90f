// Levels as text for links and autosaves. What one release packs, every later one must unpack: add a version
// beside this one, and never change it.
import { GridstrikeError, readLevel, type Level } from 'gridstrike/formats';

/** Version 1 is "1." and then a gridstrike level file, gzipped, in unpadded base64url. */
const VERSION = 1;
const MAX_UNPACKED_BYTES = 64 * 2 ** 20;

export async function pack(levelFile: string): Promise<string> {
  const stream = new Blob([levelFile]).stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

async function inflate(data: string, name: string): Promise<Blob> {
  const tooLarge = new GridstrikeError('limit', `${name} holds more than 64 MB.`);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) =>
      (size += chunk.length) > MAX_UNPACKED_BYTES ? next.error(tooLarge) : next.enqueue(chunk),
  });
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (char) =>
      char.charCodeAt(0),
    );
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit);
    return await new Response(stream).blob();
  } catch (cause) {
    if (size > MAX_UNPACKED_BYTES) throw tooLarge;
    throw new GridstrikeError('invalid-file', `${name} is damaged or was cut short.`, { cause });
  }
}

/** `name` is what messages call it. */
export async function unpack(packed: string, name: string): Promise<Level> {
  const [, version, data = ''] = /^(\d+)\.(.*)$/s.exec(packed) ?? [];
  if (Number(version) > VERSION) {
    throw new GridstrikeError(
      'newer-version',
      `${name} is of version ${version}, which needs a newer gridstrike.`,
    );
  }
  return readLevel(await inflate(data, name), { name });
}
