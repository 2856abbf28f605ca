import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { ChunkEvent, EventRole, LogEvent } from './events';

/** JSON with sorted keys, so that equal values have equal text. `leaveOut` applies to the top level only. */
export function canonicalJson(value: unknown, leaveOut?: readonly string[]): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) {
    const isFlat = value.every((item) => typeof item !== 'object');
    return isFlat ? JSON.stringify(value) : `[${value.map((item) => canonicalJson(item)).join(',')}]`;
  }
  const record = value as Record<string, unknown>;
  let fields = '';
  for (const key of Object.keys(record).sort()) {
    if (record[key] === undefined || leaveOut?.includes(key)) continue;
    fields += `${fields && ','}${JSON.stringify(key)}:${canonicalJson(record[key])}`;
  }
  return `{${fields}}`;
}

/** The SHA-256 of its canonical JSON, in hexadecimal. */
export function hashJson(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(canonicalJson(value))));
}

const UNHASHED_KEYS = ['cost', 'timing', 'digest', 'sceneryDigest'];

/** Appends text to a SHA-256, and returns the hash of all text so far in hexadecimal. */
export type Sha256 = (text: string) => string;

function portableSha256(): Sha256 {
  const hash = sha256.create();
  return (text) => bytesToHex(hash.update(utf8ToBytes(text)).clone().digest());
}

/** The two running digests of a log. Each hashes its events, a canonical line each. */
export interface LogDigests {
  add(event: LogEvent, role: EventRole | undefined): void;
  current(): Pick<ChunkEvent, 'digest' | 'sceneryDigest'>;
}

/** `digestOf` says which one is the session's. A host may supply a faster SHA-256. */
export function createLogDigests(digestOf: 'simulation' | 'scenery', createSha256 = portableSha256): LogDigests {
  // Encoding has a fixed cost, so lines are buffered until the digest is read, once a second.
  const [simulation, scenery] = [0, 1].map(() => ({ hash: createSha256(), unhashed: '' }));
  let hasScenery = false;

  function read(stream: typeof simulation): string {
    const hex = stream.hash(stream.unhashed);
    stream.unhashed = '';
    return hex;
  }

  return {
    add(event, role) {
      if (role !== 'input' && role !== 'simulation' && role !== 'scenery') return;
      hasScenery ||= role === 'scenery';
      (role === 'scenery' ? scenery : simulation).unhashed += `${canonicalJson(event, UNHASHED_KEYS)}\n`;
    },
    current() {
      const digest = read(simulation);
      if (!hasScenery) return { digest };
      const sceneryDigest = read(scenery);
      return { digest: digestOf === 'scenery' ? sceneryDigest : digest, sceneryDigest };
    },
  };
}
