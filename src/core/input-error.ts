import { closest, distance } from 'fastest-levenshtein';
import type { z } from 'zod';

/** A fault in what the user supplied. Its message is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

const MAX_QUOTE_LENGTH = 60;

function textOf(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'number') return String(value);
  if (typeof value === 'bigint') return `${value}n`;
  try {
    return JSON.stringify(value);
  } catch {
    return 'something that is not plain data';
  }
}

/** A value as an error message quotes it. */
export function quote(value: unknown): string {
  const text = textOf(value);
  return text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text;
}

/** ` Did you mean "x"?` when a known name is close to the one typed, else the empty string. */
export function suggestion(typed: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const lowered = known.map((name) => name.toLowerCase());
  const nearest = closest(typed.toLowerCase(), lowered);
  const isClose = distance(typed.toLowerCase(), nearest) <= Math.max(2, typed.length / 3);
  return isClose ? ` Did you mean "${known[lowered.indexOf(nearest)]}"?` : '';
}

/** Validates `value`, or throws an InputError that names `subject`, the place, what was found and what was expected. */
export function parseOrExplain<T>(schema: z.ZodType<T>, value: unknown, subject: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message, code } = result.error.issues[0];
  const place = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
  const at = place ? ` at ${place.replace(/^\./, '')}` : '';
  if (code === 'unrecognized_keys') throw new InputError(`${subject}${at}: ${message}.`);
  const found = path.reduce<unknown>((parent, step) => (parent as Record<PropertyKey, unknown>)?.[step], value);
  const expected = message.replace(/^(Invalid (input|option)|Too (small|big)): /, '').replace(/, received .*$/, '');
  throw new InputError(`${subject}${at}: found ${quote(found)}, ${expected}.`);
}

/** Refuses a file of another format, or one written by a newer Outrider, before its contents are validated. */
export function checkFormat(value: unknown, format: string, newestVersion: number, subject: string): void {
  const file = (value ?? {}) as { format?: unknown; version?: unknown };
  if (file.format !== format) {
    throw new InputError(`${subject}: found format ${quote(file.format)}, expected "${format}".`);
  }
  if (typeof file.version === 'number' && file.version > newestVersion) {
    throw new InputError(
      `${subject} is ${format} version ${file.version}, from a newer Outrider; this one reads up to version ${newestVersion}. Update Outrider to open it.`,
    );
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
