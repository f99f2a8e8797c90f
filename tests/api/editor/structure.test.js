import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';

const folder = resolve(import.meta.dirname, '../../../web/editor');

test("the editor's files import each other in no cycle, types included", () => {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'));
  const importsOf = (file) =>
    Array.from(readFileSync(join(folder, file), 'utf8').matchAll(/from '(\.[^']*)\.js'/g), ([, path]) =>
      relative(folder, join(folder, file, '..', `${path}.ts`)),
    );
  const left = new Map(files.map((file) => [file, importsOf(file)]));
  expect(left.get('index.ts')).toContain('element.ts');
  // Peeling off those that import nothing that is left leaves only cycles.
  for (let round = 0; round < files.length; round++)
    for (const [file, imports] of left) if (!imports.some((other) => left.has(other))) left.delete(file);
  expect([...left.keys()]).toEqual([]);
});
