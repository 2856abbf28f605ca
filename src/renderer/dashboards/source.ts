import { useCallback, useLayoutEffect, useState } from 'react';
import type { SessionKey } from '../../bridge/calls/library';
import type { Bridge } from '../../bridge/client/bridge';
import type { DifficultyView, RouteView } from '../../core/runner/report/difficulty-views';
import type { ScoreboardView, StretchView } from '../../core/runner/report/oracle-views';
import { runnerQueriesOf } from '../../core/runner/report/results';
import type { Dashboard, RecordPage, RecordQuery, Results } from '../../core/session/results';
import { attempt } from '../stores/toasts';

type Answer<T> = T | Promise<T>;

export type RecordSource = (query: RecordQuery) => Answer<RecordPage>;

/** What is too large for a dashboard, and is asked for when it is shown. */
export interface ResultsSource {
  records: RecordSource;
  scoreboard(): Answer<ScoreboardView | null>;
  stretch(id: string): Answer<StretchView | null>;
  difficulty(): Answer<DifficultyView | null>;
  route(id: string): Answer<RouteView | null>;
}

export function liveSource(results: Results): ResultsSource {
  return {
    records: (query) => results.records(query),
    scoreboard: () => runnerQueriesOf(results)?.scoreboard() ?? null,
    stretch: (id) => runnerQueriesOf(results)?.stretch(id) ?? null,
    difficulty: () => runnerQueriesOf(results)?.difficulty() ?? null,
    route: (id) => runnerQueriesOf(results)?.route(id) ?? null,
  };
}

export function storedSource(key: SessionKey, { call }: Pick<Bridge, 'call'>): ResultsSource {
  return {
    records: (query) => call('listRecords', { key, query }),
    scoreboard: () => call('readScoreboard', { key }),
    stretch: (id) => call('readStretch', { key, id }),
    difficulty: () => call('readDifficulty', { key }),
    route: (id) => call('readRoute', { key, id }),
  };
}

export interface DashboardsProps {
  dashboard: Dashboard;
  /** Null before a session has started. */
  source: ResultsSource | null;
  /** More is still to come. */
  isLive: boolean;
  selected: unknown;
  onSelect(record: unknown): void;
}

/** The latest answer of `read`, which is called again when it or `revision` changes. */
export function useLatest<T>(read: () => Answer<T | null>, revision: number): T | null {
  const [value, setValue] = useState<T | null>(null);
  // A layout effect, so that a live answer is rendered, and timed, along with the update that asked for it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the revision says that the answer has changed
  useLayoutEffect(() => {
    const answer = read();
    if (!(answer instanceof Promise)) return setValue(answer);
    let isWanted = true;
    void attempt(() => answer.then((arrived) => isWanted && setValue(arrived)));
    return () => {
      isWanted = false;
    };
  }, [read, revision]);
  return value;
}

/** Pass the same `query` object for as long as it is unchanged. */
export function useRecordPage<Row>(
  source: RecordSource | null,
  query: RecordQuery,
  revision: number,
): RecordPage<Row> | null {
  const read = useCallback(() => source?.(query) ?? null, [source, query]);
  return useLatest(read, revision) as RecordPage<Row> | null;
}
