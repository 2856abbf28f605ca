import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { author, license, version } from '../../package.json';

test('CITATION.cff and LICENSE agree with package.json', () => {
  expect(parse(readFileSync('CITATION.cff', 'utf8'))).toMatchObject({ version, license, authors: [{ name: author }] });
  expect(readFileSync('LICENSE', 'utf8')).toContain(author);
});
