// A pretend machine: an empty cache, and a PATH that holds only shell scripts standing in for real tools.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { readIfPresent, root, which } from '../../toolchain/system.js';

/** Shell lines that put an Emscripten of this version in `folder`. */
export const emscriptenIn = (folder, version) => `
  mkdir -p "${folder}"
  for tool in emcc emcmake; do
    printf '#!/bin/sh\\necho "emcc (Emscripten) ${version}"\\n' > "${folder}/$tool"
    chmod +x "${folder}/$tool"
  done`;

function writeScript(path, body) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\nset -e\n${body}\n`, { mode: 0o755 });
}

export function pretendMachine() {
  const home = mkdtempSync(join(tmpdir(), 'gridstrike machine '));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const [bin, cache, log, emsdk] = ['bin', 'cache', 'log', 'emsdk'].map((name) => join(home, name));
  const borrow = (name) => symlinkSync(which(name), join(bin, name));
  mkdirSync(bin);
  ['mkdir', 'chmod', 'cp', 'sleep', 'touch'].forEach(borrow);

  const env = {
    HOME: home,
    PATH: bin,
    LOG: log,
    GRIDSTRIKE_CACHE: cache,
    GRIDSTRIKE_EMSDK_REPOSITORY: emsdk,
  };
  return {
    home,
    bin,
    cache,
    env,
    /** The calls that the stand-ins have logged. */
    calls: () => readIfPresent(log)?.trim().split('\n') ?? [],
    add: (name, body) => writeScript(join(bin, name), body),

    /** `body` fills "$prefix" with "$spec". */
    addConda(name, body) {
      this.add(
        name,
        `prefix="$5"; spec="$9"; echo "${name} $spec" >> "$LOG"; mkdir -p "$prefix/bin"\n${body}`,
      );
    },

    /** Its environments' pip installs any package as a program of that name. */
    addPython({ hasVenv = true } = {}) {
      const pip = `for name; do :; done; echo "pip $name" >> "$LOG"; cp "$HOME/tool" "\${0%/*}/$name"`;
      writeScript(join(home, 'tool'), 'echo version 4.1.0');
      writeScript(join(home, 'python'), pip);
      const venv = 'if [ "$2" = venv ]; then mkdir -p "$3/bin"; cp "$HOME/python" "$3/bin"; fi';
      this.add(
        'python3',
        `if [ "$1" = --version ]; then echo Python 3.11.0; exit; fi\n${hasVenv ? venv : 'exit 1'}`,
      );
    },

    addEmsdk(version) {
      borrow('git');
      this.addPython();
      const install = emscriptenIn('upstream/emscripten', version);
      const body = `echo "emsdk $*" >> "$LOG"\nif [ "$1" = install ]; then ${install}\nelse touch .emscripten; fi`;
      writeScript(join(emsdk, 'emsdk'), body);
      const identity = ['-c', 'user.name=test', '-c', 'user.email=test@localhost'];
      for (const args of [
        ['init', '-q'],
        ['add', '.'],
        ['commit', '-qm', 'emsdk'],
        ['tag', version],
      ]) {
        execFileSync('git', [...identity, ...args], { cwd: emsdk, env });
      }
    },

    runTask(name) {
      const tasks = join(root, 'toolchain/tasks.js');
      const { status, stderr } = spawnSync(process.execPath, [tasks, name], { env, encoding: 'utf8' });
      return { status, said: stderr };
    },

    /** Evaluates `expression` in a process of its own, which sees what the set-up's modules export. */
    start(expression) {
      const modules = ['browsers', 'emscripten', 'needs', 'tools'].map((name) =>
        pathToFileURL(join(root, `toolchain/${name}.js`)),
      );
      const source = `
        for (const url of ${JSON.stringify(modules)}) Object.assign(globalThis, await import(url));
        try { console.log(JSON.stringify({ value: await (${expression}) })); }
        catch (error) { console.log(JSON.stringify({ error: error.message })); }`;
      const child = spawn(process.execPath, ['--input-type=module', '-e', source], { env, detached: true });
      let [printed, said] = ['', ''];
      child.stdout.on('data', (text) => (printed += text));
      child.stderr.on('data', (text) => (said += text));
      const result = new Promise((done) =>
        child.on('close', () => done({ ...JSON.parse(printed || '{}'), said })),
      );
      return Object.assign(result, { killGroup: () => process.kill(-child.pid, 'SIGKILL') });
    },
  };
}
