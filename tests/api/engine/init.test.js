import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';

const wasmFile = new URL('../../../build/wasm/gridstrike.wasm', import.meta.url);
const bytes = readFileSync(wasmFile);
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

let full;
let slim;

beforeEach(async () => {
  vi.resetModules();
  [full, slim] = [await import('gridstrike'), await import('gridstrike/slim')];
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

async function expectRejection(promise, code, message) {
  await expect(promise).rejects.toBeInstanceOf(full.GridstrikeError);
  await expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  expect(() => full.memoryUsage()).toThrow(/await init/);
}

const expectLoaded = () => expect(full.memoryUsage().reserved).toBeGreaterThan(0);

describe('init', () => {
  test('starts one engine, however many calls there are', async () => {
    const instantiate = vi.spyOn(WebAssembly, 'instantiate');
    await Promise.all([full.init(), full.init(), slim.init(bytes)]);
    await full.init();
    expectLoaded();
    expect(instantiate).toHaveBeenCalledOnce();
  });

  test.each(['compile', 'instantiate'])('can be tried again after a failure to %s', async (step) => {
    vi.spyOn(WebAssembly, step).mockRejectedValueOnce(new RangeError('no room'));
    await expectRejection(full.init(), 'load-failed', /no room/);
    await full.init();
    expectLoaded();
  });

  test('names the versions needed where there is no SIMD', async () => {
    vi.spyOn(WebAssembly, 'compile').mockRejectedValue(new WebAssembly.CompileError('invalid value type'));
    vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
    await expectRejection(full.init(), 'unsupported', /SIMD.*Chrome or Edge 99, Firefox 114, Safari 16\.4/);
  });

  test('names the versions needed where there is no WebAssembly', async () => {
    vi.stubGlobal('WebAssembly', undefined);
    await expectRejection(full.init(), 'unsupported', /Safari 16\.4/);
  });

  test("unpacks the engine without Node's modules", async () => {
    vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
    await full.init();
    expectLoaded();
  });

  test('points to the slim entry where there is no DecompressionStream', async () => {
    vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
    vi.stubGlobal('DecompressionStream', undefined);
    await expectRejection(full.init(), 'unsupported', /gridstrike\/slim/);
    await slim.init(bytes);
    expectLoaded();
  });
});

describe('the slim entry', () => {
  const server = createServer((request, response) => {
    const type = { '/typed': 'application/wasm', '/untyped': 'application/octet-stream' }[request.url];
    if (type) response.writeHead(200, { 'content-type': type }).end(bytes);
    else if (request.url === '/page') response.end('<!doctype html>');
    else response.writeHead(404).end();
  });
  const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;
  beforeAll(() => new Promise((done) => server.listen(0, '127.0.0.1', done)));
  afterAll(() => server.close().closeAllConnections());

  test('exports the same names', () => {
    expect(Object.keys(slim).sort()).toEqual(Object.keys(full).sort());
  });

  test.each([
    ['bytes', () => bytes],
    ['an ArrayBuffer', () => new Uint8Array(bytes).buffer],
    ['a module', () => new WebAssembly.Module(bytes)],
    ['a file URL', () => wasmFile],
    ['an address', () => at('/typed')],
    ['an address with the wrong content type', () => new URL(at('/untyped'))],
    ['a pending fetch', () => fetch(at('/typed'))],
  ])('loads from %s', async (_, source) => {
    await slim.init(source());
    expectLoaded();
  });

  test.each([
    ['nothing', () => undefined, 'invalid-argument', /source is undefined/],
    ['a missing address', () => at('/missing'), 'load-failed', /\/missing answered with status 404/],
    ['a missing file', () => new URL('missing.wasm', wasmFile), 'load-failed', /ENOENT/],
    ['a page', () => at('/page'), 'load-failed', /magic word/],
    ['half of the bytes', () => bytes.subarray(0, bytes.length >> 1), 'load-failed', /CompileError/],
    ['another module', () => EMPTY_MODULE, 'load-failed', /another release/],
    ['a failed promise', () => Promise.reject(new Error('offline')), 'load-failed', /offline/],
  ])('refuses %s, and then loads', async (_, source, code, message) => {
    await expectRejection(slim.init(source()), code, message);
    await slim.init(bytes);
    expectLoaded();
  });

  test('a good source is not failed by a bad one that came first', async () => {
    const results = await Promise.allSettled([slim.init(EMPTY_MODULE), slim.init(bytes)]);
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  });
});
