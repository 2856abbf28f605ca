// Blockage records as they are listed, sorted and searched.
import type { BlockageEvent } from '../events';

/** A `blockage` event in which a culprit's `removed` also counts later removals. */
export type BlockageRecord = BlockageEvent;

export const RECORD_SORTS = {
  id: (record) => record.id,
  distance: (record) => record.segmentStart,
  agent: (record) => record.agent,
  detectors: (record) => record.detectors.join(),
  theme: (record) => record.theme,
  culprit: (record) => record.culprits[0]?.prefab ?? null,
  warning: (record) => record.warningSeconds,
  rays: (record) => record.cost.rays,
  removed: (record) => record.culprits.filter((culprit) => culprit.removed).length,
} satisfies Record<string, (record: BlockageRecord) => number | string | null>;

export type RecordSort = keyof typeof RECORD_SORTS;
