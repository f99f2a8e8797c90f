import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { PINNED_VERSION } from '../../toolchain/emscripten.js';
import { isWindows, versionOf, which } from '../../toolchain/system.js';
import { skipUnless } from '../support/skip.js';
import { emscriptenIn, pretendMachine } from './machine.js';

const WORKING_CONDA = emscriptenIn('$prefix/bin', PINNED_VERSION);
const condaCalls = (name) => [`${name} emscripten=${PINNED_VERSION}`, `${name} binaryen=121`];
const emsdkCalls = [`emsdk install ${PINNED_VERSION}`, `emsdk activate ${PINNED_VERSION}`];

const ensureEmscripten = (machine) => machine.start('ensure(emscripten)');

beforeEach((context) => skipUnless(context, !isWindows, 'The stand-ins for tools need a POSIX shell.'));
const needGit = (context) =>
  skipUnless(context, versionOf(which('git')), 'The stand-in for emsdk needs git.');

function machineWithEmscripten(version) {
  const machine = pretendMachine();
  for (const name of ['emcc', 'emcmake']) machine.add(name, `echo "emcc (Emscripten) ${version}"`);
  machine.addConda('micromamba', WORKING_CONDA);
  return machine;
}

describe('Emscripten', () => {
  test('the pinned version on PATH is used as it is', async () => {
    const version = PINNED_VERSION;
    const machine = machineWithEmscripten(version);
    const { value } = await ensureEmscripten(machine);
    expect(value).toMatchObject({ version, emcmake: join(machine.bin, 'emcmake') });
    expect(machine.calls()).toEqual([]);
  });

  test.each(['3.1.6', '4.0.8', '4.0.90', '5.1.2'])(
    '%s on PATH is passed over, with its settings',
    async (version) => {
      const machine = machineWithEmscripten(version);
      machine.env.EM_CONFIG = 'old';
      const { value, said } = await ensureEmscripten(machine);
      expect(said).toContain(`Emscripten ${PINNED_VERSION} is not on PATH`);
      expect(value.version).toBe(PINNED_VERSION);
      expect(value.env.EM_CONFIG).toBeUndefined();
    },
  );

  test.each(['micromamba', 'mamba', 'conda'])('%s installs it once, with its own Binaryen', async (name) => {
    const machine = pretendMachine();
    machine.addConda(name, WORKING_CONDA);
    const first = await ensureEmscripten(machine);
    expect(first.said).toMatch(/Installing emscripten=.* from conda-forge/);
    expect(first.value.env.EM_BINARYEN_ROOT).toBe(join(machine.cache, 'binaryen-121'));
    expect(await ensureEmscripten(machine)).toEqual({ value: first.value, said: '' });
    expect(machine.calls()).toEqual(condaCalls(name));
  });

  test('emsdk installs it once where there is no conda', async (context) => {
    needGit(context);
    const machine = pretendMachine();
    machine.addEmsdk(PINNED_VERSION);
    const { value } = await ensureEmscripten(machine);
    expect(value.emcmake).toBe(join(machine.cache, `emsdk-${PINNED_VERSION}/upstream/emscripten/emcmake`));
    expect(existsSync(value.env.EM_CONFIG)).toBe(true);
    expect(await ensureEmscripten(machine)).toEqual({ value, said: '' });
    expect(machine.calls()).toEqual(emsdkCalls);
  });

  test('emsdk takes over when conda fails', async (context) => {
    needGit(context);
    const machine = pretendMachine();
    machine.addConda('conda', 'exit 3');
    machine.addEmsdk(PINNED_VERSION);
    expect((await ensureEmscripten(machine)).value.version).toBe(PINNED_VERSION);
    expect(machine.calls()).toEqual([condaCalls('conda')[0], ...emsdkCalls]);
  });

  test('concurrent runs share one installation', async () => {
    const machine = pretendMachine();
    machine.addConda('micromamba', `sleep 0.3\n${WORKING_CONDA}`);
    const results = await Promise.all([1, 2, 3, 4].map(() => ensureEmscripten(machine)));
    expect(results.map(({ value }) => value.version)).toEqual(Array(4).fill(PINNED_VERSION));
    expect(machine.calls()).toEqual(condaCalls('micromamba'));
  });

  test('an installation that was killed is discarded and done again', async () => {
    const machine = pretendMachine();
    const leftover = join(machine.cache, `emscripten-${PINNED_VERSION}/leftover`);
    machine.addConda('micromamba', `${WORKING_CONDA}\ntouch "$prefix/leftover"; sleep 60`);
    const killed = ensureEmscripten(machine);
    await vi.waitUntil(() => existsSync(leftover), 30_000);
    killed.killGroup();
    await killed;

    machine.addConda('micromamba', WORKING_CONDA);
    const { value, said } = await ensureEmscripten(machine);
    expect(said).toMatch(/Discarding an unfinished installation/);
    expect(value.version).toBe(PINNED_VERSION);
    expect(existsSync(leftover)).toBe(false);
  });

  test('when nothing works, it says why and what to install', async () => {
    const { error } = await ensureEmscripten(pretendMachine());
    expect(error).toMatch(/conda are not on PATH.*git is not on PATH.*Install git and Python 3/s);
  });
});

describe('other tools', () => {
  const ensureCMake = (machine) => machine.start('ensure(tools.cmake)');
  const ensureChromium = (machine) => machine.start('ensure(chromium)');
  const writeProgram = (path, line) => `printf '#!/bin/sh\\necho ${line}\\n' > "${path}"; chmod +x "${path}"`;

  test('an old CMake is replaced from conda-forge', async () => {
    const machine = pretendMachine();
    machine.add('cmake', 'echo cmake version 3.16.3');
    machine.addConda('micromamba', writeProgram('$prefix/bin/cmake', 'cmake version 4.1.0'));
    expect((await ensureCMake(machine)).value).toBe(join(machine.cache, 'cmake/bin/cmake'));
  });

  test('a missing CMake that cannot be installed is named', async () => {
    expect((await ensureCMake(pretendMachine())).error).toMatch(/^CMake 3\.20 or later is missing/);
  });

  test('without conda, CMake and Ninja come from pip, once', async () => {
    const machine = pretendMachine();
    machine.addPython();
    for (let round = 0; round < 2; round++) {
      expect((await ensureCMake(machine)).value).toBe(join(machine.cache, 'pip-cmake/bin/cmake'));
      const { value } = await machine.start('ensure(tools.generator)');
      expect(value).toEqual({ name: 'Ninja', program: join(machine.cache, 'pip-ninja/bin/ninja') });
    }
    expect(machine.calls()).toEqual(['pip cmake', 'pip ninja']);
  });

  test('Make serves in place of Ninja, but only if it runs', async () => {
    const machine = pretendMachine();
    machine.add('make', 'echo GNU Make 3.81');
    expect((await machine.start('ensure(tools.generator)')).value.name).toBe('Unix Makefiles');
    machine.add('make', 'exit 1');
    expect((await machine.start('ensure(tools.generator)')).error).toMatch(/^Ninja is missing/);
  });

  test('Chromium comes from the setting before PATH, and a wrong setting is refused', async () => {
    const machine = pretendMachine();
    for (const name of ['chromium', 'other']) machine.add(name, 'echo Chromium 140.0');
    expect((await ensureChromium(machine)).value).toBe(join(machine.bin, 'chromium'));
    machine.env.GRIDSTRIKE_CHROMIUM = join(machine.bin, 'other');
    expect((await ensureChromium(machine)).value).toBe(join(machine.bin, 'other'));
    machine.env.GRIDSTRIKE_CHROMIUM = 'absent';
    expect((await ensureChromium(machine)).error).toMatch(/GRIDSTRIKE_CHROMIUM is "absent"/);
  });

  test.runIf(process.getuid?.() === 0)("root falls back on the system's packages", async () => {
    const machine = pretendMachine();
    const install = writeProgram(join(machine.bin, 'cmake'), 'cmake version 3.25.1');
    machine.add('apt-get', `echo "$*" >> "$LOG"; if [ "$1" = install ]; then ${install}; fi`);
    expect((await ensureCMake(machine)).value).toBe(join(machine.bin, 'cmake'));
    expect(machine.calls().at(-1)).toMatch(/^install .* cmake$/);
  });
});

describe('a command', () => {
  test.each(['start', 'test'])('%s names all that is missing, with only Node', (task) => {
    const { status, said } = pretendMachine().runTask(task);
    expect(status).toBe(1);
    expect(said).toMatch(/Emscripten \S+ is missing.*CMake .* is missing.*Ninja is missing.*Install git/s);
    expect(said).not.toMatch(/Installing|Downloading/);
  });

  test('does not download Emscripten while CMake has no source', (context) => {
    needGit(context);
    const machine = pretendMachine();
    machine.addEmsdk(PINNED_VERSION);
    machine.addPython({ hasVenv: false });
    const { said } = machine.runTask('start');
    expect(said).toMatch(/^\S+ CMake .* is missing.*lacks its venv module/s);
    expect(machine.calls()).toEqual([]);
  });

  test.each([
    ['linux', /apt-get install git python3-venv/],
    ['darwin', /xcode-select --install/],
    ['win32', /winget install/],
  ])('advises for %s', async (platform, advice) => {
    const pretend = `Object.defineProperty(process, 'platform', { value: '${platform}' })`;
    expect((await pretendMachine().start(`${pretend}, checkNeeds([emscripten])`)).error).toMatch(advice);
  });

  test('skips the native tests where the compiler has no sanitizers, with the reason, but not in CI', () => {
    const machine = pretendMachine();
    machine.addPython();
    machine.add('c++', 'case "$*" in *-fsanitize*) exit 1;; esac');
    const reason = 'A C\\+\\+20 compiler with AddressSanitizer is missing';
    const skipped = expect.stringMatching(`native tests were skipped. ${reason}`);
    expect(machine.runTask('test:native')).toEqual({ status: 0, said: skipped });
    machine.env.CI = 'true';
    const failed = expect.stringMatching(`^\\S+ ${reason}`);
    expect(machine.runTask('test:native')).toEqual({ status: 1, said: failed });
  });
});
