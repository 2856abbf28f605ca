// Turns the bytes of a file that a person saved into JSON, for the window and the command line alike.
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { InputError, quote } from '../core/input-error';

function encodingOf([first, second]: Uint8Array): string {
  // Text that starts with an ASCII character shows its UTF-16 byte order even without a mark.
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return 'utf-8';
}

/** Reads UTF-8 and UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, fileName: string): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${fileName}: found bytes that are not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  }
}

const EXPECTED: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a key in double quotes',
  ValueExpected: 'a value',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma',
  CloseBraceExpected: 'a closing }',
  CloseBracketExpected: 'a closing ]',
  EndOfFileExpected: 'the end of the file',
};

/** JSON, in which comments and trailing commas are allowed. A key given twice is refused, as either could be meant. */
export function parseUserJson(bytes: Uint8Array, fileName: string): unknown {
  const text = decodeText(bytes, fileName);
  const refuse = (offset: number, found: string, expected: string): InputError => {
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    return new InputError(`${fileName}, line ${line}: found ${found}, expected ${expected}.`);
  };

  function toValue({ type, value, children = [] }: Node): unknown {
    if (type === 'array') return children.map(toValue);
    if (type !== 'object') return value;
    const entries = new Map<string, unknown>();
    for (const [key, item] of children.map((property) => property.children ?? [])) {
      if (entries.has(key.value)) throw refuse(key.offset, `the key ${quote(key.value)} again`, 'each key once');
      entries.set(key.value, toValue(item));
    }
    return Object.fromEntries(entries);
  }

  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (tree && errors.length === 0) return toValue(tree);
    const [{ error, offset, length }] = errors;
    const found = length > 0 ? quote(text.slice(offset, offset + length)) : 'the end of the file';
    throw refuse(offset, found, EXPECTED[printParseErrorCode(error)] ?? 'JSON');
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${fileName}: found JSON nested too deeply to read.`) : error;
  }
}
