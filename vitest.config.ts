import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The first has imports without extensions, which only a bundler resolves. A test loads the second afresh.
    server: { deps: { inline: ['quickhull3d', 'stubborn-fs'] } },
    include: ['{src,scripts}/**/*.test.{ts,tsx}'],
    // Files share a process, so that Rapier and Recast are compiled once and not once a file.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
