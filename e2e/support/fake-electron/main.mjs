#!/usr/bin/env node
// Stands in for Electron's program: `main.mjs APP_FOLDER`. When forked, it runs the functions that it is sent.
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, fake } from './electron.mjs';

if ('ELECTRON_RUN_AS_NODE' in process.env) throw new Error("'electron' does not provide an export named 'app'");
register('./hooks.mjs', import.meta.url);
process.on('SIGTERM', app.quit);
// As a window would, this keeps the process alive.
setInterval(() => {}, 1000);

// Does the least that the real page does.
app.once('page-loaded', async ({ outrider }) => {
  const call = (name, input = null, onProgress = () => {}) => outrider.send({ id: name, name, input }, onProgress);
  const notices = [];
  outrider.onNotice((...args) => {
    notices.push(args);
    if (args[0].type === 'closing' && !fake.isPageHung) void call('readyToClose');
  });
  const { doctor, sweepToOpen } = (await call('appInfo')).value;
  if (sweepToOpen?.play) {
    await call('concludeSweep', { sweep: sweepToOpen.key, problem: 'The stand-in has no WebGL.' });
  }
  if (doctor) {
    await call('reportChecks', [{ name: 'Page', outcome: 'ok', detail: 'a stand-in' }]);
  }
  process.on('message', async ({ source, argument }) => {
    const run = new Function(`return ${source}`)();
    try {
      process.send({ value: await run({ app, fake, call, notices, outrider }, argument) });
    } catch (error) {
      process.send({ error: error.stack });
    }
  });
  process.send?.({});
});

const folder = process.argv[2];
const { main } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
// Electron is ready only once the entry has finished evaluating.
await import(pathToFileURL(path.join(folder, main)).href);
fake.isReady = true;
app.emit('ready');
