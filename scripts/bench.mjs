// `npm run bench`. The benchmarks are bundled as the product is, because a test runner's module loader slows every call.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { prepareCheckout, ROOT } from './lib/checkout.mjs';

await prepareCheckout();
const { build } = await import('vite');
// Two folders deep, like scripts/lib, whose helpers find the checkout from their own place.
const outDir = path.join(ROOT, 'dist', 'bench');
await build({
  root: ROOT,
  configFile: false,
  logLevel: 'error',
  build: { ssr: 'bench/index.ts', outDir, rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } } },
});
const args = ['--expose-gc', path.join(outDir, 'index.js'), ...process.argv.slice(2)];
process.exit(spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1);
