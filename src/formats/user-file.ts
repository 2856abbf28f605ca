// Turns the bytes of a file that a person saved into plain data, for the window and the command line alike.

import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { parseDocument } from 'yaml';
import { InputError, quote } from '../core/input-error';

/** A course of 100,000 obstacles, indented, is about 25 MiB. */
export const MAX_FILE_BYTES = 64 << 20;
/** YAML is far slower to read, and is for what people type. */
const MAX_YAML_BYTES = 1 << 20;
const MAX_NESTING = 64;

export const YAML_FILE = /\.ya?ml$/i;

export function checkFileSize(bytes: number, fileName: string, maxBytes = MAX_FILE_BYTES): void {
  if (bytes <= maxBytes) return;
  const found = Math.ceil((10 * bytes) / (1 << 20)) / 10;
  throw new InputError(`${fileName}: found a file of ${found} MiB, expected at most ${maxBytes >> 20} MiB.`);
}

/** A clone made without Git LFS has a few lines of text in place of each large file. */
export function refuseLfsPointer(bytes: Uint8Array, subject: string): void {
  if (!/^version https:\/\/git-lfs\./.test(new TextDecoder().decode(bytes.subarray(0, 40)))) return;
  throw new InputError(`${subject} is a Git LFS pointer, not the file itself. Run "git lfs pull".`);
}

function tooDeep(fileName: string): InputError {
  return new InputError(`${fileName}: found values nested too deeply, expected at most ${MAX_NESTING} levels.`);
}

function encodingOf([first, second]: Uint8Array): string {
  // Text that starts with an ASCII character shows its UTF-16 byte order even without a mark.
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return 'utf-8';
}

/**
 * Reads UTF-8 and UTF-16, with or without a byte-order mark. This is not a library call because chardet, jschardet and
 * WHATWG sniffing each misread UTF-16 without a mark, or Windows-1252 that shows late in a file.
 */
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

  function toValue({ type, value, children = [] }: Node, depth = 0): unknown {
    if (depth > MAX_NESTING) throw tooDeep(fileName);
    if (type === 'array') return children.map((item) => toValue(item, depth + 1));
    if (type !== 'object') return value;
    const entries = new Map<string, unknown>();
    for (const [key, item] of children.map((property) => property.children ?? [])) {
      if (entries.has(key.value)) throw refuse(key.offset, `the key ${quote(key.value)} again`, 'each key once');
      entries.set(key.value, toValue(item, depth + 1));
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
    throw error instanceof RangeError ? tooDeep(fileName) : error;
  }
}

/** An alias can make a value contain itself, which this refuses too. */
function checkDepth(value: unknown, fileName: string, depth = 0): void {
  if (depth > MAX_NESTING) throw tooDeep(fileName);
  if (typeof value === 'object' && value)
    for (const item of Object.values(value)) checkDepth(item, fileName, depth + 1);
}

function parseUserYaml(bytes: Uint8Array, fileName: string): unknown {
  checkFileSize(bytes.length, fileName, MAX_YAML_BYTES);
  const text = decodeText(bytes, fileName).replace(/\r+\n|\r/g, '\n');
  try {
    const document = parseDocument(text, { merge: true, stringKeys: true });
    const [problem] = [...document.errors, ...document.warnings];
    if (problem) throw problem.code === 'RESOURCE_EXHAUSTION' ? tooDeep(fileName) : problem;
    const value: unknown = document.toJS();
    checkDepth(value, fileName);
    return value;
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof RangeError) throw tooDeep(fileName);
    const [, reason, line] = /^(.*?)(?: at line (\d+), column \d+:?)?$/m.exec((error as Error).message) ?? [];
    const plain = reason.replace(/; please use.*|\.$/, '');
    throw new InputError(`${fileName}${line ? `, line ${line}` : ''}: found YAML that cannot be read. ${plain}.`);
  }
}

/** YAML if the name says so, and otherwise JSON. */
export function parseUserFile(bytes: Uint8Array, fileName: string): unknown {
  checkFileSize(bytes.length, fileName);
  return YAML_FILE.test(fileName) ? parseUserYaml(bytes, fileName) : parseUserJson(bytes, fileName);
}

export function decodeAs(codePage: string, bytes: Uint8Array): string {
  // Node 20's decoder takes 0x80 to 0x9F for Latin-1 unless it streams.
  return new TextDecoder(codePage).decode(bytes, { stream: true });
}
