// Builds the offline manual: the README, and every file that can be reached from it by links.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';

const HOME = 'README.md';
const PICTURE = /\.(png|jpg|svg)$/;
const STYLE_SHEETS = ['../../src/renderer/styles/tokens.css', './manual.css'];

const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Files that are neither pictures nor Markdown, such as schemas and examples, become pages of plain text. */
const builtName = (file) => (PICTURE.test(file) ? file : `${file.replace(/\.md$/, '')}.html`);

const hrefOf = (from, to) => encodeURI(posix.relative(posix.dirname(`/${from}`), `/${to}`));

/** Paths are from `root`, with forward slashes. Returns the page's title, its HTML and the files that it links to. */
function render(root, file) {
  const text = readFileSync(join(root, file), 'utf8');
  const links = [];
  if (!file.endsWith('.md')) {
    return { title: file, links, body: `<h1>${escapeHtml(file)}</h1><pre>${escapeHtml(text)}</pre>` };
  }
  function walkTokens(token) {
    if (!['link', 'image'].includes(token.type) || /^(#|\w+:)/.test(token.href)) return;
    const [relative, fragment] = token.href.split('#');
    const target = posix.join(posix.dirname(file), decodeURI(relative));
    if (target.startsWith('../') || !existsSync(join(root, target)) || !statSync(join(root, target)).isFile()) {
      // A folder has no page, so only the link's words are kept.
      token.type = 'text';
      return;
    }
    links.push(target);
    token.href = hrefOf(file, builtName(target)) + (fragment ? `#${fragment}` : '');
  }
  const body = new Marked(gfmHeadingId(), { walkTokens }).parse(text);
  return { title: /^# (.*)/m.exec(text)?.[1].replaceAll('`', '') ?? file, links, body };
}

function pageHtml(file, { title, body }, contents) {
  const links = contents.map(
    ([target, page]) =>
      `<a href="${hrefOf(file, builtName(target))}"${target === file ? ' aria-current="page"' : ''}>${escapeHtml(page.title)}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${escapeHtml(title)} · Manual</title>
<link rel="stylesheet" href="${hrefOf(file, 'manual.css')}">
<nav aria-label="Contents">${links.join('\n')}</nav>
<main>${body}</main>
</html>
`;
}

export function buildManual(root, out) {
  rmSync(out, { recursive: true, force: true });
  const pages = new Map();
  // Iterating over a Set also visits what is added meanwhile.
  const files = new Set([HOME]);
  for (const file of files) {
    mkdirSync(join(out, posix.dirname(file)), { recursive: true });
    if (PICTURE.test(file)) cpSync(join(root, file), join(out, file));
    else pages.set(file, render(root, file));
    for (const link of pages.get(file)?.links ?? []) files.add(link);
  }
  // The pages that the README links to, in the order of its last links to them, which are its table of contents.
  const listed = [...new Set(pages.get(HOME).links.toReversed())].reverse().filter((file) => file.endsWith('.md'));
  const contents = [HOME, ...listed].map((file) => [file, pages.get(file)]);
  for (const [file, page] of pages) writeFileSync(join(out, builtName(file)), pageHtml(file, page, contents));
  const styles = STYLE_SHEETS.map((sheet) => readFileSync(new URL(sheet, import.meta.url), 'utf8'));
  writeFileSync(join(out, 'manual.css'), styles.join('\n'));
}
