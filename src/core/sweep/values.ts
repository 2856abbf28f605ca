// The values of a varied setting, as users type them: `10,25,50`, `[-9,9],[-5,5]`, `none,minimal` or `0:100:10`.
import { InputError, quote } from '../input-error';
import { parseValue } from '../session/config';

const MOST_VALUES = 1000;

const NUMBER = String.raw`\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*`;
const RANGE = new RegExp(`^${NUMBER}:${NUMBER}:${NUMBER}$`, 'i');
/** Starts as a range does, so that a slip such as `0:100` is not taken for a word. */
const RANGE_START = new RegExp(`^${NUMBER}:`, 'i');
/** A double holds about 15 decimal digits; rounding to fewer removes what adding steps has gathered. */
const MOST_DECIMALS = 12;

/** Splits at the commas that lie outside brackets and quotation marks. */
function splitList(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|./gs)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    if (token === ',' && depth === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return items;
}

function decimalsOf(value: number): number {
  let decimals = 0;
  while (decimals < MOST_DECIMALS && Number(value.toFixed(decimals)) !== value) decimals++;
  return decimals;
}

function expandRange(key: string, text: string): number[] {
  const refuse = (expected: string): InputError =>
    new InputError(`Values of ${key}: found ${quote(text.trim())}, expected ${expected}.`);
  const match = RANGE.exec(text);
  if (!match) throw refuse('from:to:step, such as 0:100:10');
  const [from, to, step] = match.slice(1).map(Number);
  const steps = (to - from) / step;
  if (step === 0 || !(steps >= 0)) throw refuse(`a step that leads from ${from} to ${to}`);
  const count = Math.floor(steps + 1e-9) + 1;
  if (count > MOST_VALUES) throw refuse(`at most ${MOST_VALUES} values, not ${count}`);
  const decimals = Math.max(decimalsOf(from), decimalsOf(step));
  return Array.from({ length: count }, (_, i) => Number((from + i * step).toFixed(decimals)) + 0);
}

/** A list whose items are JSON, bare words or ranges. A range includes its end if a step lands on it. */
export function parseValues(key: string, text: string): unknown[] {
  return splitList(text).flatMap((item) => {
    if (item.trim() === '') {
      throw new InputError(`Values of ${key}: found ${quote(text)}, expected a list such as 10,25,50 or 0:100:10.`);
    }
    return RANGE_START.test(item) ? expandRange(key, item) : [parseValue(item)];
  });
}
