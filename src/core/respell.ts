// Corrects the letter case of keys and fixed words in users' files, such as Position for position and BOX for box.
import { z } from 'zod';
import { InputError, quote } from './input-error';

/** Returns the known name that matches `typed` ignoring case, or `typed` if there is not exactly one. */
export function spelledAs(typed: string, known: readonly string[]): string {
  if (known.includes(typed)) return typed;
  const alike = known.filter((name) => name.toLowerCase() === typed.trim().toLowerCase());
  return alike.length === 1 ? alike[0] : typed;
}

/** Like `Object.fromEntries`, but refuses keys that correcting the case has made equal. */
export function fromRespelled(entries: readonly [string, unknown][], fileName: string): Record<string, unknown> {
  const seen = new Set<string>();
  for (const [key] of entries) {
    if (seen.has(key)) throw new InputError(`${fileName}: found the key ${quote(key)} twice, expected it once.`);
    seen.add(key);
  }
  return Object.fromEntries(entries);
}

/** `value` with its keys and fixed words in the letter case of `schema`. What does not fit is left for validation. */
export function respell(value: unknown, schema: z.core.$ZodType, fileName: string): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return respell(value, schema.unwrap(), fileName);
  if (typeof value === 'string') {
    if (schema instanceof z.ZodEnum) return spelledAs(value, schema.options.map(String));
    return schema instanceof z.ZodLiteral ? spelledAs(value, [...schema.values].map(String)) : value;
  }
  if (Array.isArray(value)) {
    return schema instanceof z.ZodArray ? value.map((item) => respell(item, schema.element, fileName)) : value;
  }
  if (typeof value !== 'object' || value === null || !(schema instanceof z.ZodObject)) return value;
  const known = Object.keys(schema.shape);
  const entries = Object.entries(value).map(([typed, item]): [string, unknown] => {
    const key = spelledAs(typed, known);
    return [key, known.includes(key) ? respell(item, schema.shape[key], fileName) : item];
  });
  return fromRespelled(entries, fileName);
}
