import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../lib/checkout.mjs';

const PAGES = readdirSync(path.join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => path.join('docs', name));

const proseOf = (file) => readFileSync(file, 'utf8').replace(/^```[\s\S]*?^```/gm, '');

/** As GitHub makes them. */
function anchorsOf(file) {
  return [...proseOf(file).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(link, page) {
  const [name, anchor] = link.split('#');
  const target = name ? path.resolve(path.dirname(page), name) : page;
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test.each(['README.md', ...PAGES])('every relative link in %s leads to a file and a heading that exist', (name) => {
  const page = path.join(ROOT, name);
  const links = [...proseOf(page).matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g)].map(([, link]) => link);
  expect(links.filter((link) => !resolves(link, page))).toEqual([]);
});
