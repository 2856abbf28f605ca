// `npm run docs` runs these with --update, which writes the files.
import { expect, test } from 'vitest';
import { jsonSchemas } from './schemas';
import { settingsPage } from './settings-page';

test('docs/settings.md is current (if not, run "npm run docs")', async () => {
  await expect(settingsPage()).toMatchFileSnapshot('../../docs/settings.md');
});

test.each(Object.entries(jsonSchemas()))(
  'docs/schemas/%s is current (if not, run "npm run docs")',
  async (name, text) => {
    await expect(text).toMatchFileSnapshot(`../../docs/schemas/${name}`);
  },
);
