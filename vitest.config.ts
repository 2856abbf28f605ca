import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Its imports have no extensions, which only a bundler resolves.
    server: { deps: { inline: ['quickhull3d'] } },
    include: ['{src,scripts}/**/*.test.{ts,tsx}'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
