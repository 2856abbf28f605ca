// `npm run docs` runs these with --update, which writes the files.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandsReference } from './commands';
import { DEFINITION_LISTS } from './definitions';
import { outputsReference } from './outputs';
import { jsonSchemas } from './schemas';
import { settingsReference } from './settings';

const SCHEMAS = jsonSchemas();
const schemaLinks = Object.keys(SCHEMAS).map((file) => `[${file.split('.')[0]}](schemas/${file})`);

/** Each page's generated blocks. A block fills the lines between `<!-- generated:NAME -->` and `<!-- end -->`. */
const BLOCKS: Record<string, Record<string, string>> = {
  'command-line.md': { commands: commandsReference() },
  'formats.md': { schemas: `JSON Schemas: ${schemaLinks.join(', ')}.`, ...(await outputsReference()) },
  'measures.md': DEFINITION_LISTS,
  'settings.md': { settings: settingsReference() },
};

test.each(Object.entries(BLOCKS))('docs/%s is current (if not, run "npm run docs")', async (name, blocks) => {
  const file = `../../docs/${name}`;
  let page = readFileSync(new URL(file, import.meta.url), 'utf8');
  for (const [block, text] of Object.entries(blocks)) {
    const place = new RegExp(`(?<=<!-- generated:${block} -->).*?(?=<!-- end -->)`, 's');
    expect(page).toMatch(place);
    page = page.replace(place, () => `\n\n${text}\n\n`);
  }
  await expect(page).toMatchFileSnapshot(file);
});

test.each(Object.entries(SCHEMAS))('docs/schemas/%s is current (if not, run "npm run docs")', async (name, text) => {
  await expect(text).toMatchFileSnapshot(`../../docs/schemas/${name}`);
});
