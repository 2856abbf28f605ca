// Undoes what a spreadsheet does to names and notes, so that "JosÃ©" is not taken for a second annotator.
import { isUtf8 } from 'node:buffer';
import { decodeAs } from '../../formats/user-file';

/** The code pages in which Excel reads UTF-8 that has no byte-order mark: Western, Central European, Cyrillic and Mac. */
const CODE_PAGES = ['windows-1252', 'windows-1250', 'windows-1251', 'macintosh'];

const WESTERN_CHARACTERS = decodeAs(
  CODE_PAGES[0],
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
);

/** LibreOffice reads the five bytes that Windows-1252 lacks as private characters, where Excel has control characters. */
function asExcelReadsIt(text: string): string {
  return text.replace(/[\uF180-\uF19F]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 0xf100));
}

function isGarbled(text: string, original: string): boolean {
  // A spreadsheet turns the code 007 into the number 7.
  if (/^\d+$/.test(original)) return text === String(Number(original));
  if (text.normalize() === original.normalize().replace(/\r\n?/g, '\n')) return true;
  if (!/\P{ASCII}/u.test(original)) return false;
  // Saving in a code page turns the letters that it lacks into question marks.
  const [letters, originals] = [[...text], [...original]];
  const isKeptOrLost = (letter: string, i: number): boolean =>
    letter === originals[i] || (/[?\uFFFD]/.test(letter) && /\P{ASCII}/u.test(originals[i]));
  if (letters.length === originals.length && letters.every(isKeptOrLost)) return true;
  return CODE_PAGES.some((codePage) => decodeAs(codePage, Buffer.from(original)).trim() === asExcelReadsIt(text));
}

/** The one of `originals` that `text` is a garbled form of. Failing that, UTF-8 that was read as Windows-1252 is repaired. */
export function restoreText(text: string, originals: readonly string[] = []): string {
  if (originals.includes(text)) return text;
  const matches = originals.filter((original) => isGarbled(text, original));
  if (matches.length === 1) return matches[0];
  // These letters are the first bytes of common UTF-8 sequences. Others, as in "JOSÉ’s", are more likely meant.
  if (!/[Â-ÅÎ-Ñá-é]/.test(text)) return text;
  const bytes = [...asExcelReadsIt(text)].map((letter) => WESTERN_CHARACTERS.indexOf(letter));
  return !bytes.includes(-1) && isUtf8(Buffer.from(bytes)) ? Buffer.from(bytes).toString() : text;
}
