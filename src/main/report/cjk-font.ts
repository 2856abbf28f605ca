// Chinese, Japanese and Korean text in a PDF. Such fonts are too large to ship, so one of the system's is embedded.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { create, type Font } from 'fontkit';
import getSystemFonts from 'get-system-fonts';

/** The name under which the font is registered. */
export const CJK_FONT = 'cjk';

/** The scripts, with their punctuation and full-width forms. The group makes `split` keep each run. */
const CJK_RUN = /([\p{sc=Han}\p{sc=Hangul}\p{sc=Bopomofo}\u3000-\u30ff\u31f0-\u33ff\uff00-\uffef]+)/u;
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** The usual sans-serif files of Linux, Windows and macOS. Trying them first saves reading every font. */
const LIKELY_FILE = /sans.?(cjk|sc|jp)|sourcehansans|wqy|msyh|yugoth|meiryo|hiragino|ヒラギノ角|arial unicode/i;
const OTHER_WEIGHT = /bold|black|heavy|light|thin|medium/i;

/** Splits text into runs. Those at odd positions are CJK. */
function splitCjk(text: string): string[] {
  return text.split(CJK_RUN);
}

export function isCjk(text: string): boolean {
  return CJK_RUN.test(text);
}

/** pdfkit can subset only these two kinds of outline, and a font's licence may forbid it. */
function isEmbeddable(font: Font): boolean {
  const { tables } = (font as unknown as { directory: { tables: object } }).directory;
  const { noEmbedding, noSubsetting, bitmapOnly } = font['OS/2']?.fsType ?? {};
  return ('glyf' in tables || 'CFF ' in tables) && !(noEmbedding || noSubsetting || bitmapOnly);
}

/** A collection has a face for each region, which draws some characters in its own way. */
async function facesIn(file: string, characters: readonly string[]): Promise<{ font: Font; covered: number }[]> {
  const opened = create(await readFile(file));
  if (!opened) return [];
  const region = characters.some((character) => KANA.test(character)) ? /jp/i : /sc/i;
  const isLocal = (font: Font): number => Number(region.test(font.postscriptName ?? ''));
  return ('fonts' in opened ? opened.fonts : [opened])
    .filter(isEmbeddable)
    .sort((a, b) => isLocal(b) - isLocal(a))
    .map((font) => ({
      font,
      covered: characters.filter((character) => font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0)).length,
    }));
}

/** The installed font that has most of the CJK characters in `text`; null if there are none, or no font has any. */
export async function findCjkFont(text: string): Promise<Font | null> {
  const characters = [...new Set(text.match(new RegExp(CJK_RUN, 'gu'))?.join(''))];
  if (characters.length === 0) return null;
  const rank = (file: string): number =>
    2 * Number(!LIKELY_FILE.test(path.basename(file))) + Number(OTHER_WEIGHT.test(path.basename(file)));
  const files = (await getSystemFonts({ extensions: ['ttf', 'otf', 'ttc'] })).sort().sort((a, b) => rank(a) - rank(b));
  let best: { font: Font | null; covered: number } = { font: null, covered: 0 };
  for (const file of files) {
    // A damaged font elsewhere on the system must not stop the report.
    for (const face of await facesIn(file, characters).catch(() => [])) {
      if (face.covered > best.covered) best = face;
    }
    if (best.covered === characters.length) break;
  }
  return best.font;
}

/** The private parts of pdfkit that drawing a line in two fonts needs. Its version is pinned. */
interface LineDrawing {
  _font: { ascender: number };
  _fontSize: number;
  _fragment(
    text: string,
    x: number,
    y: number,
    options: { align?: string; lineWidth?: number; baseline?: number },
  ): void;
}

/** Makes `doc` measure and draw CJK runs in `font`, and the rest of a line in the current font. pdfkit has no fallback. */
export function addCjkFont(doc: PDFKit.PDFDocument, font: Font): void {
  doc.registerFont(CJK_FONT, font as never);
  const inner = doc as unknown as LineDrawing;
  const [widthOf, drawLine] = [doc.widthOfString.bind(doc), inner._fragment.bind(doc)];

  function forEachRun(text: string, act: (run: string) => void): void {
    const own = inner._font;
    for (const [i, run] of splitCjk(text).entries()) {
      if (i % 2 === 1) doc.font(CJK_FONT);
      act(run);
      inner._font = own;
    }
  }

  doc.widthOfString = (text, options) => {
    let width = 0;
    forEachRun(text, (run) => {
      width += widthOf(run, options);
    });
    return width;
  };
  inner._fragment = (text, x, y, options) => {
    let left = options.align === 'right' ? x + (options.lineWidth ?? 0) - doc.widthOfString(text.trimEnd()) : x;
    const baseline = (-inner._font.ascender / 1000) * inner._fontSize;
    forEachRun(text, (run) => {
      drawLine(run, left, y, { ...options, align: 'left', baseline });
      left += widthOf(run);
    });
  };
}

/** Puts each CJK run of a chart in a tspan of its own, since svg-to-pdfkit draws an element in one font. */
export function markCjkRuns(svg: Element): void {
  for (const element of svg.querySelectorAll('text, tspan')) {
    for (const node of [...element.childNodes]) {
      if (node.nodeType !== node.TEXT_NODE || !isCjk(node.textContent ?? '')) continue;
      const spans = splitCjk(node.textContent ?? '').map((run, i) => {
        const span = svg.ownerDocument.createElementNS(svg.namespaceURI, 'tspan');
        if (i % 2 === 1) span.setAttribute('font-family', CJK_FONT);
        span.textContent = run;
        return span;
      });
      node.replaceWith(...spans.filter((span) => span.textContent));
    }
  }
}
