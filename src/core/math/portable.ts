// Math.sin, Math.log and the like give different bits in Node and Chromium. These versions use only basic arithmetic,
// which IEEE 754 defines exactly, so results are the same in both.

/** Sine of an angle in degrees; exact at multiples of 90°. */
export function sinDegrees(degrees: number): number {
  const turn = ((degrees % 360) + 360) % 360;
  const half = turn % 180;
  const folded = half > 90 ? 180 - half : half;
  if (folded === 0) return 0;
  const sign = turn < 180 ? 1 : -1;
  if (folded === 90) return sign;
  const x = (folded * Math.PI) / 180;
  let series = 1;
  for (let n = 23; n >= 3; n -= 2) series = 1 - (series * x * x) / (n * (n - 1));
  return sign * x * series;
}

export function cosDegrees(degrees: number): number {
  return sinDegrees(degrees + 90);
}

/** Natural logarithm, from ln m = 2 artanh((m − 1) / (m + 1)) with m scaled to lie near 1. */
export function naturalLog(value: number): number {
  if (value === 0) return -Infinity;
  if (value === Infinity) return Infinity;
  if (!(value > 0)) return NaN;
  let mantissa = value;
  let exponent = 0;
  for (; mantissa > Math.SQRT2; exponent++) mantissa /= 2;
  for (; mantissa < Math.SQRT1_2; exponent--) mantissa *= 2;
  const s = (mantissa - 1) / (mantissa + 1);
  let series = 0;
  for (let n = 25; n >= 1; n -= 2) series = 1 / n + series * s * s;
  return exponent * Math.LN2 + 2 * s * series;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** Keeps rounding error from changing a count: 2.1 / 0.3 is 7.000000000000001, and its ceiling must be 7. */
const COUNT_TOLERANCE = 1e-9;

export function tolerantCeil(value: number): number {
  return Math.ceil(value - COUNT_TOLERANCE) + 0;
}

export function tolerantFloor(value: number): number {
  return Math.floor(value + COUNT_TOLERANCE);
}

/** Rounds to three decimals, the log's resolution (1 mm for lengths). Never −0, which JSON cannot hold. */
export function roundToMilli(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}
