import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { notices } from './scripts/lib/notices';
import { wasmFiles } from './scripts/lib/wasm-files';

const noticesPlugin = notices('out/THIRD-PARTY-NOTICES.txt');

export default defineConfig({
  main: {
    plugins: [noticesPlugin, wasmFiles()],
    // Its Node build declares `require`, as electron-vite does again in any chunk that seems to use it.
    resolve: { alias: [{ find: /^fflate$/, replacement: 'fflate/browser' }] },
    build: {
      target: 'node20.19',
      rolldownOptions: {
        // Only `index` may import Electron: the others run under plain Node.
        input: {
          index: 'src/main/electron/index.ts',
          cli: 'src/main/cli/index.ts',
          command: 'src/main/cli/program.ts',
          worker: 'src/main/tasks/worker.ts',
          'plug-in-supervisor': 'src/main/plug-ins/supervisor.ts',
          'plug-in-worker': 'src/main/plug-ins/module-worker.ts',
        },
        // Beside the entries, so that one relative path finds the built files from any chunk.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    plugins: [noticesPlugin],
    // A sandboxed preload is one CommonJS file that can require nothing but Electron.
    build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react(), noticesPlugin],
    worker: { format: 'es', plugins: () => [noticesPlugin] },
    // The content security policy allows no inlined fonts or scripts.
    build: { assetsInlineLimit: 0, minify: true, chunkSizeWarningLimit: 8000 },
  },
});
