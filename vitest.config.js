import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const web = fileURLToPath(new URL('web', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^gridstrike$/, replacement: `${web}/lib/index.ts` },
      { find: /^gridstrike\/(\w+)$/, replacement: `${web}/$1/index.ts` },
    ],
  },
  test: { name: 'api', include: ['tests/api/**/*.test.js'], testTimeout: 60_000 },
});
