import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../core/input-error';
import { parseUserJson } from './user-file';

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(text, 'utf16le'),
  (text) => Buffer.from(text, 'utf16le').swap16(),
];
const parse = (text) => parseUserJson(Buffer.from(text), 'a.json');

test('any JSON reads the same in each encoding, with or without a byte-order mark', () => {
  const marks = fc.constantFrom('', '\uFEFF');
  const values = fc.jsonValue({ stringUnit: 'grapheme' });
  fc.assert(
    fc.property(values, fc.constantFrom(...ENCODINGS), marks, (value, encode, mark) => {
      const text = JSON.stringify({ value }, null, 1).replaceAll('\n', '\r\n');
      expect(parseUserJson(encode(mark + text), 'a.json')).toEqual(JSON.parse(text));
    }),
    { seed: 1 },
  );
});

test('comments and trailing commas are allowed', () => {
  expect(parse('{ // Why\n "a": [1, /* two */ 2,], }')).toEqual({ a: [1, 2] });
});

test.each([
  ['{\n"a": 1\n"b": 2}', 'a.json, line 3: found "\\"b\\"", expected a comma.'],
  ['{"a": 1,\n"a": 2}', 'a.json, line 2: found the key "a" again, expected each key once.'],
  ['{"a": 1,5}', 'a.json, line 1: found "5", expected a key in double quotes.'],
  ['{"a": [1', 'a.json, line 1: found the end of the file, expected a closing ].'],
  ['', 'a.json, line 1: found the end of the file, expected a value.'],
])('%j is refused with its line', (text, message) => {
  expect(() => parse(text)).toThrow(new InputError(message));
});

test('text in a legacy encoding is refused, not garbled', () => {
  expect(() => parseUserJson(Buffer.from('{"name": "Café"}', 'latin1'), 'a.json')).toThrow('Save it as UTF-8');
});

test('endless nesting gets an error, not a crash', () => {
  expect(() => parse('['.repeat(200_000))).toThrow(InputError);
});
