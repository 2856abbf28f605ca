// Blockage records as they are listed, sorted and searched.
import type { PlanChart } from '../../../analysis/chart';
import type { RecordPage, RecordQuery } from '../../../session/results';
import type { BlockageEvent, Culprit } from '../../model/events';
import type { Scope, VerdictOrPending } from '../../oracle/verdict';

/** A `blockage` event in which a culprit's `removed` also counts later removals. */
export type BlockageRecord = BlockageEvent & { plan?: PlanChart; stretch?: StretchVerdicts | null };

const RECORD_SORTS = {
  id: (record) => record.id,
  distance: (record) => record.segmentStart,
  agent: (record) => record.agent,
  detectors: (record) => record.detectors.join(),
  theme: (record) => record.theme,
  culprit: (record) => record.culprits[0]?.prefab ?? null,
  warning: (record) => record.warningSeconds,
  rays: (record) => record.cost.rays,
  removed: (record) => culpritObjects(record).filter((culprit) => culprit.removed).length,
} satisfies Record<string, (record: BlockageRecord) => number | string | null>;

export type RecordSort = keyof typeof RECORD_SORTS;

export interface RecordList {
  /** In log order. A record that changes is replaced, never mutated. */
  readonly all: readonly BlockageRecord[];
  readonly revision: number;
  add(event: BlockageEvent): void;
  markRemoved(object: string): void;
  page(query: RecordQuery): RecordPage<BlockageRecord>;
}

const DEFAULT_PAGE = 100;

const searchTexts = new WeakMap<BlockageRecord, string>();

function searchText(record: BlockageRecord): string {
  let text = searchTexts.get(record);
  if (text === undefined) {
    const culprits = record.culprits.flatMap((one) => [
      one.object,
      one.prefab,
      one.part,
      one.removed ? 'removed' : 'kept',
    ]);
    text = [`#${record.id}`, ...record.detectors, record.theme, ...culprits].join(' ').toLowerCase();
    searchTexts.set(record, text);
  }
  return text;
}

/** Ties keep log order, and records without a value come last in either direction. */
function sorted(records: readonly BlockageRecord[], sort: RecordSort, descending: boolean): BlockageRecord[] {
  const direction = descending ? -1 : 1;
  return records
    .map((record) => ({ record, key: RECORD_SORTS[sort](record) }))
    .sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return a === b ? 0 : a < b ? -direction : direction;
    })
    .map(({ record }) => record);
}

function pageOf(all: readonly BlockageRecord[], query: RecordQuery): RecordPage<BlockageRecord> {
  const { sort = 'id', descending = false, filter = '', offset = 0, limit = DEFAULT_PAGE } = query;
  const words = filter.toLowerCase().match(/\S+/g);
  const found = words ? all.filter((record) => words.every((word) => searchText(record).includes(word))) : all;
  const total = found.length;
  if (sort !== 'id' && Object.hasOwn(RECORD_SORTS, sort)) {
    return { total, offset, rows: sorted(found, sort as RecordSort, descending).slice(offset, offset + limit) };
  }
  // Log order is the order of ids, so the usual view of a live session costs only its page.
  if (!descending) return { total, offset, rows: found.slice(offset, offset + limit) };
  return {
    total,
    offset,
    rows: found.slice(Math.max(0, total - offset - limit), Math.max(0, total - offset)).reverse(),
  };
}

export function createRecordList(): RecordList {
  const all: BlockageRecord[] = [];
  /** For each object, the indices in `all` of the records that do not yet show it as removed. */
  const notRemoved = new Map<string, number[]>();
  let revision = 0;
  return {
    all,
    get revision() {
      return revision;
    },
    add(event) {
      for (const { object, removed } of event.culprits) {
        if (!removed) notRemoved.set(object, [...(notRemoved.get(object) ?? []), all.length]);
      }
      all.push(event);
      revision++;
    },
    markRemoved(object) {
      for (const index of notRemoved.get(object) ?? []) {
        const culprits = all[index].culprits.map((one) => (one.object === object ? { ...one, removed: true } : one));
        all[index] = { ...all[index], culprits };
        revision++;
      }
      notRemoved.delete(object);
    },
    page: (query) => pageOf(all, query),
  };
}

/** One culprit for each object that the record names, however many of its parts were found. */
export function culpritObjects({ culprits }: Pick<BlockageRecord, 'culprits'>): Culprit[] {
  return [...new Map(culprits.map((culprit) => [culprit.object, culprit])).values()];
}

/** A stretch's verdicts, which are null with the oracle off. */
export interface StretchVerdicts extends Record<Scope, VerdictOrPending | null> {
  id: string;
}
