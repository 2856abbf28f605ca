import { useLayoutEffect, useState } from 'react';
import type { Dashboard, RecordPage, RecordQuery } from '../../core/session/results';
import { attempt } from '../stores/toasts';

/** Answers at once for a live session, and through the bridge for a stored one. */
export type RecordSource = (query: RecordQuery) => RecordPage | Promise<RecordPage>;

export interface DashboardsProps {
  dashboard: Dashboard;
  /** Null before a session has started. */
  records: RecordSource | null;
  /** More is still to come. */
  isLive: boolean;
  selected: unknown;
  onSelect(record: unknown): void;
}

/** The page that answers `query`, read again when `revision` changes. Keep the query's identity while it is the same. */
export function useRecordPage<Row>(
  source: RecordSource | null,
  query: RecordQuery,
  revision: number,
): RecordPage<Row> | null {
  const [page, setPage] = useState<RecordPage | null>(null);
  // A layout effect, so that a live page is rendered, and timed, along with the update that asked for it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the revision says that the source's answer has changed
  useLayoutEffect(() => {
    const answer = source?.(query) ?? null;
    if (!(answer instanceof Promise)) return setPage(answer);
    let isWanted = true;
    void attempt(() => answer.then((read) => isWanted && setPage(read)));
    return () => {
      isWanted = false;
    };
  }, [source, query, revision]);
  return page as RecordPage<Row> | null;
}
