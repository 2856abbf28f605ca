// Times, ticks and distances as the replay shows them, and as they may be typed.
import { formatNumber } from '../../../core/analysis/format';
import { InputError, quote } from '../../../core/input-error';
import { parseNumber } from '../../../core/parse-number';
import { secondsToTicks, TICKS_PER_SECOND } from '../../../core/session/time';

/** `1:02.34`, or `1:00:02.34` from an hour on. */
export function formatClock(tick: number, withHundredths = true): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (value: number): string => String(value).padStart(2, '0');
  const whole = `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
  return withHundredths ? `${whole}.${two(((tick % TICKS_PER_SECOND) * 100) / TICKS_PER_SECOND)}` : whole;
}

/** NaN unless it is a number. Commas and spaces may part its thousands, as they do on screen. */
function readNumber(text: string): number {
  const isGrouped = /^\s*[-+−]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?\s*$/.test(text);
  return parseNumber(isGrouped ? text.replace(/[, ]/g, '') : text);
}

function refuse(text: string, expected: string): never {
  throw new InputError(`Found ${quote(text)}, expected ${expected}.`);
}

export function parseTick(text: string, lastTick: number): number {
  const tick = readNumber(text);
  if (Number.isInteger(tick) && tick >= 0 && tick <= lastTick) return tick;
  return refuse(text, `a whole tick from 0 to ${formatNumber(lastTick)}`);
}

/** Seconds, with minutes and hours before them if wanted. Returns the tick. */
export function parseClock(text: string, lastTick: number): number {
  const parts = text.replace(/s\s*$/, '').split(':').map(readNumber);
  const tick = secondsToTicks(parts.reduce((total, part) => 60 * total + part));
  if (parts.length <= 3 && parts.every((part) => part >= 0) && tick <= lastTick) return tick;
  return refuse(text, `a time from 0:00 to ${formatClock(lastTick)}`);
}

/** Metres, or kilometres if it says so. `farthest` may be typed as it is shown, rounded. */
export function parseDistance(text: string, farthest: number): number {
  const metres = readNumber(text.replace(/k?m\s*$/i, '')) * (/km\s*$/i.test(text) ? 1000 : 1);
  if (metres <= farthest + 0.05) return metres;
  return refuse(text, `a distance of at most ${formatNumber(farthest, 1)} m`);
}
