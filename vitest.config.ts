import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Its imports have no extensions, which only a bundler resolves.
    server: { deps: { inline: ['quickhull3d'] } },
    include: ['{src,scripts}/**/*.test.{ts,tsx}'],
    // Files share a process, so that Rapier and Recast are compiled once and not once a file.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
