// pdfkit's standard fonts garble anything outside Western Europe, so the PDF embeds DejaVu.
import { createRequire } from 'node:module';
import type { Font } from 'fontkit';
import { isCjk } from './cjk-font';

const FONT_FILES = {
  regular: 'DejaVuSansCondensed',
  bold: 'DejaVuSansCondensed-Bold',
  serif: 'DejaVuSerifCondensed',
  mono: 'DejaVuSansMono',
} as const;

export type FontName = keyof typeof FONT_FILES;

const REPLACEMENT = '\uFFFD';
const PLAIN_TEXT = /^[\n -~]*$/;

function fontPath(name: FontName): string {
  return createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${FONT_FILES[name]}.ttf`);
}

export function registerFonts(doc: PDFKit.PDFDocument): void {
  for (const name of Object.keys(FONT_FILES) as FontName[]) doc.registerFont(name, fontPath(name));
}

function canDraw(doc: PDFKit.PDFDocument, font: FontName, character: string): boolean {
  // pdfkit has no public way to ask a font what it covers.
  const { _font } = doc.font(font) as unknown as { _font: { font: { hasGlyphForCodePoint(code: number): boolean } } };
  return character === '\n' || _font.font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
}

/** `font`, unless it lacks a character of `text`: the regular font covers the most. */
export function fontFor(doc: PDFKit.PDFDocument, font: FontName, text: string): FontName {
  return PLAIN_TEXT.test(text) || [...text].every((character) => isCjk(character) || canDraw(doc, font, character))
    ? font
    : 'regular';
}

/** Copies `data`, replacing each character that the fonts lack, and lists those characters. */
export function makeDrawable<T>(
  doc: PDFKit.PDFDocument,
  data: T,
  cjkFont: Font | null,
): { drawable: T; missing: string[] } {
  const missing = new Set<string>();
  const replace = (character: string): string => {
    const code = character.codePointAt(0) ?? 0;
    if (isCjk(character) ? cjkFont?.hasGlyphForCodePoint(code) : canDraw(doc, 'regular', character)) return character;
    missing.add(character);
    return REPLACEMENT;
  };
  const clean = (text: string): string =>
    text
      .normalize()
      .replace(/\r\n?/g, '\n')
      .replaceAll('\t', ' ')
      .replace(/[^\n -~]/gu, replace);
  const drawable = JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? clean(value) : value));
  return { drawable, missing: [...missing] };
}

const MAX_LISTED = 6;

export function missingCharactersNote(missing: readonly string[]): string {
  const codes = missing.map(
    (character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`,
  );
  const more = codes.length > MAX_LISTED ? ` and ${codes.length - MAX_LISTED} more` : '';
  const advice = missing.some(isCjk)
    ? ' To print Chinese, Japanese or Korean, install a font such as Noto Sans CJK.'
    : '';
  return `This report's font cannot draw ${codes.slice(0, MAX_LISTED).join(', ')}${more}. Each is shown as ${REPLACEMENT}; the session itself keeps the original text.${advice}`;
}
