// The values of a varied setting, as users type them: `10,25,50`, `[-9,9],[-5,5]`, `none,minimal` or `0:100:10`.
import { InputError, quote } from '../input-error';
import { parseNumber } from '../parse-number';
import { parseValue, splitList, type WordKeys } from '../session/config';

const MAX_VALUES = 1000;

/** `1,000` would otherwise be the two values 1 and 0. */
const GROUPED_THOUSANDS = /(?:^|,)\s*[-+]?[1-9]\d{0,2},0\d\d\s*(?:[,:]|$)/;
/** A double holds about 15 decimal digits; rounding to fewer removes the error that adding steps accumulates. */
const MAX_DECIMALS = 12;

function decimalsOf(value: number): number {
  let decimals = 0;
  while (decimals < MAX_DECIMALS && Number(value.toFixed(decimals)) !== value) decimals++;
  return decimals;
}

function expandRange(key: string, text: string): number[] {
  const refuse = (expected: string): InputError =>
    new InputError(`Values of ${key}: found ${quote(text.trim())}, expected ${expected}.`);
  const parts = text.split(':').map(parseNumber);
  if (parts.length !== 3 || parts.some(Number.isNaN)) throw refuse('from:to:step, such as 0:100:10');
  const [from, to, step] = parts;
  const steps = (to - from) / step;
  if (step === 0 || !(steps >= 0)) throw refuse(`a step that leads from ${from} to ${to}`);
  const count = Math.floor(steps + 1e-9) + 1;
  if (count > MAX_VALUES) throw refuse(`at most ${MAX_VALUES} values, not ${count}`);
  const decimals = Math.max(decimalsOf(from), decimalsOf(step));
  return Array.from({ length: count }, (_, i) => Number((from + i * step).toFixed(decimals)) + 0);
}

/** A list whose items are values or ranges. A range includes its end if a step lands on it. */
export function parseValues(key: string, text: string, wordKeys?: WordKeys): unknown[] {
  const isWord = wordKeys?.has(key);
  if (!isWord && GROUPED_THOUSANDS.test(text)) {
    throw new InputError(
      `Values of ${key}: found ${quote(text)}, expected numbers with no comma in them, such as 1000.`,
    );
  }
  return splitList(text).flatMap((item) => {
    if (item.trim() === '') {
      throw new InputError(`Values of ${key}: found ${quote(text)}, expected a list such as 10,25,50 or 0:100:10.`);
    }
    // Anything that starts like a range is parsed as one, so that a mistake such as `0:100` is not taken for a word.
    const isRange = !isWord && item.includes(':') && !Number.isNaN(parseNumber(item.split(':')[0]));
    return isRange ? expandRange(key, item) : [parseValue(item, isWord)];
  });
}
