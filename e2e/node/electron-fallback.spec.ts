import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';

test('an Electron that dies at the start is explained, and the browser host is served', async ({ folder }) => {
  test.skip(process.platform === 'win32', 'Windows cannot start a shell script as a program.');
  const broken = path.join(folder, 'electron');
  writeFileSync(broken, '#!/bin/sh\necho "libgtk-3.so.0: cannot open" >&2\nexit 127\n', { mode: 0o755 });
  const outrider = startOutrider([], folder, {
    OUTRIDER_ELECTRON: broken,
    OUTRIDER_LIBRARY: folder,
    DISPLAY: 'unused',
  });
  const page = await fetch(await outrider.printed('stdout', /http:\S+/));
  const { stderr } = await outrider.stop();
  expect(page.status).toBe(200);
  expect(stderr).toContain('Electron cannot start: it ended with exit code 127.\nlibgtk-3.so.0: cannot open');
});
