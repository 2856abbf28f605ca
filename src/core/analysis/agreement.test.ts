import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cohenKappa, krippendorffAlpha, percentAgreement } from './agreement';

/** A line for each rater, with a dot for a missing value. */
function byRater(...lines) {
  const raters = lines.map((line) => [...line].map((mark) => (mark === '.' ? null : Number.parseInt(mark, 36))));
  return raters[0].map((_, item) => raters.map((rater) => rater[item]));
}

const fromTable = (table) => table.flatMap((row, a) => row.flatMap((count, b) => new Array(count).fill([a, b])));

describe('published examples', () => {
  // Cohen, J. (1960). A coefficient of agreement for nominal scales. Educ. Psychol. Meas. 20(1), Table 2.
  test("Cohen's 200 units give κ = .492", () => {
    const ratings = fromTable([
      [88, 14, 18],
      [10, 40, 10],
      [2, 6, 12],
    ]);
    const { value, interval } = cohenKappa(ratings);
    expect(value).toBeCloseTo(0.492, 3);
    expect(percentAgreement(ratings)).toMatchObject({ value: 0.7, count: 140, total: 200 });
    // The large-sample standard error of Fleiss, Cohen and Everitt (1969) is 0.051 for this table.
    expect(Math.abs(interval[0] - (0.492 - 1.96 * 0.051))).toBeLessThan(0.015);
    expect(Math.abs(interval[1] - (0.492 + 1.96 * 0.051))).toBeLessThan(0.015);
  });

  // Wikipedia, "Cohen's kappa", Examples.
  test.each([
    [20, 5, 10, 15, 0.4],
    [45, 15, 25, 15, 0.1304],
    [25, 35, 5, 35, 0.2593],
  ])('the table %i %i / %i %i gives κ = %f', (a, b, c, d, kappa) => {
    const table = [
      [a, b],
      [c, d],
    ];
    expect(cohenKappa(fromTable(table)).value).toBeCloseTo(kappa, 4);
  });

  // Krippendorff, K. (2011). Computing Krippendorff's Alpha-Reliability, examples A to C.
  // The last is from Wikipedia, "Krippendorff's alpha", A computational example.
  test.each([
    ['binary data', ['0100000010', '1110010000'], 0.095],
    ['nominal data', ['aabbdcccedda', 'babbbccceddd'], 0.692],
    ['four observers with missing data', ['123321412...', '1233224125.3', '.3332342251.', '12332441251.'], 0.743],
    ['three coders with missing data', ['.....34121133.3', '1.213343.......', '..21344.21133.4'], 0.691],
  ])('α of %s', (_, lines, alpha) => {
    expect(krippendorffAlpha(byRater(...lines)).value).toBeCloseTo(alpha, 3);
  });
});

test.each([
  ['no items', []],
  ['one rater', byRater('0101')],
  ['no item in common', byRater('01..', '..01')],
  ['one category only', byRater('111111', '111111')],
  ['variety only where there is no pair', byRater('1110', '111.')],
])('κ and α are undefined for %s', (_, ratings) => {
  for (const coefficient of [cohenKappa, krippendorffAlpha]) {
    expect(coefficient(ratings)).toEqual({ value: null, interval: null, method: null });
  }
});

test('κ is undefined for three raters, and leaves out the items that one of two missed', () => {
  expect(cohenKappa(byRater('0101', '0101', '0100')).value).toBeNull();
  expect(cohenKappa(byRater('00111.', '0111.0')).value).toBe(0.5);
});

test('percent agreement counts pairs, and perfect agreement claims no false certainty', () => {
  expect(percentAgreement(byRater('001', '01.', '01.'))).toMatchObject({ count: 4, total: 6 });
  expect(percentAgreement(byRater('0.', '.1')).value).toBeNull();
  const perfect = byRater('010101', '010101');
  expect(cohenKappa(perfect)).toMatchObject({ value: 1, interval: [expect.any(Number), 1] });
  expect(cohenKappa(perfect).interval[0]).toBeLessThan(0.4);
  expect(percentAgreement(perfect)).toMatchObject({ value: 1, method: 'wilson' });
});

test('neither the order of the items nor a lone rating changes any figure or interval', () => {
  const rating = fc.constantFrom(0, 1, null);
  fc.assert(
    fc.property(fc.array(fc.tuple(rating, rating), { maxLength: 20 }), (ratings) => {
      for (const measure of [percentAgreement, cohenKappa, krippendorffAlpha]) {
        expect(measure([[1, null], ...ratings].reverse())).toEqual(measure(ratings));
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});
