import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';

const REFUSAL =
  '[1:FATAL:setuid_sandbox_host.cc:166] The SUID sandbox helper binary was found, but is not configured correctly.';

test("a blocked sandbox is explained with commands that name Electron's helper", async ({ folder }) => {
  test.skip(process.platform !== 'linux', 'Only Linux has this sandbox.');
  const program = path.join(folder, 'electron');
  writeFileSync(program, `#!/bin/sh\necho "${REFUSAL}" >&2\nexit 133\n`, { mode: 0o755 });
  const outrider = startOutrider([], folder, {
    OUTRIDER_ELECTRON: program,
    OUTRIDER_LIBRARY: folder,
    DISPLAY: 'unused',
  });
  await outrider.printed('stdout', /http:/);
  const { stderr } = await outrider.stop();
  expect(stderr).toContain('this system blocks its sandbox');
  const printed = spawnSync('sh', ['-c', `sudo() { echo "$1:$2:$3"; }; ${stderr.match(/sudo .*/)[0]}`]).stdout;
  const helper = path.join(folder, 'chrome-sandbox');
  expect(String(printed)).toBe(`chown:root:${helper}\nchmod:4755:${helper}\n`);
});
