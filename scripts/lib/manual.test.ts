import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseHTML } from 'linkedom';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from './checkout.mjs';
import { buildManual } from './manual.mjs';

test('the manual has every page of the docs, and each of its links and pictures leads somewhere', () => {
  const out = mkdtempSync(path.join(os.tmpdir(), 'outrider-'));
  onTestFinished(() => rmSync(out, { recursive: true }));
  buildManual(ROOT, out);
  const files = readdirSync(out, { recursive: true }).map((name) => path.join(out, name));
  const pages = new Map(
    files
      .filter((file) => file.endsWith('.html'))
      .map((file) => [file, parseHTML(readFileSync(file, 'utf8')).document]),
  );
  const docs = readdirSync(path.join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  expect(docs.filter((name) => !pages.has(path.join(out, 'docs', name.replace(/md$/, 'html'))))).toEqual([]);

  const links = [...pages].flatMap(([file, page]) =>
    [...page.querySelectorAll('[href], [src]')]
      .map((element) => new URL(element.getAttribute('href') ?? element.getAttribute('src'), pathToFileURL(file)))
      .filter(({ protocol }) => protocol === 'file:'),
  );
  const leadsSomewhere = (link) =>
    link.hash
      ? pages.get(fileURLToPath(link))?.getElementById(decodeURIComponent(link.hash.slice(1)))
      : existsSync(fileURLToPath(link));
  expect(links.filter((link) => link.hash).length).toBeGreaterThan(0);
  expect(links.filter((link) => !leadsSomewhere(link)).map(String)).toEqual([]);
});
