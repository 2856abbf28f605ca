// Counts, lists, sorts and searches the inspector's findings.
import type { RecordPage, RecordQuery } from '../../session/results';
import { ticksToSeconds } from '../../session/time';
import { laneName } from '../layout';

export type FindingKind = 'overlap' | 'misfit' | 'cooldown' | 'pool' | 'starved';

export interface SceneryFinding {
  /** Counts from 1. */
  id: number;
  kind: FindingKind;
  /** 0 for findings in the initial fill. */
  tick: number;
  seconds: number;
  /** How far the traveller had come when it was logged. */
  travel: number;
  lane: number;
  item: string;
  objects: number[];
  message: string;
}

/** For each kind. Further findings are counted but not listed, so that memory does not grow with the log. */
export const MAX_LISTED = 2000;

const FINDING_SORTS = ['id', 'kind', 'lane', 'item', 'travel'] as const;
export type FindingSort = (typeof FINDING_SORTS)[number];

export interface Findings {
  readonly listed: readonly SceneryFinding[];
  readonly counts: Readonly<Record<FindingKind, number>>;
  add(finding: Omit<SceneryFinding, 'id' | 'seconds'>): void;
  page(query: RecordQuery): RecordPage<SceneryFinding>;
}

function matches({ id, kind, lane, item, message }: SceneryFinding, words: readonly string[]): boolean {
  const text = `#${id} ${kind} ${laneName(lane)} ${item} ${message}`.toLowerCase();
  return words.every((word) => text.includes(word));
}

export function createFindings(): Findings {
  const listed: SceneryFinding[] = [];
  const counts = { overlap: 0, misfit: 0, cooldown: 0, pool: 0, starved: 0 };
  return {
    listed,
    counts,
    add(finding) {
      if (++counts[finding.kind] > MAX_LISTED) return;
      const tick = Math.max(0, finding.tick);
      listed.push({ id: listed.length + 1, ...finding, tick, seconds: ticksToSeconds(tick) });
    },
    page({ sort, descending = false, filter = '', offset = 0, limit = 100 }) {
      const words = filter.toLowerCase().match(/\S+/g);
      const key = FINDING_SORTS.find((name) => name === sort) ?? 'id';
      const rows = (words ? listed.filter((finding) => matches(finding, words)) : listed).toSorted(
        (a, b) => (descending ? -1 : 1) * (Number(a[key] > b[key]) - Number(a[key] < b[key])),
      );
      return { total: rows.length, offset, rows: rows.slice(offset, offset + limit) };
    },
  };
}
