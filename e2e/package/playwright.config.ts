import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: 'deb.spec.ts',
  outputDir: '../../test-results/package',
  timeout: 600_000,
  expect: { timeout: 60_000 },
  reporter: [['list', { printSteps: true }]],
});
