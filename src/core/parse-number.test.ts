import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseNumber } from './parse-number';
import { wordKeysIn } from './registry/scenarios';
import { assignmentText, parseAssignment, parseValue } from './session/config';
import { parseValues } from './sweep/values';

test.each([
  ['.5', 0.5],
  ['05', 5],
  ['+1', 1],
  ['5.', 5],
  [' -.25 ', -0.25],
  ['−9', -9],
  ['1E3', 1000],
])('%j is a number alone, in a setting, in a list and in a range', (text, value) => {
  expect(parseNumber(text)).toBe(value);
  expect(parseAssignment(`key=${text}`)).toEqual(['key', value]);
  expect(parseValue(`[[${text}, 7]]`)).toEqual([[value, 7]]);
  expect(parseValues('key', `${text},${text}:${text}:1`)).toEqual([value, value]);
});

test.each(['', ' ', '12x', '100m', '0,5', '1 000', '.', '+', '--1', 'Infinity', '1e999'])('%j is no number', (text) => {
  expect(parseNumber(text)).toBeNaN();
});

test('a thousands separator is not read as a list', () => {
  expect(() => parseValues('key', '500,1,000')).toThrow('no comma in them');
  expect(parseValues('key', '005,010,100')).toEqual([5, 10, 100]);
});

test("a generator's choice that looks like a number stays a word", () => {
  const params = { level: { default: '01', choices: ['01', '02'] }, gap: { default: 1, min: 0, max: 9 } };
  const wordKeys = wordKeysIn({
    source: { kind: 'generator', generator: { name: 'g', file: 'g.mjs', sha256: '0'.repeat(64), params } },
  });
  expect(parseValues('generator.params.level', '01,02', wordKeys)).toEqual(['01', '02']);
  expect(parseAssignment('generator.params.level=02', wordKeys)[1]).toBe('02');
  expect(parseAssignment('generator.params.gap=02', wordKeys)[1]).toBe(2);
});

test.each(['01', '1', '+1', '.5', '1e3', '0x10', 'true', '1:30'])('an area named %s stays a word', (name) => {
  const wordKeys = wordKeysIn(null);
  expect(parseAssignment(`route.startArea=${name}`, wordKeys)[1]).toBe(name);
  expect(parseValues('route.startArea', `1,002, ${name},"${name}"`, wordKeys)).toEqual(['1', '002', name, name]);
});

test('any word that is printed as an assignment reads back as that word', () => {
  const word = fc.string({ unit: fc.constantFrom(...'01.+-e[], x') });
  const readsBack = (text) => parseAssignment(assignmentText('key', text))[1] === text;
  fc.assert(fc.property(word, readsBack), { seed: 1, numRuns: 1000 });
});
