import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const env = {
  ...process.env,
  PATH: `${resolve('node_modules/.bin')}:${process.env.EMSCRIPTEN_BIN}:${process.env.PATH}`,
};
if (!existsSync('build/wasm/build.ninja')) {
  execFileSync('emcmake', ['cmake', '-S', '.', '-B', 'build/wasm', '-G', 'Ninja'], { env, stdio: 'inherit' });
}
execFileSync('cmake', ['--build', 'build/wasm'], { env, stdio: 'inherit' });
const base64 = readFileSync('build/wasm/engine.wasm').toString('base64');
writeFileSync('build/wasm/inlined.js', `export default '${base64}';\n`);
writeFileSync('build/wasm/inlined.d.ts', 'declare const base64: string;\nexport default base64;\n');
