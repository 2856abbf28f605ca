import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

/** Tests that replace or reload a module. In a shared process, their result would depend on the order of the files. */
const MOCKING = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((file) => `src/${file.replaceAll('\\', '/')}`)
  .filter((file) => /\.test\.tsx?$/.test(file) && /vi\.(mock|doMock|resetModules)\(/.test(readFileSync(file, 'utf8')));

export default defineConfig({
  test: {
    // The first has imports without extensions, which only a bundler resolves. A test loads the second afresh.
    server: { deps: { inline: ['quickhull3d', 'stubborn-fs'] } },
    projects: [
      // Files share a process, so that Rapier and Recast are compiled once and not once a file.
      {
        extends: true,
        test: { name: 'shared', include: ['{src,scripts}/**/*.test.{ts,tsx}'], exclude: MOCKING, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
