import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { PLAYED, PLAYED_PATHS, PLAYED_WITH_EVERYTHING, runNode, runTool } from './game.js';

const game = inject('game');

describe('Node', () => {
  test.each(['node.js', 'node.cjs'])('plays from %s', async (script) => {
    expect(await runNode(game, script)).toEqual(PLAYED_WITH_EVERYTHING);
  });

  test('plays from the slim entry', async () => {
    expect(await runNode(game, 'node-slim.js')).toEqual(PLAYED);
  });

  test.each(["await import('gridstrike/paths')", "require('gridstrike/paths')"])(
    'plays from %s',
    async (paths) => {
      const script = `import('./src/paths.js').then(async ({ playPaths }) =>
      console.log(JSON.stringify(await playPaths(${paths}))))`;
      expect(await runNode(game, '--input-type=commonjs', '-e', script)).toEqual(PLAYED_PATHS);
    },
  );

  test('keeps the two engines apart, and says so when given the wrong grid', async () => {
    expect(await runNode(game, 'two-engines.js')).toEqual({
      unloaded: expect.stringMatching(/^not-initialized/),
      refusals: Array(3).fill(
        expect.stringMatching(/^invalid-argument: grid is a Grid of gridstrike\/paths/),
      ),
      costs: [4, 4],
    });
  });

  test('plays from a bundle, without code from strings', async () => {
    await runTool(game, 'esbuild', ['node.js', '--bundle', '--platform=node', '--outfile=server/main.cjs']);
    const played = await runNode(game, '--disallow-code-generation-from-strings', 'server/main.cjs');
    expect(played).toEqual(PLAYED_WITH_EVERYTHING);
  });

  // V8 has no WebAssembly SIMD on a processor without SSE4.1.
  test.runIf(process.arch === 'x64')('names the versions needed where there is no SIMD', async () => {
    const script =
      "require('gridstrike').init().catch((error) => console.log(JSON.stringify([error.code, error.message])))";
    const refusal = await runNode(game, '--no-enable-sse4-1', '--input-type=commonjs', '-e', script);
    expect(refusal).toEqual(['unsupported', expect.stringMatching(/SIMD.*Safari 16\.4/)]);
  });

  test('imports the entries meant for a page, as server-side rendering does', async () => {
    const script = "await import('gridstrike/draw'); await import('gridstrike/editor'); console.log(true)";
    expect(await runNode(game, '--input-type=module', '-e', script)).toBe(true);
  });
});

describe('the tarball', () => {
  test('satisfies publint', async () => {
    const { stdout } = await runTool(game, 'publint', ['run', inject('tarball'), '--strict']);
    expect(stdout).not.toMatch(/Errors|Warnings/);
  });

  test('satisfies are-the-types-wrong', async () => {
    const args = [inject('tarball'), '--no-definitely-typed'];
    expect((await runTool(game, 'attw', args)).stdout).toMatch(/No problems found/);
  });

  test.each([
    ['typed.ts', 'nodenext', 'nodenext'],
    ['typed.cts', 'nodenext', 'nodenext'],
    ['typed.ts', 'esnext', 'bundler'],
  ])('has types that pass a strict check from %s, as %s with %s', async (file, module, resolution) => {
    copyFileSync(join(game, 'typed.ts'), join(game, 'typed.cts'));
    const settings = ['--strict', '--target', 'es2022', '--module', module, '--moduleResolution', resolution];
    expect((await runTool(game, 'tsc', ['--noEmit', ...settings, file])).stdout).toBe('');
  });

  test('holds only the build and its papers, with the licences of what is bundled', () => {
    const installed = join(game, 'node_modules/gridstrike');
    const files = readdirSync(installed).filter((file) => file !== 'README.md');
    expect(files.sort()).toEqual(['LICENSE', 'dist', 'package.json']);
    expect(readFileSync(join(installed, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8')).toMatch(
      /^comlink .*Apache/m,
    );
  });
});
