import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { LogEvent } from './events';

/** JSON with sorted keys, so that equal values have equal text. `leaveOut` applies to the top level only. */
export function canonicalJson(value: unknown, leaveOut: readonly string[] = []): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) {
    const isFlat = value.every((item) => typeof item !== 'object');
    return isFlat ? JSON.stringify(value) : `[${value.map((item) => canonicalJson(item)).join(',')}]`;
  }
  const record = value as Record<string, unknown>;
  const fields = Object.keys(record)
    .filter((key) => record[key] !== undefined && !leaveOut.includes(key))
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(record[key])}`);
  return `{${fields.join(',')}}`;
}

const UNHASHED_KEYS = ['cost', 'timing', 'digest', 'sceneryDigest'];

/** SHA-256 of events, a canonical line each. */
export interface Digest {
  add(event: LogEvent): void;
  /** Of all that has been added so far, in hexadecimal. */
  current(): string;
}

export function createDigest(): Digest {
  const hash = sha256.create();
  // Encoding has a fixed cost, so lines wait for the next reading, which comes once a second.
  let unhashed = '';
  return {
    add(event) {
      unhashed += `${canonicalJson(event, UNHASHED_KEYS)}\n`;
    },
    current() {
      hash.update(utf8ToBytes(unhashed));
      unhashed = '';
      return bytesToHex(hash.clone().digest());
    },
  };
}
